/* Checks how a ground's file is to be read. An option that would do nothing is refused. */
#include "io/ground/options.h"

#include <math.h>

static const double SMALLEST = 1e-6, LARGEST = 1e6;

static bool check_factor(const char *name, double value, amble_error *error) {
    return value == 0 || (value >= SMALLEST && value <= LARGEST) ||
           FAIL(error, AMBLE_INVALID, "the %s must be from %g to %g, not %g", name, SMALLEST,
                LARGEST, value);
}

static bool check_count(const char *name, int value, int most, amble_error *error) {
    return (value >= 0 && value <= most) ||
           FAIL(error, AMBLE_INVALID, "the %s must be from 0 to %d, not %d", name, most, value);
}

static bool check_elevation(const amble_ground_file_def *def, amble_error *error) {
    const amble_window *window = &def->window;
    if (def->scale != 0 || def->up != AMBLE_UP_Y)
        return FAIL(error, AMBLE_INVALID,
                    "\"scale\" and \"up\" are for levels; give an elevation file a cell size and a "
                    "height scale");
    if (has_range(def) && !(def->low < def->high && fmax(-def->low, def->high) <= LARGEST))
        return FAIL(error, AMBLE_INVALID,
                    "the range must rise from low to high within %g metres, and %g to %g does not",
                    LARGEST, def->low, def->high);
    if (window->column < 0 || window->row < 0 || window->columns < 0 || window->rows < 0)
        return FAIL(error, AMBLE_INVALID, "no figure of the window may be negative");
    return check_factor("cell size", def->cell_x, error) &&
           check_factor("cell size", def->cell_z, error) &&
           check_factor("height scale", def->height_scale, error) &&
           check_count("smoothing", def->smooth, AMBLE_MAX_SMOOTHING, error) &&
           check_count("step", def->step, AMBLE_MAX_GRID_SAMPLES, error) &&
           check_count("number of columns", def->columns, AMBLE_MAX_GRID_SAMPLES, error);
}

static const char *first_elevation_option(const amble_ground_file_def *def) {
    const amble_window *window = &def->window;
    if (def->cell_x != 0 || def->cell_z != 0)
        return "a cell size";
    if (has_range(def))
        return "a range";
    if (def->height_scale != 0 && def->height_scale != 1)
        return "a height scale";
    if (window->column || window->row || window->columns || window->rows)
        return "a window";
    if (def->smooth)
        return "smoothing";
    return def->step > 1 ? "a step" : def->columns ? "a number of columns" : NULL;
}

static bool check_level(const amble_ground_file_def *def, amble_error *error) {
    const char *option = first_elevation_option(def);
    if (option)
        return FAIL(error, AMBLE_INVALID, "%s is for elevation files; a level takes a scale",
                    option);
    if (!amble_up_name(def->up))
        return FAIL(error, AMBLE_INVALID, "there is no up axis %d", (int)def->up);
    return check_factor("scale", def->scale, error);
}

#define SIZE_REMEDY "start from amble_ground_file_defaults"

bool amb_read_ground_options(amble_ground_file_def *def, const amble_ground_file_def *given,
                             bool is_level, amble_error *error) {
    *def = amble_ground_file_defaults();
    if (!given)
        return true;
    if (!check_size_tag(given->size, sizeof *def, SIZE_REMEDY, error))
        return false;
    memcpy(def, given, given->size);
    return is_level ? check_level(def, error) : check_elevation(def, error);
}

bool amble_terrain_file_def(const amble_scene_terrain *terrain, amble_ground_file_def *filled,
                            amble_error *error) {
    amble_ground_file_def def = amble_ground_file_defaults();
    if (!terrain || !filled)
        return FAIL(error, AMBLE_INVALID, "the terrain or the definition to fill in is null");
    if (!check_size_tag(filled->size, sizeof def, SIZE_REMEDY, error))
        return false;
    def.size = filled->size;
    def.cell_x = terrain->cell_x;
    def.cell_z = terrain->cell_z;
    def.low = terrain->low;
    def.high = terrain->high;
    def.height_scale = terrain->height_scale;
    def.smooth = terrain->smooth;
    def.window = terrain->window;
    def.step = terrain->step;
    def.columns = terrain->columns;
    def.scale = terrain->scale;
    def.up = terrain->up;
    memcpy(filled, &def, def.size);
    return true;
}
