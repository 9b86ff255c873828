/* All that a tick touches of a walker. Every field is a lane, so with one lane this is one walker
 * for the plan to work on, and with more it is a structure of arrays for the tick.
 *
 * It is in gait units, relative to the walker's anchor. Times count from its last plan. */
#ifndef AMBLE_GAIT_STATE_H
#define AMBLE_GAIT_STATE_H

#include "base/vector.h"
#include "gait/curves.h"

/* The point that follows the command. The springs are in its own frame, so a bend adds no lag. */
typedef struct {
    lane x, z, heading;
    Spring speed, strafe, turn;
} Root;

/* One foot's way to its next foothold, and its roll on the ground after that. */
typedef struct {
    lane landing;             /* the time at which it lands */
    lane per_swing, per_roll; /* 1 / seconds in the air, and from landing until it lies flat */
    /* Arrivals. Those of the place have room for lobes that clear the ground and the other leg. */
    lane x[6], y[6], z[6];
    lane yaw[3], slope_x[3], slope_z[3];
    lane pitch[4]; /* heel-up is positive */
    Spline push;   /* more pitch, as it pushes off for the step after */
} Step;

typedef struct {
    Interval tick;
    lane unit;  /* world metres in a gait unit */
    lane scale; /* of the rig */
    Vec anchor; /* relative to the world's origin, in metres */

    lane clock;
    Root root;
    Spring lean;                /* into a slope */
    Spline height;              /* of the pelvis */
    Spline sway;                /* of the pelvis, to the root's left */
    Spline stride;              /* see SIGNAL_STRIDE */
    Step steps[AMBLE_MAX_LEGS]; /* last, so that storage can leave off the unused ones */
} Gait;

AMB_INLINE size_t gait_field_count(int limb_count) {
    return (offsetof(Gait, steps) + (size_t)limb_count * sizeof(Step)) / sizeof(lane);
}

#endif
