/* A flat foot that cannot lie flat stands on its lowest edge or corner. */
#ifndef AMBLE_GAIT_POSE_ROCKING_H
#define AMBLE_GAIT_POSE_ROCKING_H

#include "base/vector.h"
#include "gait/body.h"

/* Metres of height between two edges, over which the weight passes from one to the other. The sole
 * is as if slightly curved there, and sinks by a quarter of this at most. */
#define ROCKER 0.024f

/* Of two edges along one of the foot's axes, which climbs by `rise`: where the lower one is. */
AMB_INLINE lane lower_edge(float back, float front, lane rise) {
    return mix(splat(back), splat(front), smoothstep(0.5f - rise * ((front - back) / ROCKER)));
}

/* And how far that is below the ankle's own point of the sole. */
AMB_INLINE lane edge_depth(float back, float front, lane rise) {
    return smooth_greater(-back * rise, -front * rise, splat(ROCKER)) - ROCKER / 4;
}

/* How far the ankle moves from where a flat foot has it, if the foot is turned to `foot` with its
 * lowest point staying where it was on the `ground`. */
AMB_INLINE Vec rocked_by(const Sole *sole, Basis ground, Basis foot) {
    lane sideways = dot(foot.x, ground.y), lengthways = dot(foot.z, ground.y);
    Vec pivot = {lower_edge(sole->right, sole->left, sideways), splat(-sole->ankle_height),
                 lower_edge(sole->heel, sole->ball, lengthways)};
    Vec shift = subtract(rotated(ground, pivot), rotated(foot, pivot));
    lane lift = sole->ankle_height * (dot(foot.y, ground.y) - 1) +
                edge_depth(sole->right, sole->left, sideways) +
                edge_depth(sole->heel, sole->ball, lengthways);
    return add_scaled(shift, ground.y, lift - dot(shift, ground.y));
}

#endif
