/* Moving platforms: where they are at a tick, and the ground that they add to. */
#ifndef AMBLE_SCENE_PLATFORMS_H
#define AMBLE_SCENE_PLATFORMS_H

#include "scene/group.h"

typedef struct Platform {
    amble_scene_platform plan;
    amble_platform now;
    Facing facing; /* of `now` */
} Platform;

/* It must not move in memory once its ground is made. */
typedef struct Platforms {
    const amble_ground *terrain;
    Platform *list;
    int count;
} Platforms;

/* Places it as at time 0. */
bool amb_platforms_add(Platforms *platforms, const amble_scene_platform *plan, amble_error *error);
void amb_platforms_clear(Platforms *platforms);

/* The terrain with the platforms on it, wherever they are when it is asked. */
amble_ground *amb_platforms_ground(Platforms *platforms, amble_error *error);
/* Takes each to where it is at this tick, along with what stands on it. */
bool amb_platforms_move(Platforms *platforms, int64_t tick, amble_world *world, amble_error *error);
/* The same alone, for a world that has been restored to that tick. */
void amb_platforms_place(Platforms *platforms, int64_t tick);
amble_matrix amb_platform_matrix(const Platform *platform, amble_point origin);

#endif
