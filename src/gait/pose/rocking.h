/* A flat foot that cannot lie flat stands on its lowest edge or corner. */
#ifndef AMBLE_GAIT_POSE_ROCKING_H
#define AMBLE_GAIT_POSE_ROCKING_H

#include "base/vector.h"
#include "gait/body.h"

/* Metres of height between two edges, over which the weight passes from one to the other. The sole
 * is as if slightly curved there, and sinks by a quarter of this at most. */
#define ROCKER 0.024f
/* A toy's long foot needs more, and in the air enough to swing by without a dip. */
#define LONG_ROCKER 0.042f          /* of the sole's length */
#define LONGEST_ROCKER (2 * ROCKER) /* metres, since the sole sinks with it */
#define SWING_ROCKER 0.18f          /* of its length, for each metre a second */
#define SWING_SIDE_ROCKER 0.14f     /* of its width, likewise */

/* What a rocker is now, and the part of that by which the sole may sink. */
typedef struct {
    lane width;
    float sunk;
} Rocker;

typedef struct {
    Rocker sideways, lengthways;
} Rockers;

AMB_INLINE Rockers short_rockers(void) {
    return (Rockers){{splat(ROCKER), ROCKER}, {splat(ROCKER), ROCKER}};
}

AMB_INLINE Rockers rockers_for(const Sole *sole, lane swing) {
    float span = sole->ball - sole->heel, own = LONG_ROCKER * span;
    own = own < ROCKER ? ROCKER : own > LONGEST_ROCKER ? LONGEST_ROCKER : own;
    return (Rockers){{own + SWING_SIDE_ROCKER * (sole->left - sole->right) * swing, ROCKER},
                     {own + SWING_ROCKER * span * swing, own}};
}

/* Of two edges along one of the foot's axes, which climbs by `rise`: where the lower one is. */
AMB_INLINE lane lower_edge(float back, float front, lane rise, Rocker rocker) {
    return mix(splat(back), splat(front),
               smoothstep(0.5f - rise * ((front - back) / rocker.width)));
}

/* And how far that is below the ankle's own point of the sole. */
AMB_INLINE lane edge_depth(float back, float front, lane rise, Rocker rocker) {
    return smooth_greater(-back * rise, -front * rise, rocker.width) - rocker.sunk / 4;
}

/* How far the ankle moves from where a flat foot has it, if the foot is turned to `foot` with its
 * lowest point staying where it was on the `ground`. */
AMB_INLINE Vec rocked_by(const Sole *sole, Basis ground, Basis foot, Rockers rockers) {
    lane sideways = dot(foot.x, ground.y), lengthways = dot(foot.z, ground.y);
    Vec pivot = {lower_edge(sole->right, sole->left, sideways, rockers.sideways),
                 splat(-sole->ankle_height),
                 lower_edge(sole->heel, sole->ball, lengthways, rockers.lengthways)};
    Vec shift = subtract(rotated(ground, pivot), rotated(foot, pivot));
    lane lift = sole->ankle_height * (dot(foot.y, ground.y) - 1) +
                edge_depth(sole->right, sole->left, sideways, rockers.sideways) +
                edge_depth(sole->heel, sole->ball, lengthways, rockers.lengthways);
    return add_scaled(shift, ground.y, lift - dot(shift, ground.y));
}

#endif
