/* Random numbers with no state to keep: each is a hash of a seed and its place in the stream. */
#ifndef AMBLE_BASE_RANDOM_H
#define AMBLE_BASE_RANDOM_H

#include <stdint.h>

/* From -1 to 1. */
static inline float random_at(uint32_t seed, uint32_t index) {
    uint64_t bits = ((uint64_t)seed << 32 | index) + 1;
    for (int round = 0; round < 3; round++) {
        bits *= 0x9E3779B97F4A7C15u; /* 2^64 over the golden ratio */
        bits ^= bits >> 31;
    }
    return (float)(int32_t)(bits >> 40) / (1 << 23) - 1;
}

#endif
