/* Walkers that share a rig and are posed on the same ticks, packed into blocks one vector wide. */
#ifndef AMBLE_WORLD_CROWD_H
#define AMBLE_WORLD_CROWD_H

#include "gait/kernel.h"
#include "gait/plan/plan.h"
#include "world/pages.h"

/* What every tick reads of a walker, besides its Gait. */
typedef struct {
    int64_t due; /* the next tick at which it needs more than the vector path */
    int walker;  /* its index in the world */
    bool has_posture;
} Seat;

/* Which steps pose a crowd. */
typedef struct {
    amble_detail detail;
    int turn; /* of the ticks that a lower detail chooses among */
} Cadence;

/* Each page is one array of each of these after another. */
typedef enum {
    PART_GAITS,
    PART_MATRICES,
    PART_SEATS,
    PART_PLANNERS,
    PART_COUNT
} Part;

/* Seats from 0 to count - 1 are taken. The spare lanes of the last block hold a copy of some
 * walker, whose matrices nobody reads. */
typedef struct {
    const amble_rig *rig;
    uint64_t fingerprint; /* of the rig */
    Body *body;           /* shared by the crowds of its rig */
    Cadence cadence;
    int lanes, count;
    int awaited;                   /* walkers of a snapshot that room has been made for */
    size_t bytes[PART_COUNT];      /* that each part takes of one walker */
    size_t before[PART_COUNT + 1]; /* and that the parts before it do */
    Pages pages;
    amble_matrix spare_poses[]; /* a block's worth, for posing one walker of it */
} Crowd;

Crowd *amb_crowd_create(const amble_rig *rig, Body *body, Cadence cadence, int lanes,
                        const amble_allocator *allocator, amble_error *error);
void amb_crowd_destroy(Crowd *crowd, const amble_allocator *allocator);

/* Seats a walker last, with no matrices yet. On failure the crowd is as it was. */
bool amb_crowd_add(Crowd *crowd, const Gait *gait, const Planner *planner, Seat seat,
                   const amble_allocator *allocator, amble_error *error);
/* The last walker moves into the freed seat. */
void amb_crowd_remove(Crowd *crowd, int seat, const amble_allocator *allocator);

void amb_crowd_read(const Crowd *crowd, int seat, Gait *gait);
void amb_crowd_write(Crowd *crowd, int seat, const Gait *gait);

static inline void *crowd_part(const Crowd *crowd, Part part, int seat) {
    PagePlace place = place_in_pages(seat);
    return crowd->pages.memory[place.page] + (size_t)place.room * crowd->before[part] +
           (size_t)place.index * crowd->bytes[part];
}

/* The block that a seat is in. */
static inline float *crowd_block(const Crowd *crowd, int seat) {
    return crowd_part(crowd, PART_GAITS, seat & -crowd->lanes);
}

/* The seats of one block lie in a row, and so do their matrices. */
static inline Seat *crowd_seat(const Crowd *crowd, int seat) {
    return crowd_part(crowd, PART_SEATS, seat);
}

static inline amble_matrix *crowd_matrices(const Crowd *crowd, int seat) {
    return crowd_part(crowd, PART_MATRICES, seat);
}

/* It has only the legs that its body does. */
static inline Planner *crowd_planner(const Crowd *crowd, int seat) {
    return crowd_part(crowd, PART_PLANNERS, seat);
}

#endif
