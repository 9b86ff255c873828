/* Vectors, matrices and transforms. The functions are plain arithmetic, so a NaN goes through them,
 * and they take a null matrix or transform as the identity.
 *
 * Threads: Any thread may make these calls. */
#ifndef AMBLE_VECTORS_H
#define AMBLE_VECTORS_H

#include <amble/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A direction, an offset in metres, or three angles in degrees. */
typedef struct amble_vec3 {
    float x, y, z;
} amble_vec3;

/* A place in the world, in metres, within 10^9 of zero. Doubles, because a float has millimetre
 * steps at 10 km. */
typedef struct amble_point {
    double x, y, z;
} amble_point;

/* An affine transform of column vectors: m[row][column], with the translation in column 3. */
typedef struct amble_matrix {
    float m[3][4];
} amble_matrix;

/* A rotation, of unit length. The identity is {0, 0, 0, 1}. */
typedef struct amble_quaternion {
    float x, y, z, w;
} amble_quaternion;

/* Translation x rotation x scale, as engines and glTF keep a bone. */
typedef struct amble_transform {
    amble_vec3 translation;    /* in its parent's units of length */
    amble_quaternion rotation; /* counter-clockwise about its axis */
    amble_vec3 scale;          /* a factor along each of its own axes */
} amble_transform;

/* sRGB, each from 0 to 1. */
typedef struct amble_color {
    float r, g, b;
} amble_color;

/* The matrix that changes nothing. */
AMBLE_API amble_matrix amble_matrix_identity(void);
/* Applies b, then a. */
AMBLE_API amble_matrix amble_matrix_multiply(const amble_matrix *a, const amble_matrix *b);
/* A matrix that flattens space has no inverse, and gives the identity. */
AMBLE_API amble_matrix amble_matrix_inverse(const amble_matrix *matrix);
/* Where a matrix takes a point, translation included. */
AMBLE_API amble_vec3 amble_matrix_apply(const amble_matrix *matrix, amble_vec3 point);
/* The matrix that scales, then rotates, then translates. */
AMBLE_API amble_matrix amble_matrix_from_transform(const amble_transform *transform);
/* The nearest transform: shear is left out, and a mirror becomes a negative scale along X. */
AMBLE_API amble_transform amble_transform_from_matrix(const amble_matrix *matrix);

#ifdef __cplusplus
}
#endif
#endif
