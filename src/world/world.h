/* A world's storage. */
#ifndef AMBLE_WORLD_WORLD_H
#define AMBLE_WORLD_WORLD_H

#include "world/crowd.h"
#include "world/posture.h"

#define FARTHEST_PLACE 1e9 /* metres from zero, along any axis */

/* What an id leads to. It keeps its index while its seat in the crowd may change. */
typedef struct {
    uint32_t generation;
    Crowd *crowd; /* NULL once removed; `seat` then links to the next free index, or is -1 */
    int seat;
    const amble_rig *rig;
    float scale;
    Posture *posture;
} Walker;

struct amble_world {
    amble_allocator allocator;
    const amble_ground *ground;
    const Kernel *kernel;
    amble_point origin;
    int64_t tick;
    double fraction; /* of a tick, since the last */

    Crowd **crowds;
    int crowd_count, crowd_capacity;
    Walker *walkers;
    int walker_count, walker_capacity, first_free;
};

Walker *amb_find_walker(const amble_world *world, amble_walker id, amble_error *error);
bool amb_check_place(amble_point place, const char *what, amble_error *error);

/* step.c */
/* Tells a walker's tick where its anchor is from the world's origin. */
void amb_place_anchor(const amble_world *world, const Planner *planner, Gait *gait);
/* Poses a walker afresh from its gait and its posture. */
void amb_pose_walker(amble_world *world, Walker *walker);

#endif
