/* Places in the world, which are doubles, and the floats that are measured from them. */
#ifndef AMBLE_BASE_PLACE_H
#define AMBLE_BASE_PLACE_H

#include "base/vector.h"

#define FARTHEST_PLACE 1e9 /* metres from zero, along any axis */

static inline double clamp_double(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static inline amble_point point_from(amble_point origin, amble_vec3 offset) {
    return (amble_point){origin.x + (double)offset.x, origin.y + (double)offset.y,
                         origin.z + (double)offset.z};
}

static inline Vec way_between(amble_point from, amble_point to) {
    return vec_from(
        (amble_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)});
}

static inline amble_point place_between(amble_point from, amble_point to, double share) {
    return (amble_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                         from.z + (to.z - from.z) * share};
}

#endif
