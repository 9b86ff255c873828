/* Makes a grid of the wanted piece of an elevation file, a row at a time, straight into its place.
 */
#include "io/ground/options.h"
#include "io/ground/source.h"

#include <math.h>

/* No ground is this high or low, in metres, but the values that mark missing data often are. */
static const double MAX_HEIGHT = 1e6;
/* Of a no-data value, which a header and the samples may give in different numbers of digits. One
 * that no height could be near has more. */
static const float NO_DATA_SLACK = 4e-7f, FAR_NO_DATA_SLACK = 1e-2f, FAR_NO_DATA = 1e30f;
/* With no range, an image's black is 0 and its white is this share of its longer side. */
static const double IMAGE_RELIEF = 0.1;

/* The samples that are kept along one side of the file. */
typedef struct Side {
    int first, count; /* the first in the file's order */
    bool reversed;    /* the file runs from the east, or from the south */
    bool reaches_end; /* of the file, with its window */
} Side;

typedef struct Sampling {
    Source *source;
    int step, smooth;
    Side x, z;
    double scale, offset; /* from a stored value to metres */
    float least, greatest;
} Sampling;

static bool pick_side(Side *side, const char *name, int samples, int start, int size, int step,
                      amble_error *error) {
    if (samples < 2)
        return FAIL(error, AMBLE_INVALID, "it has %d %s, and a ground needs 2", samples, name);
    if (start >= samples || size > samples - start)
        return FAIL(error, AMBLE_INVALID, "the window goes past its %d %s", samples, name);
    size = size ? size : samples - start;
    side->count = (size - 1) / step + 1;
    side->first = side->reversed ? samples - 1 - start - (side->count - 1) * step : start;
    side->reaches_end = start + size == samples;
    return side->count >= 2 ||
           FAIL(error, AMBLE_INVALID, "the window and the step leave 1 of its %d %s; it needs 2",
                samples, name);
}

static bool pick_samples(Sampling *s, amble_window window, amble_error *error) {
    s->x.reversed = s->source->placement.east_per_column < 0;
    s->z.reversed = s->source->placement.north_per_row > 0;
    if (!pick_side(&s->x, "columns", s->source->columns, window.column, window.columns, s->step,
                   error) ||
        !pick_side(&s->z, "rows", s->source->rows, window.row, window.rows, s->step, error))
        return false;
    return (int64_t)s->x.count * s->z.count <= AMBLE_MAX_GRID_SAMPLES ||
           FAIL(error, AMBLE_LIMIT,
                "%d x %d samples are too many; a grid holds at most %d, so read a window of it, or "
                "give a step",
                s->x.count, s->z.count, AMBLE_MAX_GRID_SAMPLES);
}

bool amb_check_sampling(int columns, int rows, const amble_ground_file_def *def,
                        amble_error *error) {
    Source source = {.columns = columns, .rows = rows, .placement = UNPLACED};
    Sampling s = {.source = &source, .step = MAX(def->step, 1)};
    return pick_samples(&s, def->window, error);
}

static void size_cells(const Sampling *s, const amble_ground_file_def *def, amble_grid_def *grid) {
    amb_measure_cells(s->source, s->x.first + (1 + (s->x.count - 1.0) * s->step) / 2,
                      s->z.first + (1 + (s->z.count - 1.0) * s->step) / 2, &grid->cell_x,
                      &grid->cell_z);
    if (def->cell_x != 0)
        grid->cell_x = grid->cell_z = def->cell_x;
    if (def->cell_z != 0)
        grid->cell_z = def->cell_z;
}

/* An image's default range goes by the whole file, so that every piece of it fits the rest. */
static bool choose_heights(Sampling *s, const amble_ground_file_def *def,
                           const amble_grid_def *grid, amble_error *error) {
    const Source *source = s->source;
    s->scale = source->scale;
    s->offset = source->offset;
    if (has_range(def) && source->white == 0)
        return FAIL(error, AMBLE_INVALID,
                    "it holds heights and not shades, so it takes a height scale and no range");
    if (has_range(def) || source->is_image) {
        double side = fmax((source->columns - 1) * grid->cell_x, (source->rows - 1) * grid->cell_z);
        s->scale = (has_range(def) ? def->high - def->low : IMAGE_RELIEF * side) / source->white;
        s->offset = def->low;
    }
    if (def->height_scale != 0) {
        s->scale *= def->height_scale;
        s->offset *= def->height_scale;
    }
    return true;
}

