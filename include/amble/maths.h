/* Vectors, matrices and transforms. */
#ifndef AMBLE_MATHS_H
#define AMBLE_MATHS_H

#include <amble/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_vec3 {
    float x, y, z;
} amble_vec3;

/* A place in the world. Doubles, because a float has millimetre steps at 10 km. */
typedef struct amble_point {
    double x, y, z;
} amble_point;

/* An affine transform of column vectors: m[row][column], with the translation in column 3. */
typedef struct amble_matrix {
    float m[3][4];
} amble_matrix;

typedef struct amble_quaternion {
    float x, y, z, w;
} amble_quaternion;

/* Translation x rotation x scale, as engines and glTF keep a bone. */
typedef struct amble_transform {
    amble_vec3 translation;
    amble_quaternion rotation;
    amble_vec3 scale;
} amble_transform;

/* sRGB, each from 0 to 1. */
typedef struct amble_color {
    float r, g, b;
} amble_color;

AMBLE_API amble_matrix amble_matrix_identity(void);
/* Applies b, then a. */
AMBLE_API amble_matrix amble_matrix_multiply(const amble_matrix *a, const amble_matrix *b);
/* A matrix that flattens space has no inverse, and gives the identity. */
AMBLE_API amble_matrix amble_matrix_inverse(const amble_matrix *matrix);
AMBLE_API amble_vec3 amble_matrix_apply(const amble_matrix *matrix, amble_vec3 point);
AMBLE_API amble_matrix amble_matrix_from_transform(const amble_transform *transform);
/* The nearest transform: shear is left out, and a mirror becomes a negative scale along X. */
AMBLE_API amble_transform amble_transform_from_matrix(const amble_matrix *matrix);

#ifdef __cplusplus
}
#endif
#endif
