#include "scene/terrain.h"

#include "scene/check.h"

#include <math.h>

static const double HILL_CELLS_PER_HEIGHT = 4;
/* Hills grow by this many cells at a time, so that they stay the same for groups of like size. */
static const double HILL_GROWTH = 64;

/* The course's platform, for legs of one metre. It slides across the way, but never so far that a
 * walker who keeps straight on would miss it. */
static const double DECK_SIDE = 3, DECK_HEIGHT = 0.12, DECK_SWAY = 0.8;
static const double DECK_SECONDS = 3, DECK_WAIT = 0.5;

static double scale_of(const amble_scene_terrain *terrain, Fit fit) {
    return terrain->scale > 0 ? terrain->scale : fit.leg_length;
}

static amble_ground *grow_hills(const amble_scene_terrain *terrain, Fit fit, amble_error *error) {
    amble_hills_def def = amble_hills_defaults();
    def.seed = terrain->seed;
    def.passes = terrain->passes;
    def.samples = terrain->samples;
    if (terrain->cell > 0)
        def.cell = terrain->cell;
    else if (fit.height > 0)
        def.cell = fit.height / HILL_CELLS_PER_HEIGHT;
    double cells = 2 * fit.reach / def.cell;
    if (cells > def.samples - 1)
        def.samples = (int)fmin(ceil(cells / HILL_GROWTH) * HILL_GROWTH + 1, MAX_HILLS_SAMPLES);
    return amble_hills_create(&def, error);
}

static amble_ground *build_stairs(const amble_scene_terrain *terrain, Fit fit, amble_error *error) {
    amble_stairs_def def = amble_stairs_defaults();
    def.scale = scale_of(terrain, fit);
    def.rise = terrain->rise;
    def.tread = terrain->tread;
    def.count = terrain->count;
    return amble_stairs_create(&def, error);
}

static amble_ground *build_ramp(const amble_scene_terrain *terrain, Fit fit, amble_error *error) {
    amble_ramp_def def = amble_ramp_defaults();
    def.scale = scale_of(terrain, fit);
    def.slope = terrain->slope;
    def.length = terrain->length;
    return amble_ramp_create(&def, error);
}

static amble_ground *build_course(const amble_scene_terrain *terrain, Fit fit, amble_error *error) {
    amble_course_def def = amble_course_defaults();
    def.scale = scale_of(terrain, fit);
    def.seed = terrain->seed;
    return amble_course_create(&def, error);
}

amble_ground *amb_generate_terrain(const amble_scene_terrain *terrain, Fit fit,
                                   amble_error *error) {
    switch (terrain->kind) {
    case AMBLE_TERRAIN_STAIRS:
        return build_stairs(terrain, fit, error);
    case AMBLE_TERRAIN_RAMP:
        return build_ramp(terrain, fit, error);
    case AMBLE_TERRAIN_COURSE:
        return build_course(terrain, fit, error);
    case AMBLE_TERRAIN_HILLS:
        break;
    }
    return grow_hills(terrain, fit, error);
}

static const amble_obstacle *stretch_for_platform(void) {
    int index = 0;
    while (strcmp(amble_course_obstacle(index)->name, "platform") != 0)
        index++;
    return amble_course_obstacle(index);
}

bool amb_terrain_platform(const amble_scene_terrain *terrain, Fit fit,
                          amble_scene_platform *platform) {
    if (terrain->file || terrain->kind != AMBLE_TERRAIN_COURSE || !terrain->platform)
        return false;
    const amble_obstacle *stretch = stretch_for_platform();
    double scale = scale_of(terrain, fit), middle = scale * (stretch->start + stretch->end) / 2;
    float side = (float)(scale * DECK_SIDE), height = (float)(scale * DECK_HEIGHT);
    /* Like a pendulum, a longer leg is slower by the root of its length. */
    *platform = (amble_scene_platform){.size = {side, height, side},
                                       .at = {-scale * DECK_SWAY, height, middle},
                                       .to = {scale * DECK_SWAY, height, middle},
                                       .seconds = (float)(sqrt(scale) * DECK_SECONDS),
                                       .wait = (float)(sqrt(scale) * DECK_WAIT)};
    return true;
}
