/* Small sums that several readers and writers need. */
#ifndef AMBLE_MODEL_VECTORS_H
#define AMBLE_MODEL_VECTORS_H

#include <amble/amble.h>

#include <math.h>

static inline bool vec3_is_zero(amble_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline float vec3_length(amble_vec3 v) {
    return hypotf(hypotf(v.x, v.y), v.z);
}

#endif
