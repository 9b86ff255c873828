/* Where one walker can go, judged from the ground alone. Places are in metres, and every other
 * length is in gait units. */
#ifndef AMBLE_STEER_SCOUT_H
#define AMBLE_STEER_SCOUT_H

#include "gait/plan/plan.h"
#include "steer/path.h"

typedef struct {
    const amble_ground *ground;
    float unit;
    Limits limits;
    float front, flank, height; /* of its body, from the root */
    float feet_ahead, feet_aside;
    float widest_gap;
    bool has_one_floor;
    bool is_wary; /* the ground may change, so it keeps its usual distance from barriers */
    float look;   /* how far above one floor the next is looked for from */
    float detail; /* the spacing of samples that misses nothing that stands on the ground */
} Scout;

/* A level strip across the body's way, and how high things in it may stand. */
typedef struct {
    amble_point origin;
    Vec feet, ahead; /* from the origin, and a unit vector */
    float length, flank;
} Strip;

/* scout.c */
Scout amb_scout_for(const Subject *subject);
/* The floor at or below a place's Y, or NaN. */
double amb_floor_below(const Scout *scout, amble_point place);
bool amb_is_strip_clear(const Scout *scout, const Strip *strip);
/* Whether the body has room to stand this way round. */
bool amb_fits(const Scout *scout, amble_point feet, float heading);
/* And every way round, with some to spare. */
bool amb_is_roomy(const Scout *scout, amble_point feet);

/* crossing.c */
typedef struct {
    bool is_possible;
    bool is_tight; /* a wall or an edge is close by */
    double level;  /* of the floor at its end */
    double cost;   /* its length, and more for all that is hard about it */
} Crossing;

/* A straight walk. A wary walker needs the way open for `beyond` more, past its nose. */
Crossing amb_cross(const Scout *scout, amble_point from, Flat to, float beyond);

#endif
