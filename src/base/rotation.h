/* Scalar rotations: quaternions, and the rotation in a matrix that also scales. */
#ifndef AMBLE_BASE_ROTATION_H
#define AMBLE_BASE_ROTATION_H

#include "base/geometry.h"

/* The quaternion need not be of unit length. */
static inline Basis basis_from_quaternion(amble_quaternion q) {
    float s = 2 / at_least(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1e-30f);
    float xx = s * q.x * q.x, yy = s * q.y * q.y, zz = s * q.z * q.z;
    float xy = s * q.x * q.y, xz = s * q.x * q.z, yz = s * q.y * q.z;
    float wx = s * q.w * q.x, wy = s * q.w * q.y, wz = s * q.w * q.z;
    return (Basis){{1 - yy - zz, xy + wz, xz - wy},
                   {xy - wz, 1 - xx - zz, yz + wx},
                   {xz + wy, yz - wx, 1 - xx - yy}};
}

/* Each row is the quaternion times four of one component. The largest is the most exact. */
static inline amble_quaternion quaternion_from(Basis b) {
    float rows[4][4] = {
        {1 + b.x.x - b.y.y - b.z.z, b.x.y + b.y.x, b.z.x + b.x.z, b.y.z - b.z.y},
        {b.x.y + b.y.x, 1 - b.x.x + b.y.y - b.z.z, b.y.z + b.z.y, b.z.x - b.x.z},
        {b.z.x + b.x.z, b.y.z + b.z.y, 1 - b.x.x - b.y.y + b.z.z, b.x.y - b.y.x},
        {b.y.z - b.z.y, b.z.x - b.x.z, b.x.y - b.y.x, 1 + b.x.x + b.y.y + b.z.z},
    };
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    const float *q = rows[best];
    float per_length = 1 / square_root(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return (amble_quaternion){q[0] * per_length, q[1] * per_length, q[2] * per_length,
                              q[3] * per_length};
}

/* Of a basis that does not mirror: Newton's iteration for the polar decomposition, which averages
 * it with its inverse transpose. A basis that flattens space gives the identity. */
static inline Basis nearest_rotation(Basis b) {
    b = (Basis){normalized(b.x), normalized(b.y), normalized(b.z)};
    for (int pass = 0; pass < 8; pass++) {
        float volume = volume_of(b);
        if (!(volume > 1e-9f))
            return identity_basis();
        if (absolute(volume - 1) < 1e-6f && pass > 0)
            break;
        float half = 0.5f / volume;
        b = (Basis){add_scaled(scaled(b.x, 0.5f), cross(b.y, b.z), half),
                    add_scaled(scaled(b.y, 0.5f), cross(b.z, b.x), half),
                    add_scaled(scaled(b.z, 0.5f), cross(b.x, b.y), half)};
    }
    return b;
}

#endif
