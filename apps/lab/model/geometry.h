/* The few sums that the lab does on the library's own vectors and matrices. */
#ifndef LAB_GEOMETRY_H
#define LAB_GEOMETRY_H

#include <amble/amble.h>
#include <glib.h>
#include <math.h>

typedef enum Axis {
    AXIS_X,
    AXIS_Y,
    AXIS_Z,
    AXIS_COUNT,
} Axis;

static inline float *vec3_component(amble_vec3 *vector, Axis axis) {
    return axis == AXIS_X ? &vector->x : axis == AXIS_Y ? &vector->y : &vector->z;
}

static inline float vec3_get(amble_vec3 vector, Axis axis) {
    return *vec3_component(&vector, axis);
}

static inline float vec3_length(amble_vec3 vector) {
    return hypotf(hypotf(vector.x, vector.y), vector.z);
}

static inline float vec3_distance(amble_vec3 a, amble_vec3 b) {
    return vec3_length((amble_vec3){a.x - b.x, a.y - b.y, a.z - b.z});
}

static inline amble_vec3 vec3_along(amble_vec3 from, amble_vec3 direction, float distance) {
    return (amble_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                        from.z + direction.z * distance};
}

static inline amble_vec3 matrix_axis(const amble_matrix *matrix, Axis axis) {
    return (amble_vec3){matrix->m[0][axis], matrix->m[1][axis], matrix->m[2][axis]};
}

static inline amble_vec3 matrix_place(const amble_matrix *matrix) {
    return (amble_vec3){matrix->m[0][3], matrix->m[1][3], matrix->m[2][3]};
}

/* Moved over the ground by as much as lies between two other points. */
static inline amble_point moved_over(amble_point point, amble_point from, amble_point to) {
    return (amble_point){point.x + (to.x - from.x), point.y, point.z + (to.z - from.z)};
}

static inline double radians(double degrees) {
    return degrees * G_PI / 180;
}

static inline double rounded(double value, int digits) {
    double places = pow(10, digits);
    return round(value * places) / places + 0.0; /* adding zero turns -0 into 0 */
}

#endif
