/* All that a tick touches of a walker. Every field is a lane, so with one lane this is one walker
 * for the plan to work on, and with more it is a structure of arrays for the tick.
 *
 * It is in gait units, relative to the walker's anchor. Times count from its last plan. */
#ifndef AMBLE_GAIT_STATE_H
#define AMBLE_GAIT_STATE_H

#include "base/vector.h"
#include "gait/body.h"
#include "gait/curves.h"

/* The point that follows the command. The springs are in its own frame, so a bend adds no lag. */
typedef struct {
    lane x, z, heading;
    lane x_lost, z_lost, heading_lost; /* to rounding, and to be made up by the next tick */
    Spring speed, strafe, turn;
} Root;

/* One foot's way to its next foothold, and its roll on the ground after that. */
typedef struct {
    lane landing;             /* the time at which it lands */
    lane per_swing, per_roll; /* 1 / seconds in the air, and from landing until it lies flat */
    lane arrival,
        per_travel; /* the same for its level travel, which may start late and end early */

    /* Arrivals. Those of the place have room for lobes that clear the ground and the other leg. */
    lane x[6], z[6], yaw[3]; /* these three over the travel, and the rest over the swing */
    lane y[6], slope_x[3], slope_z[3];
    lane pitch[4];  /* heel-up is positive */
    lane freed[3];  /* 1 if it bears no weight where it arrives */
    lane tucked[3]; /* 1 if it is carried under the body instead */

    Spline push; /* more pitch, as it pushes off for the step after */
} Step;

/* What the upper body feels of the root's motion. Springs, so that a shove or a controller's
 * instant start does not snap it. Their goals come from the root, and are not kept. */
typedef struct {
    Motion lean, bank, turn, effort;
} Feel;

typedef struct {
    /* First, so that a tick can pass over them for an upright body, in which they stay at 0. */
    Spline pitch, roll, bounce; /* of a many-legged trunk; a squat biped has the first two */
    Spline surge;               /* of that trunk, ahead of the root, in a crawl */

    Interval tick;
    lane unit;  /* world metres in a gait unit */
    lane scale; /* of the rig */
    Vec anchor; /* relative to the world's origin, in metres */

    lane clock;
    Root root;
    Feel feel;
    Spline height; /* of the pelvis */
    Spline sway;   /* of the pelvis, to the root's left */
    Spline stride; /* see SIGNAL_STRIDE */
    Spline bend;   /* of the spine, forward: into a slope, with each breath, or in a gallop */
    Spline arms;   /* see SIGNAL_ARMS */
    Step steps[AMBLE_MAX_LEGS]; /* last, so that storage can leave off the unused ones */
} Gait;

AMB_INLINE size_t gait_field_count(int limb_count) {
    return (offsetof(Gait, steps) + (size_t)limb_count * sizeof(Step)) / sizeof(lane);
}

/* The first of those that a tick touches. */
AMB_INLINE size_t first_gait_field(const Body *body) {
    return is_upright(body) ? offsetof(Gait, tick) / sizeof(lane) : 0;
}

#endif
