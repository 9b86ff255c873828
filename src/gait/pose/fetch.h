/* A large crowd does not fit the cache, and waiting for a block would take longer than its maths.
 * So posing one block fetches the next, a little at a time, since a burst would stall. */
#ifndef AMBLE_GAIT_POSE_FETCH_H
#define AMBLE_GAIT_POSE_FETCH_H

#include "base/lane.h"
#include "base/memory.h"

typedef struct {
    const char *state, *matrices;
    size_t state_step; /* bytes that each slice moves on by, so that both end together */
} Fetch;

enum {
    FETCH_SLICE = AMB_LANES * sizeof(float[4]), /* one row of one joint's matrices */
    INTO_SECOND_LEVEL = 2                       /* of the cache, as __builtin_prefetch counts */
};

AMB_INLINE void fetch_slice(Fetch *fetch) {
    for (size_t offset = 0; offset < FETCH_SLICE; offset += CACHE_LINE) {
        __builtin_prefetch(fetch->state + offset, 0, INTO_SECOND_LEVEL);
        __builtin_prefetch(fetch->matrices + offset, 0, INTO_SECOND_LEVEL);
    }
    fetch->state += fetch->state_step;
    fetch->matrices += FETCH_SLICE;
}

#endif
