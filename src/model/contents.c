#include "model/contents.h"

#include <glib.h>

void *amb_new_items(size_t count, size_t size) {
    return g_malloc0_n(MAX(count, 1), size);
}

amble_mesh *amb_mesh_of_shape(amble_shape shape) {
    amble_mesh *mesh = g_new0(amble_mesh, 1);
    mesh->name = g_strdup(amble_shape_name(shape));
    mesh->size = amble_shape_size(shape);
    mesh->vertices = g_new(amble_vertex, mesh->size.vertices);
    mesh->indices = g_new(uint32_t, mesh->size.indices);
    /* A rig's shapes are valid, and the room is what the shape asked for. */
    (void)amble_shape_mesh(shape, mesh->vertices, mesh->indices, mesh->size, NULL);
    return mesh;
}

amble_skin *amb_skin_create(int count) {
    amble_skin *skin = g_new(amble_skin, 1);
    *skin = (amble_skin){
        .count = count, .joints = g_new0(int, count), .matrices = g_new0(amble_matrix, count)};
    return skin;
}

void amb_model_add_parts(amble_model *model) {
    int part_count = amble_rig_part_count(model->rig);
    model->pieces = g_renew(amble_piece *, model->pieces, model->piece_count + part_count);
    model->meshes = g_renew(amble_mesh *, model->meshes, model->mesh_count + AMBLE_SHAPE_COUNT);

    bool made[AMBLE_SHAPE_COUNT] = {false};
    int mesh_of[AMBLE_SHAPE_COUNT] = {0};
    for (int i = 0; i < part_count; i++) {
        const amble_part *part = amble_rig_part(model->rig, i);
        if (!made[part->shape]) {
            made[part->shape] = true;
            mesh_of[part->shape] = model->mesh_count;
            model->meshes[model->mesh_count++] = amb_mesh_of_shape(part->shape);
        }
        amble_piece piece = {.mesh = mesh_of[part->shape],
                             .joint = part->joint,
                             .matrix = part->matrix,
                             .material = part->material};
        model->pieces[model->piece_count++] = g_memdup2(&piece, sizeof piece);
    }
}

void amb_mesh_destroy(void *mesh) {
    amble_mesh *self = mesh;
    if (!self)
        return;
    g_free((char *)self->name);
    g_free(self->vertices);
    g_free(self->indices);
    g_free(self->uvs);
    g_free(self->colors);
    g_free(self->influences);
    g_free(self);
}

void amb_skin_destroy(void *skin) {
    amble_skin *self = skin;
    if (!self)
        return;
    g_free(self->joints);
    g_free(self->matrices);
    g_free(self);
}

void amb_texture_destroy(void *texture) {
    amble_texture *self = texture;
    if (self)
        g_free(self->pixels);
    g_free(self);
}
