/* Bodies and grounds of every kind, drawn by dice. */
#ifndef AMBLE_TESTS_PROPERTIES_SPECIMENS_H
#define AMBLE_TESTS_PROPERTIES_SPECIMENS_H

#include <stdlib.h>

#include "world/script.h"

/* Each gives NULL where amble refuses what was drawn. */
amble_rig *draw_plain_rig(Dice *dice, amble_error *error);
amble_rig *draw_stiff_rig(Dice *dice); /* whose hips and ankles have little travel */
amble_rig *draw_skinned_rig(Dice *dice, amble_allocator allocator, amble_error *error);
amble_rig *draw_robot(Dice *dice, amble_allocator allocator, amble_error *error);

typedef enum {
    PLANE,
    HILLS,
    STAIRS,
    RAMP,
    COURSE,
    RUBBLE,  /* a rough grid with holes */
    TERRACE, /* a mesh */
    BLOCKS,  /* a callback */
    LAND_KINDS
} LandKind;

/* Ground for legs of this many metres, with room to stand at the origin. It may borrow `blocks`. */
amble_ground *draw_land(LandKind kind, Dice *dice, float leg, Blocks *blocks,
                        amble_allocator allocator, amble_error *error);

static inline bool toss(Dice *dice) {
    return roll(dice) > 0;
}

static inline float roll_between(Dice *dice, float low, float high) {
    return low + (high - low) * (roll(dice) + 1) / 2;
}

/* A count that the environment may raise, for a long run outside CI. */
static inline int setting(const char *name, int usual) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : usual;
}

#endif
