/* Vectors and rotations over lanes. */
#ifndef AMBLE_BASE_VECTOR_H
#define AMBLE_BASE_VECTOR_H

#include <amble/amble.h>

#include "base/lane.h"

typedef struct {
    lane x, y, z;
} Vec;

/* A 3x3 matrix, as the images of the three axes. */
typedef struct {
    Vec x, y, z;
} Basis;

typedef struct {
    Basis basis;
    Vec origin;
} Frame;

AMB_INLINE Vec vec_from(amble_vec3 v) {
    return (Vec){splat(v.x), splat(v.y), splat(v.z)};
}

AMB_INLINE Vec add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

AMB_INLINE Vec subtract(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

AMB_INLINE Vec scaled(Vec v, lane factor) {
    return (Vec){v.x * factor, v.y * factor, v.z * factor};
}

AMB_INLINE Vec add_scaled(Vec a, Vec b, lane factor) {
    return add(a, scaled(b, factor));
}

AMB_INLINE lane dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

AMB_INLINE Vec cross(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

AMB_INLINE lane length(Vec v) {
    return square_root(dot(v, v));
}

/* The zero vector stays zero. */
AMB_INLINE Vec normalized(Vec v) {
    return scaled(v, 1 / at_least(length(v), 1e-20f));
}

AMB_INLINE Basis identity_basis(void) {
    lane one = splat(1), zero = splat(0);
    return (Basis){{one, zero, zero}, {zero, one, zero}, {zero, zero, one}};
}

/* From the basis's own axes into the space that it is given in. */
AMB_INLINE Vec rotated(Basis basis, Vec v) {
    return add_scaled(add_scaled(scaled(basis.x, v.x), basis.y, v.y), basis.z, v.z);
}

/* The way back, for a pure rotation. */
AMB_INLINE Vec unrotated(Basis basis, Vec v) {
    return (Vec){dot(basis.x, v), dot(basis.y, v), dot(basis.z, v)};
}

AMB_INLINE Vec placed(Frame frame, Vec point) {
    return add(frame.origin, rotated(frame.basis, point));
}

/* Applies `inner`, then `outer`. */
AMB_INLINE Basis combined(Basis outer, Basis inner) {
    return (Basis){rotated(outer, inner.x), rotated(outer, inner.y), rotated(outer, inner.z)};
}

/* The next three turn a basis about one of its own axes. */
AMB_INLINE Basis turned_x(Basis b, Turn t) {
    return (Basis){b.x, add_scaled(scaled(b.y, t.cos), b.z, t.sin),
                   add_scaled(scaled(b.z, t.cos), b.y, -t.sin)};
}

AMB_INLINE Basis turned_y(Basis b, Turn t) {
    return (Basis){add_scaled(scaled(b.x, t.cos), b.z, -t.sin), b.y,
                   add_scaled(scaled(b.z, t.cos), b.x, t.sin)};
}

AMB_INLINE Basis turned_z(Basis b, Turn t) {
    return (Basis){add_scaled(scaled(b.x, t.cos), b.y, t.sin),
                   add_scaled(scaled(b.y, t.cos), b.x, -t.sin), b.z};
}

/* Rodrigues' formula, about a unit axis. */
AMB_INLINE Vec turned_about(Vec v, Vec axis, Turn t) {
    Vec swung = add_scaled(scaled(v, t.cos), cross(axis, v), t.sin);
    return add_scaled(swung, axis, dot(axis, v) * (1 - t.cos));
}

AMB_INLINE Basis basis_about(Vec axis, Turn t) {
    Basis unit = identity_basis();
    return (Basis){turned_about(unit.x, axis, t), turned_about(unit.y, axis, t),
                   turned_about(unit.z, axis, t)};
}

AMB_INLINE Frame frame_from(const amble_matrix *matrix) {
    const float(*m)[4] = matrix->m;
    return (Frame){{{splat(m[0][0]), splat(m[1][0]), splat(m[2][0])},
                    {splat(m[0][1]), splat(m[1][1]), splat(m[2][1])},
                    {splat(m[0][2]), splat(m[1][2]), splat(m[2][2])}},
                   {splat(m[0][3]), splat(m[1][3]), splat(m[2][3])}};
}

#if AMB_LANES == 1

AMB_INLINE amble_vec3 vec3_from(Vec v) {
    return (amble_vec3){v.x, v.y, v.z};
}

AMB_INLINE amble_matrix matrix_from(Frame f) {
    return (amble_matrix){{{f.basis.x.x, f.basis.y.x, f.basis.z.x, f.origin.x},
                           {f.basis.x.y, f.basis.y.y, f.basis.z.y, f.origin.y},
                           {f.basis.x.z, f.basis.y.z, f.basis.z.z, f.origin.z}}};
}

#endif

#endif
