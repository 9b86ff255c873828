/* The walkers of one rig, packed into blocks that are one vector wide. */
#ifndef AMBLE_WORLD_CROWD_H
#define AMBLE_WORLD_CROWD_H

#include "gait/kernel.h"
#include "gait/plan/plan.h"

typedef struct {
    int64_t due; /* the next tick at which it needs more than the vector path */
    int walker;  /* its index in the world */
} Seat;

/* Seats from 0 to count - 1 are taken. The spare lanes of the last block hold a copy of some
 * walker, whose matrices nobody reads. */
typedef struct {
    const amble_rig *rig;
    Body *body;
    int lanes, count, capacity;
    size_t field_count; /* floats of a Gait that this body uses */
    float *blocks;
    Seat *seats;
    Planner *planners;
    amble_matrix *matrices;
} Crowd;

Crowd *amb_crowd_create(const amble_rig *rig, int lanes, const amble_allocator *allocator,
                        amble_error *error);
void amb_crowd_destroy(Crowd *crowd, const amble_allocator *allocator);

/* Seats a walker last. On failure the crowd is as it was. */
bool amb_crowd_add(Crowd *crowd, const Gait *gait, const Planner *planner, Seat seat,
                   const amble_allocator *allocator, amble_error *error);
/* The last walker moves into the freed seat. */
void amb_crowd_remove(Crowd *crowd, int seat);

void amb_crowd_read(const Crowd *crowd, int seat, Gait *gait);
void amb_crowd_write(Crowd *crowd, int seat, const Gait *gait);

/* The block that a seat is in. */
static inline float *crowd_block(const Crowd *crowd, int seat) {
    return crowd->blocks + (size_t)(seat & -crowd->lanes) * crowd->field_count;
}

static inline amble_matrix *crowd_matrices(const Crowd *crowd, int seat) {
    return crowd->matrices + (size_t)seat * (size_t)crowd->body->link_count;
}

#endif
