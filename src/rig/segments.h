/* A leg of several segments as the two bones that it is solved as. */
#ifndef AMBLE_RIG_SEGMENTS_H
#define AMBLE_RIG_SEGMENTS_H

#include "base/vector.h"

enum {
    MOST_SEGMENTS = 4
};

typedef struct {
    unsigned in_shin; /* a bit for each segment; the first is always the thigh's */
    Vec thigh, shin;  /* the sums of their segments */
} TwoBones;

TwoBones amb_two_bones(const Vec *segments, int count);

#endif
