/* One row of a frame's matrix. A joint's transform acts on each row by itself, and unlike a whole
 * frame, a row stays in the registers from its parent to the walkers' matrices. */
#ifndef AMBLE_GAIT_POSE_ROW_H
#define AMBLE_GAIT_POSE_ROW_H

#include "base/vector.h"

typedef struct {
    Vec axes; /* one coordinate of each of them */
    lane origin;
} Row;

AMB_INLINE lane coordinate(const Vec *vector, int index) {
    return ((const lane *)vector)[index];
}

AMB_INLINE Vec basis_row(const Basis *basis, int index) {
    return (Vec){coordinate(&basis->x, index), coordinate(&basis->y, index),
                 coordinate(&basis->z, index)};
}

AMB_INLINE void set_row(Frame *frame, int index, Row row) {
    ((lane *)&frame->basis.x)[index] = row.axes.x;
    ((lane *)&frame->basis.y)[index] = row.axes.y;
    ((lane *)&frame->basis.z)[index] = row.axes.z;
    ((lane *)&frame->origin)[index] = row.origin;
}

/* One coordinate of a point that is given in a frame. */
AMB_INLINE lane placed_coordinate(const Frame *frame, Vec point, int index) {
    Vec axes = basis_row(&frame->basis, index);
    return coordinate(&frame->origin, index) + axes.x * point.x + axes.y * point.y +
           axes.z * point.z;
}

/* Turns two axes about the third. */
AMB_INLINE void turn_axes(lane *from, lane *to, const Turn *turn) {
    lane old = *from;
    *from = old * turn->cos + *to * turn->sin;
    *to = *to * turn->cos - old * turn->sin;
}

#endif
