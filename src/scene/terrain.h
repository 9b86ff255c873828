/* The ground that a scene generates, suited to its first walker. */
#ifndef AMBLE_SCENE_TERRAIN_H
#define AMBLE_SCENE_TERRAIN_H

#include <amble/scene.h>

/* What the walkers need of it, in metres. */
typedef struct Fit {
    double height, leg_length; /* of the first */
    double reach;              /* how far from the origin, along either axis, groups stand */
} Fit;

amble_ground *amb_generate_terrain(const amble_scene_terrain *terrain, Fit fit, amble_error *error);
/* False if the terrain brings no platform with it. */
bool amb_terrain_platform(const amble_scene_terrain *terrain, Fit fit,
                          amble_scene_platform *platform);

#endif
