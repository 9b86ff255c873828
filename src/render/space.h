/* Vectors, matrices, boxes and balls. It needs no OpenGL. */
#ifndef AMBLE_RENDER_SPACE_H
#define AMBLE_RENDER_SPACE_H

#include <amble/render.h>
#include <cglm/struct.h>

typedef struct Ball {
    vec3s center;
    float radius;
} Ball;

typedef struct Box {
    vec3s low, high;
} Box;

/* A linear colour that is laid over another, times its strength. */
typedef struct Tint {
    float r, g, b, strength;
} Tint;

static inline uint8_t to_byte(float value) {
    return (uint8_t)(glm_clamp_zo(value) * 255 + 0.5f);
}

/* Up to the next of a few fixed sizes, so that a map keeps its scale from frame to frame. */
static inline float steadied(float width) {
    const float an_octave = 3;
    return exp2f(ceilf(an_octave * log2f(width)) / an_octave);
}

static inline float snapped(float value, float step) {
    return floorf(value / step) * step;
}

static inline vec3s vec(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

static inline vec3s to_glm(amble_vec3 v) {
    return vec(v.x, v.y, v.z);
}

static inline amble_vec3 from_glm(vec3s v) {
    return (amble_vec3){v.x, v.y, v.z};
}

/* A place is a point less the world's origin. */
static inline vec3s to_place(amble_point origin, amble_point point) {
    return vec((float)(point.x - origin.x), (float)(point.y - origin.y),
               (float)(point.z - origin.z));
}

static inline amble_point to_point(amble_point origin, vec3s place) {
    return (amble_point){origin.x + place.x, origin.y + place.y, origin.z + place.z};
}

static inline vec3s along(vec3s from, vec3s direction, float distance) {
    return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}

/* The index of its largest part; of equals, the first. */
static inline int largest_of(vec3s v) {
    return v.x >= fmaxf(v.y, v.z) ? 0 : v.y >= v.z ? 1 : 2;
}

static inline vec3s column(const amble_matrix *matrix, int index) {
    return vec(matrix->m[0][index], matrix->m[1][index], matrix->m[2][index]);
}

static inline vec3s row(const amble_matrix *matrix, int index) {
    return vec(matrix->m[index][0], matrix->m[index][1], matrix->m[index][2]);
}

static inline vec3s transformed(const amble_matrix *matrix, vec3s point) {
    return to_glm(amble_matrix_apply(matrix, from_glm(point)));
}

static inline float longest_axis(const amble_matrix *matrix) {
    vec3s squares = vec(glms_vec3_norm2(column(matrix, 0)), glms_vec3_norm2(column(matrix, 1)),
                        glms_vec3_norm2(column(matrix, 2)));
    return sqrtf(glms_vec3_max(squares));
}

static inline bool mirrors(const amble_matrix *matrix) {
    return glms_vec3_dot(glms_vec3_cross(row(matrix, 0), row(matrix, 1)), row(matrix, 2)) < 0;
}

/* A unit vector. Azimuth 0 is +Z and 90 is +X. */
static inline vec3s bearing(float azimuth, float elevation) {
    float level = cosf(glm_rad(elevation));
    return vec(sinf(glm_rad(azimuth)) * level, sinf(glm_rad(elevation)),
               cosf(glm_rad(azimuth)) * level);
}

/* How far up a view sees for each metre ahead. */
static inline float view_slope(const amble_view *view) {
    return tanf(glm_rad(view->field_of_view / 2));
}

static inline bool is_on_left(const amble_leg *leg) {
    return leg->sole_low.x + leg->sole_high.x > 0;
}

static inline Box box_empty(void) {
    return (Box){vec(INFINITY, INFINITY, INFINITY), vec(-INFINITY, -INFINITY, -INFINITY)};
}

static inline bool box_is_empty(Box box) {
    return !(box.low.y <= box.high.y);
}

static inline Box box_with(Box box, vec3s point, float radius) {
    return (Box){glms_vec3_minv(box.low, glms_vec3_subs(point, radius)),
                 glms_vec3_maxv(box.high, glms_vec3_adds(point, radius))};
}

static inline Ball box_ball(Box box) {
    return (Ball){glms_vec3_center(box.low, box.high), glms_vec3_distance(box.low, box.high) / 2};
}

static inline vec3s box_extent(Box box) {
    return glms_vec3_sub(box.high, box.low);
}

static inline Box box_union(Box a, Box b) {
    return (Box){glms_vec3_minv(a.low, b.low), glms_vec3_maxv(a.high, b.high)};
}

/* The box round a transformed box. */
static inline Box box_through(const amble_matrix *matrix, Box box) {
    vec3s center = box_ball(box).center, half = glms_vec3_sub(box.high, center), reach;
    for (int axis = 0; axis < 3; axis++)
        reach.raw[axis] = glms_vec3_dot(glms_vec3_abs(row(matrix, axis)), half);
    center = transformed(matrix, center);
    return (Box){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)};
}

#endif
