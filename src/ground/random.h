/* Random numbers for the generated grounds: the same bits on every machine. */
#ifndef AMBLE_GROUND_RANDOM_H
#define AMBLE_GROUND_RANDOM_H

#include <stdint.h>

#include "base/lane.h"

typedef struct {
    uint64_t state;
} Random;

/* SplitMix64. */
static inline uint64_t next_bits(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

static inline float between(Random *random, float low, float high) {
    return mix(low, high, (float)(next_bits(random) >> 40) * 0x1p-24f);
}

/* A stream of its own, so that how much one thing has grown changes nothing about another. */
static inline Random offshoot(Random *random) {
    return (Random){next_bits(random)};
}

#endif
