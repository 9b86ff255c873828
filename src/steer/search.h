/* The search for a route, on a square lattice that starts under the walker. */
#ifndef AMBLE_STEER_SEARCH_H
#define AMBLE_STEER_SEARCH_H

#include "steer/pilot.h"
#include "steer/scout.h"

enum {
    MOST_HAZARDS = 12
};

/* Where a walker came to grief in a rehearsal. */
typedef struct {
    amble_point place;
    double radius; /* metres */
} Hazard;

typedef struct {
    const Subject *subject;
    int64_t tick;
    float speed; /* of its trip */
    Scout scout;
    const amble_allocator *allocator;
    amble_point start, goal; /* the goal's Y is its floor's, or NaN for any */

    Hazard hazards[MOST_HAZARDS];
    int hazard_count;
    int64_t places_left; /* that may still be looked at */
    amble_point nearest; /* to the goal, of all that have been reached */
} Quest;

/* A corner of a route, with the cost of getting there. */
typedef struct {
    amble_point place;
    double cost;
} Corner;

/* From the start to the goal. Release the corners with the quest's allocator. */
typedef struct {
    Corner *corners;
    int count;
} Trail;

/* search.c. AMBLE_OK with a trail; AMBLE_NO_GROUND if the lattice has none; AMBLE_LIMIT after
 * looking at `most` places; or AMBLE_OUT_OF_MEMORY. The spacing is in metres. A thorough one tries
 * 16 ways, not 8. */
amble_status amb_search(Quest *quest, double spacing, bool is_thorough, int64_t most, Trail *trail);

/* proof.c */
typedef struct {
    bool arrives;        /* with its body clear of every wall, and no bad stumble */
    float stumble;       /* gait units: the deepest that a foot went into the ground */
    amble_point trouble; /* where it failed, or else stumbled */
} Proof;

Proof amb_prove(const Quest *quest, const amble_path *path);

/* quest.c */
/* A crossing that also keeps clear of the hazards. */
Crossing amb_quest_cross(const Quest *quest, amble_point from, Flat to);
bool amb_is_same_floor(const Quest *quest, double level, double other);
/* Metres from a place to the goal. */
double amb_distance_to_goal(const Quest *quest, amble_point place);

#endif
