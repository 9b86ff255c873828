/* Frames as a posture needs them: each a rotation times a uniform scale, and a place. */
#ifndef AMBLE_WORLD_POSTURE_FRAMES_H
#define AMBLE_WORLD_POSTURE_FRAMES_H

#include "base/geometry.h"

static inline Vec seen_from(Basis basis, Vec v) {
    return scaled(unrotated(basis, v), 1 / dot(basis.x, basis.x));
}

static inline Basis basis_seen_from(Basis outer, Basis basis) {
    return (Basis){seen_from(outer, basis.x), seen_from(outer, basis.y), seen_from(outer, basis.z)};
}

static inline Frame frame_seen_from(Frame outer, Frame frame) {
    return (Frame){basis_seen_from(outer.basis, frame.basis),
                   seen_from(outer.basis, subtract(frame.origin, outer.origin))};
}

static inline Vec point_between(Vec from, Vec to, float share) {
    return add_scaled(from, subtract(to, from), share);
}

#endif
