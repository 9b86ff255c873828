#include "io/gltf/transform.h"

#include "io/gltf/document.h"

#include <cglm/cglm.h>

/* Axes count as square if the cosine between them is under this. */
static const float SQUARE_ENOUGH = 1e-5f;
/* A scale this near 1 is the rounding of a rigid matrix. */
static const float UNIT_ENOUGH = 4e-6f;

const char *amb_property_name(Property property) {
    static const char *const NAMES[PROPERTY_COUNT] = {"translation", "rotation", "scale"};
    return NAMES[property];
}

static void split_axes(const amble_matrix *matrix, mat3 directions, vec3 lengths) {
    for (int axis = 0; axis < 3; axis++) {
        vec3 column = {matrix->m[0][axis], matrix->m[1][axis], matrix->m[2][axis]};
        lengths[axis] = glm_vec3_norm(column);
        glm_vec3_scale(column, lengths[axis] > 0 ? 1 / lengths[axis] : 0, directions[axis]);
    }
}

Transform amb_decompose(const amble_matrix *matrix) {
    Transform transform = {.of[TRANSLATION] = {matrix->m[0][3], matrix->m[1][3], matrix->m[2][3]}};
    float *scale = transform.of[SCALE];
    mat3 axes;
    split_axes(matrix, axes, scale);
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(scale[axis] - 1) < UNIT_ENOUGH)
            scale[axis] = 1;
    if (glm_mat3_det(axes) < 0) {
        glm_vec3_negate(axes[0]);
        scale[0] = -scale[0];
    }
    versor rotation;
    glm_mat3_quat(axes, rotation);
    glm_quat_normalize(rotation);
    for (int i = 0; i < 4; i++)
        transform.of[ROTATION][i] = glm_clamp(rotation[i], -1, 1);
    return transform;
}

Transform amb_transform_floats(const amble_transform *transform) {
    amble_vec3 t = transform->translation, s = transform->scale;
    amble_quaternion q = transform->rotation;
    Transform floats = {{{t.x, t.y, t.z}, {q.x, q.y, q.z, q.w}, {s.x, s.y, s.z}}};
    for (int i = 0; i < 4; i++)
        floats.of[ROTATION][i] = CLAMP(floats.of[ROTATION][i], -1, 1);
    return floats;
}

bool amb_is_sheared(const amble_matrix *matrix) {
    mat3 axes;
    vec3 lengths;
    split_axes(matrix, axes, lengths);
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(glm_vec3_dot(axes[axis], axes[(axis + 1) % 3])) > SQUARE_ENOUGH)
            return true;
    return false;
}

amble_matrix amb_relative_to(const amble_matrix *parent, const amble_matrix *child) {
    /* Subtracting the positions first keeps the digits that a long walk would otherwise cost. */
    amble_matrix turn = *parent, offset = *child;
    for (int row = 0; row < 3; row++) {
        offset.m[row][3] -= parent->m[row][3];
        turn.m[row][3] = 0;
    }
    amble_matrix back = amble_matrix_inverse(&turn);
    return amble_matrix_multiply(&back, &offset);
}

void amb_set_transform(json_t *node, const Transform *transform) {
    static const Transform ASSUMED = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        bool differs = false;
        for (int i = 0; i < property_width(property); i++)
            differs |= transform->of[property][i] != ASSUMED.of[property][i];
        if (differs)
            amb_gltf_set_floats(node, amb_property_name(property), transform->of[property],
                                property_width(property));
    }
}
