#include "bulk.h"

#include "simplify.h"

enum {
    SIDE = 64,
    MARGIN = 6,
    VOXELS = SIDE * SIDE * SIDE,
    BLURS = 3
};

/* True of a convex mesh. Of any other it finds less than the whole, which only darkens less. */
static bool is_inside(const amble_mesh *mesh, vec3s point) {
    for (int i = 0; i < mesh->size.vertices; i++) {
        const amble_vertex *vertex = &mesh->vertices[i];
        if (glms_vec3_dot(glms_vec3_sub(point, to_glm(vertex->position)), to_glm(vertex->normal)) >
            0)
            return false;
    }
    return true;
}

static int voxel_of(float coordinate) {
    return (int)glm_clamp(coordinate * SIDE, 0, SIDE - 1);
}

static void fill_piece(uint8_t *voxels, const amble_mesh *mesh, const amble_matrix *to_bulk) {
    Box box = box_through(to_bulk, amb_mesh_bounds(mesh));
    amble_matrix to_mesh = amble_matrix_inverse(to_bulk);
    for (int z = voxel_of(box.low.z); z <= voxel_of(box.high.z); z++)
        for (int y = voxel_of(box.low.y); y <= voxel_of(box.high.y); y++)
            for (int x = voxel_of(box.low.x); x <= voxel_of(box.high.x); x++) {
                vec3s centre = glms_vec3_adds(vec((float)x, (float)y, (float)z), 0.5f);
                uint8_t *voxel = &voxels[(z * SIDE + y) * SIDE + x];
                if (!*voxel && is_inside(mesh, transformed(&to_mesh, glms_vec3_divs(centre, SIDE))))
                    *voxel = UINT8_MAX;
            }
}

/* The margin is wider than the blur, so nothing leaks from the end of one row into the next. */
static void blur(uint8_t *voxels, int stride) {
    uint8_t *sharp = g_memdup2(voxels, VOXELS);
    for (int i = stride; i < VOXELS - stride; i++)
        voxels[i] = (uint8_t)((sharp[i - stride] + sharp[i] + sharp[i + stride] + 1) / 3);
    g_free(sharp);
}

GLuint amb_bulk_create(const amble_model *model, amble_matrix *mesh_to_bulk) {
    Box body = box_empty();
    for (int i = 0; i < model->piece_count; i++) {
        const amble_piece *piece = model->pieces[i];
        mesh_to_bulk[i] =
            amble_matrix_multiply(&amble_rig_joint(model->rig, piece->joint)->rest, &piece->matrix);
        body = box_union(
            body, box_through(&mesh_to_bulk[i], amb_mesh_bounds(model->meshes[piece->mesh])));
    }
    float scale = (1 - 2.0f * MARGIN / SIDE) / glms_vec3_max(glms_vec3_sub(body.high, body.low));
    vec3s shift = along(glms_vec3_broadcast(0.5f), box_ball(body).centre, -scale);
    amble_matrix body_to_bulk = {
        {{scale, 0, 0, shift.x}, {0, scale, 0, shift.y}, {0, 0, scale, shift.z}}};

    uint8_t *voxels = g_malloc0(VOXELS);
    for (int i = 0; i < model->piece_count; i++) {
        mesh_to_bulk[i] = amble_matrix_multiply(&body_to_bulk, &mesh_to_bulk[i]);
        fill_piece(voxels, model->meshes[model->pieces[i]->mesh], &mesh_to_bulk[i]);
    }
    for (int i = 0; i < BLURS; i++)
        for (int stride = 1; stride < VOXELS; stride *= SIDE)
            blur(voxels, stride);

    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_BULK);
    glBindTexture(GL_TEXTURE_3D, texture);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, SIDE, SIDE, SIDE, 0, GL_RED, GL_UNSIGNED_BYTE, voxels);
    g_free(voxels);
    return texture;
}
