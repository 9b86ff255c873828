#include "volume.h"

enum {
    MARGIN = 5,
    BLURS = 3,
    LONGEST_SIDE = 256, /* the least that OpenGL ES 3.0 allows */
    OUTSIDE = 1,        /* a voxel's value while filling */
};
static const float SAMPLE_SPACING = 0.7f; /* voxels */

static int voxel_count(const Volume *volume) {
    return volume->sides[0] * volume->sides[1] * volume->sides[2];
}

Volume amb_volume_create(Box box, int count) {
    if (box_is_empty(box))
        box = box_with(box, GLMS_VEC3_ZERO, 1);
    vec3s extent = box_extent(box), center = box_ball(box).center;
    float voxel =
        fmaxf(glms_vec3_max(extent), 1e-6f) / (float)MIN(count, LONGEST_SIDE - 2 * MARGIN);
    Volume volume = {0};
    for (int axis = 0; axis < 3; axis++) {
        volume.sides[axis] = (int)lroundf(extent.raw[axis] / voxel) + 2 * MARGIN;
        float scale = 1 / (voxel * (float)volume.sides[axis]);
        volume.to_map.m[axis][axis] = scale;
        volume.to_map.m[axis][3] = 0.5f - scale * center.raw[axis];
    }
    volume.voxels = g_malloc0(voxel_count(&volume));
    return volume;
}

static vec3s in_voxels(const Volume *volume, vec3s point) {
    for (int axis = 0; axis < 3; axis++) {
        const float *line = volume->to_map.m[axis];
        float side = (float)volume->sides[axis];
        point.raw[axis] = glm_clamp((line[axis] * point.raw[axis] + line[3]) * side, 1, side - 2);
    }
    return point;
}

static int steps_along(vec3s edge) {
    return 1 + (int)(glms_vec3_norm(edge) / SAMPLE_SPACING);
}

/* As a fan of lines from one corner. */
void amb_volume_mark(Volume *volume, const vec3s corners[3], uint8_t value) {
    vec3s apex = in_voxels(volume, corners[0]);
    vec3s from = in_voxels(volume, corners[1]), to = in_voxels(volume, corners[2]);
    for (int line = 0, lines = steps_along(glms_vec3_sub(to, from)); line <= lines; line++) {
        vec3s edge = glms_vec3_sub(glms_vec3_lerp(from, to, (float)line / (float)lines), apex);
        for (int step = 0, steps = steps_along(edge); step <= steps; step++) {
            vec3s at = along(apex, edge, (float)step / (float)steps);
            volume->voxels[((int)at.z * volume->sides[1] + (int)at.y) * volume->sides[0] +
                           (int)at.x] = value;
        }
    }
}

/* Floods in from a corner. Where it wraps from one row to the next, both are in the margin. */
void amb_volume_fill(Volume *volume) {
    int count = voxel_count(volume), row = volume->sides[0], slice = row * volume->sides[1];
    const int steps[] = {1, -1, row, -row, slice, -slice};
    int *pending = g_new(int, count), waiting = 0;
    pending[waiting++] = 0;
    volume->voxels[0] = OUTSIDE;
    while (waiting > 0) {
        int at = pending[--waiting];
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
            int next = at + steps[i];
            if (next >= 0 && next < count && volume->voxels[next] == 0) {
                volume->voxels[next] = OUTSIDE;
                pending[waiting++] = next;
            }
        }
    }
    for (uint8_t *voxel = volume->voxels; voxel < volume->voxels + count; voxel++)
        *voxel = *voxel == OUTSIDE ? 0 : *voxel == 0 ? UINT8_MAX : *voxel;
    g_free(pending);
}

static void blur_along(uint8_t *voxels, int count, int stride) {
    uint8_t *sharp = g_memdup2(voxels, count);
    for (int i = stride; i < count - stride; i++)
        voxels[i] = (uint8_t)((sharp[i - stride] + sharp[i] + sharp[i + stride] + 1) / 3);
    g_free(sharp);
}

void amb_volume_blur(Volume *volume) {
    for (int i = 0; i < BLURS; i++)
        for (int axis = 0, stride = 1; axis < 3; stride *= volume->sides[axis++])
            blur_along(volume->voxels, voxel_count(volume), stride);
}

GLuint amb_volume_finish(Volume *volume) {
    GLuint texture;
    glGenTextures(1, &texture);
    amb_bulk_bind(texture);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, volume->sides[0], volume->sides[1], volume->sides[2], 0,
                 GL_RED, GL_UNSIGNED_BYTE, volume->voxels);
    g_clear_pointer(&volume->voxels, g_free);
    return texture;
}
