/* Bounds along the axes. */
#ifndef AMBLE_BASE_BOX_H
#define AMBLE_BASE_BOX_H

#include <float.h>

#include "base/geometry.h"

typedef struct {
    Vec low, high;
} Box;

#define NO_BOX ((Box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline Vec box_middle(Box box) {
    return scaled(add(box.low, box.high), 0.5f);
}

static inline Box box_with(Box b, Vec p) {
    return (Box){{lesser(b.low.x, p.x), lesser(b.low.y, p.y), lesser(b.low.z, p.z)},
                 {greater(b.high.x, p.x), greater(b.high.y, p.y), greater(b.high.z, p.z)}};
}

#endif