/* ---- Rows ------------------------------------------------------------------------------------ */

/* Makes holes of no-data values, and notes the range of the rest. Gives the first that is no
 * height, or -1. */
static int sift(Sampling *s, float *values) {
    float no_data = s->source->no_data, size = fabsf(no_data);
    float slack = size * (size >= FAR_NO_DATA ? FAR_NO_DATA_SLACK : NO_DATA_SLACK);
    for (int i = 0; i < s->x.count; i++) {
        float value = values[i];
        if (fabsf(value - no_data) <= slack) {
            values[i] = NAN;
        } else if (value < s->least || value > s->greatest) {
            if (!(fabs(value * s->scale + s->offset) <= MAX_HEIGHT))
                return i;
            s->least = MIN(s->least, value);
            s->greatest = MAX(s->greatest, value);
        }
    }
    return -1;
}

static void reverse(float *values, int count) {
    for (int i = 0, k = count - 1; i < k; i++, k--) {
        float held = values[i];
        values[i] = values[k];
        values[k] = held;
    }
}

static int span_of(const Sampling *s) {
    return (s->x.count - 1) * s->step + 1;
}

/* `span` has room for all the samples that the step passes over. */
static bool read_row(Sampling *s, int row, float *span, float *values, amble_error *error) {
    if (!s->source->read(s->source, row, s->x.first, span_of(s), s->step > 1 ? span : values,
                         error))
        return false;
    for (int i = 0; s->step > 1 && i < s->x.count; i++)
        values[i] = span[(size_t)i * s->step];
    int bad = sift(s, values);
    if (bad >= 0)
        return FAIL(error, AMBLE_INVALID,
                    "row %d: column %d: %g is no height; if it marks missing data, make it the "
                    "file's no-data value",
                    row + 1, s->x.first + bad * s->step + 1, values[bad]);
    if (s->x.reversed)
        reverse(values, s->x.count);
    return true;
}

static bool read_rows(Sampling *s, float *heights, amble_error *error) {
    float *span = g_try_new(float, span_of(s));
    bool read =
        span || FAIL(error, AMBLE_OUT_OF_MEMORY, "no memory for a row of %d samples", span_of(s));
    for (int i = 0; read && i < s->z.count; i++) {
        float *values = heights + (size_t)s->x.count * (s->z.reversed ? s->z.count - 1 - i : i);
        read = read_row(s, s->z.first + i * s->step, span, values, error);
    }
    g_free(span);
    return read && (!s->z.reaches_end || !s->source->finish || s->source->finish(s->source, error));
}

static bool fill(void *context, float *heights, amble_error *error) {
    Sampling *s = context;
    if (!read_rows(s, heights, error) ||
        (s->smooth && !amb_smooth_terraces(heights, s->x.count, s->z.count, s->smooth, error)))
        return false;
    double scale = s->scale, offset = s->offset;
    size_t count = scale == 1 && offset == 0 ? 0 : (size_t)s->x.count * s->z.count;
    for (size_t i = 0; i < count; i++)
        heights[i] = (float)(heights[i] * scale + offset);
    return true;
}

amble_ground *amb_sample_source(Source *source, const amble_ground_file_def *def,
                                amble_elevation *facts, amble_error *error) {
    Sampling s = {.source = source,
                  .step = MAX(def->step, 1),
                  .smooth = def->smooth,
                  .least = INFINITY,
                  .greatest = -INFINITY};
    amble_grid_def grid = amble_grid_defaults();
    if (!pick_samples(&s, def->window, error))
        return NULL;
    size_cells(&s, def, &grid);
    if (!choose_heights(&s, def, &grid, error))
        return NULL;
    grid.columns = s.x.count;
    grid.rows = s.z.count;
    grid.cell_x *= s.step;
    grid.cell_z *= s.step;
    grid.fill = fill;
    grid.context = &s;
    amble_ground *ground = amble_grid_create(&grid, error);
    if (ground && def->cell_x == 0 &&
        !amb_check_cells_are_metres(source, amble_ground_grid(ground), error))
        g_clear_pointer(&ground, amble_ground_destroy);
    *facts = (amble_elevation){.size = facts->size,
                               .format = source->format,
                               .columns = source->columns,
                               .rows = source->rows,
                               .least = s.least,
                               .greatest = s.greatest,
                               .is_image = source->is_image};
    return ground;
}
