/* The public matrix helpers. */
#include "base/rotation.h"

static Frame frame_or_identity(const amble_matrix *matrix) {
    return matrix ? frame_from(matrix) : (Frame){.basis = identity_basis()};
}

amble_matrix amble_matrix_identity(void) {
    return matrix_from((Frame){.basis = identity_basis()});
}

amble_matrix amble_matrix_multiply(const amble_matrix *a, const amble_matrix *b) {
    return matrix_from(chained(frame_or_identity(a), frame_or_identity(b)));
}

amble_matrix amble_matrix_inverse(const amble_matrix *matrix) {
    Frame frame = frame_or_identity(matrix);
    Basis b = frame.basis;
    float per_volume = 1 / volume_of(b);
    if (!__builtin_isfinite(per_volume))
        return amble_matrix_identity();
    /* Each row of the inverse is perpendicular to two columns of the matrix. */
    Vec rows[3] = {cross(b.y, b.z), cross(b.z, b.x), cross(b.x, b.y)};
    amble_matrix inverse;
    for (int i = 0; i < 3; i++) {
        Vec row = scaled(rows[i], per_volume);
        memcpy(inverse.m[i], (float[]){row.x, row.y, row.z, -dot(row, frame.origin)},
               sizeof inverse.m[i]);
    }
    return inverse;
}

amble_vec3 amble_matrix_apply(const amble_matrix *matrix, amble_vec3 point) {
    return vec3_from(placed(frame_or_identity(matrix), vec_from(point)));
}

amble_matrix amble_matrix_from_transform(const amble_transform *transform) {
    if (!transform)
        return amble_matrix_identity();
    Basis b = basis_from_quaternion(transform->rotation);
    return matrix_from(
        (Frame){scaled_axes(b, vec_from(transform->scale)), vec_from(transform->translation)});
}

amble_transform amble_transform_from_matrix(const amble_matrix *matrix) {
    Frame frame = frame_or_identity(matrix);
    Basis b = frame.basis;
    Vec scale = {length(b.x), length(b.y), length(b.z)};
    if (volume_of(b) < 0) {
        scale.x = -scale.x;
        b.x = scaled(b.x, -1);
    }
    return (amble_transform){vec3_from(frame.origin), quaternion_from(nearest_rotation(b)),
                             vec3_from(scale)};
}
