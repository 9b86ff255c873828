#include "outputs.h"
#include "progress.h"
#include "terminal.h"
#include "values.h"

#define MIN_SAMPLES 2
#define MAX_SAMPLES 8193
#define MIN_LENGTH 0.001
#define MAX_LENGTH 1000
#define MAX_SLOPE 80

/* The flags that each kind of terrain takes. */
static const char *const *const FLAGS_OF[] = {
    [AMBLE_TERRAIN_HILLS] = (const char *const[]){"seed", "passes", "samples", "cell", NULL},
    [AMBLE_TERRAIN_STAIRS] = (const char *const[]){"scale", "rise", "tread", "count", NULL},
    [AMBLE_TERRAIN_RAMP] = (const char *const[]){"scale", "slope", "length", NULL},
    [AMBLE_TERRAIN_COURSE] = (const char *const[]){"scale", "seed", NULL},
};

static bool read_kind(const Arguments *arguments, amble_terrain_kind *kind, amble_error *error) {
    const char *name = arguments_operand(arguments);
    int index = name ? find_word(name, terrain_word) : AMBLE_TERRAIN_HILLS;
    g_autofree char *kinds = list_words(terrain_word);
    if (index < 0)
        return fail(error, "\"%s\" is no kind of terrain; the kinds are %s", name, kinds);
    *kind = (amble_terrain_kind)index;
    for (int other = 0; other < (int)G_N_ELEMENTS(FLAGS_OF); other++)
        for (const char *const *flag = FLAGS_OF[other]; *flag; flag++)
            if (flag_given(arguments, *flag) && !g_strv_contains(FLAGS_OF[index], *flag))
                return fail(error, "--%s: it goes with \"amble terrain %s\", and not with %s",
                            *flag, terrain_word(other), terrain_word(index));
    return true;
}

static bool flag_length(const Arguments *arguments, const char *name, double *metres,
                        amble_error *error) {
    return flag_double(arguments, name, MIN_LENGTH, MAX_LENGTH, metres, error);
}

static bool read_terrain(const Arguments *arguments, amble_scene_terrain *terrain,
                         amble_error *error) {
    return read_kind(arguments, &terrain->kind, error) &&
           flag_seed(arguments, &terrain->seed, error) &&
           flag_int(arguments, "passes", 0, AMBLE_MAX_PASSES, &terrain->passes, error) &&
           flag_int(arguments, "samples", MIN_SAMPLES, MAX_SAMPLES, &terrain->samples, error) &&
           flag_length(arguments, "cell", &terrain->cell, error) &&
           flag_length(arguments, "scale", &terrain->scale, error) &&
           flag_length(arguments, "rise", &terrain->rise, error) &&
           flag_length(arguments, "tread", &terrain->tread, error) &&
           flag_int(arguments, "count", 1, AMBLE_MAX_STAIRS, &terrain->count, error) &&
           flag_double(arguments, "slope", 0, MAX_SLOPE, &terrain->slope, error) &&
           flag_length(arguments, "length", &terrain->length, error);
}

/* It is the terrain of a scene with no walkers, so that the two can never differ. */
static bool terrain(const Arguments *arguments, amble_error *error) {
    const char *output = flag_text(arguments, "output");
    g_autoptr(amble_scene) scene = amble_scene_create();
    if (!require_output(output, ".asc .png .obj", error) ||
        !read_terrain(arguments, scene->terrain, error))
        return false;
    g_autoptr(amble_player) player = amble_player_create(scene, NULL, error);
    if (!player)
        return false;
    defer_interrupts();
    return amble_write_ground(amble_player_terrain(player), output, error);
}

const Command terrain_command = {
    .name = "terrain",
    .summary = "Generate hills, stairs, a ramp or an obstacle course as a height grid",
    .operand = "[hills|stairs|ramp|course]",
    .output = "The .asc (ESRI ASCII), .png (16-bit grey) or .obj (Z up) to write",
    .flags =
        (const Flag[]){
            {"seed", "N", "Hills, course: which to generate (default: 1)"},
            {"passes", "N", "Hills: how far they grow; 0 is level (default: 40)"},
            {"samples", "N", "Hills: heights along each side (default: 257)"},
            {"cell", "METRES", "Hills: between samples; heights scale with it (default: 1)"},
            {"scale", "METRES", "The others: the length of leg to build for (default: 1)"},
            {"rise", "METRES", "Stairs: the height of a step (default: to suit the scale)"},
            {"tread", "METRES", "Stairs: its depth (default: to suit the scale)"},
            {"count", "N", "Stairs: steps up, and as many down (default: 6)"},
            {"slope", "DEGREES", "Ramp: how steep it is (default: 20)"},
            {"length", "METRES", "Ramp: of each slope (default: to suit the scale)"},
            {0},
        },
    .examples = "  amble terrain --seed 7 --passes 60 -o hills.asc\n"
                "  amble terrain stairs --rise 0.17 --tread 0.29 --count 12 -o stairs.asc",
    .run = terrain,
};
