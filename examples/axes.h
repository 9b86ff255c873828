/* Converts between amble's axes and another engine's. Copy it into your project. */
#ifndef EXAMPLES_AXES_H
#define EXAMPLES_AXES_H

#include <amble/amble.h>

/* Where a character's left, up and forward point in the engine. In amble they are +X, +Y and +Z. */
typedef struct {
    amble_vec3 left, up, forward;
    float units_per_metre;
} Axes;

static const Axes UNREAL = {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, 100};
static const Axes UNITY = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1};
static const Axes BLENDER = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, 1};
static const Axes ROS = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 1};

static inline float axes_dot(amble_vec3 a, amble_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* 1 for a right-handed engine, and -1 for a left-handed one. */
static inline float handedness(const Axes *axes) {
    amble_vec3 a = axes->left, b = axes->up;
    amble_vec3 cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return axes_dot(cross, axes->forward);
}

static inline amble_matrix change_of_axes(const Axes *axes, float factor) {
    amble_vec3 x = axes->left, y = axes->up, z = axes->forward;
    amble_matrix change = {{{factor * x.x, factor * y.x, factor * z.x, 0},
                            {factor * x.y, factor * y.y, factor * z.y, 0},
                            {factor * x.z, factor * y.z, factor * z.z, 0}}};
    return change;
}

/* A normal, or any other direction. */
static inline amble_vec3 direction_to_engine(const Axes *axes, amble_vec3 direction) {
    amble_matrix change = change_of_axes(axes, 1);
    return amble_matrix_apply(&change, direction);
}

static inline amble_vec3 direction_from_engine(const Axes *axes, amble_vec3 direction) {
    amble_vec3 ours = {axes_dot(direction, axes->left), axes_dot(direction, axes->up),
                       axes_dot(direction, axes->forward)};
    return ours;
}

/* A place, a vertex or a velocity. */
static inline amble_vec3 vector_to_engine(const Axes *axes, amble_vec3 metres) {
    amble_matrix change = change_of_axes(axes, axes->units_per_metre);
    return amble_matrix_apply(&change, metres);
}

static inline amble_vec3 vector_from_engine(const Axes *axes, amble_vec3 units) {
    float metre = axes->units_per_metre;
    amble_vec3 metres = {units.x / metre, units.y / metre, units.z / metre};
    return direction_from_engine(axes, metres);
}

/* A heading or a rate of turn, as degrees about the engine's up axis. It converts either way. */
static inline float convert_yaw(const Axes *axes, float degrees) {
    return handedness(axes) * degrees;
}

/* Both of its spaces change. Changing only the outer one would leave a mirror in the matrix. */
static inline amble_matrix matrix_to_engine(const Axes *axes, const amble_matrix *matrix) {
    amble_matrix change = change_of_axes(axes, axes->units_per_metre);
    amble_matrix back = amble_matrix_inverse(&change);
    amble_matrix outer = amble_matrix_multiply(&change, matrix);
    return amble_matrix_multiply(&outer, &back);
}

/* A bone. In a left-handed engine, the same turn has the opposite angle. */
static inline amble_transform transform_to_engine(const Axes *axes, amble_transform bone) {
    float sign = handedness(axes);
    amble_vec3 axis = {sign * bone.rotation.x, sign * bone.rotation.y, sign * bone.rotation.z};
    amble_vec3 ones = {1, 1, 1}, signs = direction_to_engine(axes, ones);
    amble_vec3 scale = direction_to_engine(axes, bone.scale);
    axis = direction_to_engine(axes, axis);
    amble_transform theirs = {vector_to_engine(axes, bone.translation),
                              {axis.x, axis.y, axis.z, bone.rotation.w},
                              {signs.x * scale.x, signs.y * scale.y, signs.z * scale.z}};
    return theirs;
}

#endif
