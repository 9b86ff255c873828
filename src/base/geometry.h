/* Small geometry that the kernel has no use for. */
#ifndef AMBLE_BASE_GEOMETRY_H
#define AMBLE_BASE_GEOMETRY_H

#include "base/vector.h"

static inline lane distance_between(Vec a, Vec b) {
    return length(subtract(a, b));
}

static inline lane angle_between(Vec a, Vec b) {
    return angle_of(length(cross(a, b)), dot(a, b));
}

/* What is left of a vector without its part along a unit axis. */
static inline Vec across(Vec v, Vec axis) {
    return add_scaled(v, axis, -dot(v, axis));
}

/* Negative if the basis mirrors. */
static inline lane volume_of(Basis basis) {
    return dot(basis.x, cross(basis.y, basis.z));
}

static inline Basis scaled_axes(Basis basis, Vec factors) {
    return (Basis){scaled(basis.x, factors.x), scaled(basis.y, factors.y),
                   scaled(basis.z, factors.z)};
}

/* The inverse of a rotation. */
static inline Basis transposed(Basis b) {
    return (Basis){{b.x.x, b.y.x, b.z.x}, {b.x.y, b.y.y, b.z.y}, {b.x.z, b.y.z, b.z.z}};
}

/* Applies `inner`, then `outer`. */
static inline Frame chained(Frame outer, Frame inner) {
    return (Frame){combined(outer.basis, inner.basis), placed(outer, inner.origin)};
}

#endif
