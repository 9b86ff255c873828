#include "job_terrain.h"
#include "terminal.h"
#include "values.h"

#define LARGEST_STEP 1000000
#define LARGEST_WINDOW 1e9
#define LEAST_FACTOR 1e-6
#define MOST_FACTOR 1e6

/* Whether the terrain has what --seed and --passes would set. */
static bool takes_flags(const Arguments *arguments, const amble_scene_terrain *terrain) {
    bool hills = !terrain->file && terrain->kind == AMBLE_TERRAIN_HILLS;
    bool course = !terrain->file && terrain->kind == AMBLE_TERRAIN_COURSE;
    return hills ||
           (!flag_given(arguments, "passes") && (course || !flag_given(arguments, "seed")));
}

/* How one file was to be read says nothing of the next. */
static void set_file(amble_scene_terrain *terrain, const char *file) {
    if (terrain->file || file) {
        terrain->cell_x = terrain->cell_z = terrain->low = terrain->high = 0;
        terrain->scale = terrain->height_scale = 0;
        terrain->smooth = terrain->step = terrain->columns = 0;
        terrain->up = AMBLE_UP_Y;
        terrain->window = (amble_window){0};
    }
    amble_scene_set_text(&terrain->file, file, NULL);
}

static bool override_source(const Arguments *arguments, amble_scene_terrain *terrain,
                            amble_error *error) {
    const char *asked = flag_text(arguments, "terrain");
    int kind = find_word(asked, terrain_word);
    if (asked && kind < 0 && !strpbrk(asked, "./") && !g_file_test(asked, G_FILE_TEST_EXISTS)) {
        g_autofree char *kinds = list_words(terrain_word);
        return fail(error, "--terrain: \"%s\" is neither a file nor one of %s", asked, kinds);
    }
    if (asked) {
        set_file(terrain, kind < 0 ? asked : NULL);
        terrain->kind = (amble_terrain_kind)MAX(kind, 0);
    }
    if (takes_flags(arguments, terrain))
        return true;
    if (asked)
        return fail(error, "--terrain: %s cannot go with --%s, which generates hills in its place",
                    kind < 0 ? "a file" : asked,
                    flag_given(arguments, "passes") ? "passes" : "seed");
    set_file(terrain, NULL);
    terrain->kind = AMBLE_TERRAIN_HILLS;
    return true;
}

static bool override_cell(const Arguments *arguments, amble_scene_terrain *terrain,
                          amble_error *error) {
    const char *text = flag_text(arguments, "cell");
    if (!text)
        return true;
    /* A pair has an x between, since 2,5 may well be meant as two and a half. */
    g_autofree char *listed = g_strdelimit(g_strdup(text), "xX", ',');
    double cell[2];
    int count = strchr(text, ',') ? -1 : parse_numbers(listed, 2, cell);
    if (count < 1)
        return fail(error, "--cell: \"%s\" is neither a number such as 2.5 nor a pair such as 2x5",
                    text);
    if (cell[0] <= 0 || cell[count - 1] <= 0)
        return fail(error, "--cell: %s is out of range; it must be above 0", text);
    terrain->cell_x = cell[0];
    terrain->cell_z = cell[count - 1];
    return true;
}

static bool override_range(const Arguments *arguments, amble_scene_terrain *terrain,
                           amble_error *error) {
    double range[2];
    int count = flag_numbers(arguments, "range", 2, 2, range, error);
    if (count <= 0)
        return count == 0;
    terrain->low = range[0];
    terrain->high = range[1];
    return range[0] < range[1] ||
           fail(error, "--range: %g is not below %g; give the lowest first", range[0], range[1]);
}

static bool override_window(const Arguments *arguments, amble_scene_terrain *terrain,
                            amble_error *error) {
    double window[4];
    int count = flag_numbers(arguments, "window", 4, 4, window, error);
    for (int i = 0; i < count; i++) {
        if (window[i] < (i < 2 ? 0 : 2) || window[i] > LARGEST_WINDOW ||
            window[i] != (int)window[i])
            return fail(error,
                        "--window: %g is out of range; it takes a column and a row from 0, then "
                        "at least 2 columns and 2 rows, all whole",
                        window[i]);
    }
    if (count > 0)
        terrain->window =
            (amble_window){(int)window[0], (int)window[1], (int)window[2], (int)window[3]};
    return count >= 0;
}

static const char *up_word(int index) {
    return amble_up_name((amble_up)index);
}

static bool override_up(const Arguments *arguments, amble_scene_terrain *terrain,
                        amble_error *error) {
    int up = (int)terrain->up;
    if (!flag_word(arguments, "level-up", up_word, &up, error))
        return false;
    terrain->up = (amble_up)up;
    return true;
}

const char *terrain_file_flag(const Arguments *arguments) {
    static const Flag FLAGS[] = {TERRAIN_FILE_FLAGS, {0}};
    return first_flag_given(arguments, FLAGS);
}

bool override_terrain_file(const Arguments *arguments, amble_scene_terrain *terrain,
                           amble_error *error) {
    if (!terrain->file && terrain_file_flag(arguments))
        return fail(error, "--%s: it goes with a terrain file, and this ground is generated",
                    terrain_file_flag(arguments));
    return override_up(arguments, terrain, error) &&
           flag_int(arguments, "columns", 2, (int)LARGEST_WINDOW, &terrain->columns, error) &&
           override_cell(arguments, terrain, error) && override_range(arguments, terrain, error) &&
           override_window(arguments, terrain, error) &&
           flag_double(arguments, "height-scale", LEAST_FACTOR, MOST_FACTOR, &terrain->height_scale,
                       error) &&
           flag_double(arguments, "level-scale", LEAST_FACTOR, MOST_FACTOR, &terrain->scale,
                       error) &&
           flag_int(arguments, "smooth", 0, AMBLE_MAX_SMOOTHING, &terrain->smooth, error) &&
           flag_int(arguments, "step", 1, LARGEST_STEP, &terrain->step, error);
}

bool override_terrain(const Arguments *arguments, amble_scene_terrain *terrain,
                      amble_error *error) {
    return override_source(arguments, terrain, error) &&
           flag_seed(arguments, &terrain->seed, error) &&
           flag_int(arguments, "passes", 0, AMBLE_MAX_PASSES, &terrain->passes, error) &&
           override_terrain_file(arguments, terrain, error);
}
