/* Dresses a rig: one mesh for each shape that it uses, and one piece for each part. */
#include "model/failure.h"

#include <amble/model.h>

static amble_mesh *mesh_of_shape(amble_shape shape) {
    amble_mesh *mesh = g_new0(amble_mesh, 1);
    mesh->name = amble_shape_name(shape);
    mesh->size = amble_shape_size(shape);
    mesh->vertices = g_new(amble_vertex, mesh->size.vertices);
    mesh->indices = g_new(uint32_t, mesh->size.indices);
    /* A rig's shapes are valid, and the room is what the shape asked for. */
    (void)amble_shape_mesh(shape, mesh->vertices, mesh->indices, mesh->size, NULL);
    return mesh;
}

amble_model *amble_model_create(amble_rig *rig, amble_error *error) {
    if (!rig) {
        set_error(error, AMBLE_INVALID, "the model's rig is null");
        return NULL;
    }
    amble_model *model = g_new0(amble_model, 1);
    model->rig = rig;
    model->piece_count = amble_rig_part_count(rig);
    model->pieces = g_new(amble_piece *, model->piece_count);
    model->meshes = g_new(amble_mesh *, AMBLE_SHAPE_COUNT);

    bool made[AMBLE_SHAPE_COUNT] = {false};
    int mesh_of[AMBLE_SHAPE_COUNT] = {0};
    for (int i = 0; i < model->piece_count; i++) {
        const amble_part *part = amble_rig_part(rig, i);
        if (!made[part->shape]) {
            made[part->shape] = true;
            mesh_of[part->shape] = model->mesh_count;
            model->meshes[model->mesh_count++] = mesh_of_shape(part->shape);
        }
        model->pieces[i] = g_new(amble_piece, 1);
        *model->pieces[i] = (amble_piece){.mesh = mesh_of[part->shape],
                                          .joint = part->joint,
                                          .matrix = part->matrix,
                                          .material = part->material};
    }
    return model;
}

void amble_model_destroy(amble_model *model) {
    if (!model)
        return;
    for (int i = 0; i < model->mesh_count; i++) {
        g_free(model->meshes[i]->vertices);
        g_free(model->meshes[i]->indices);
        g_free(model->meshes[i]->uvs);
        g_free(model->meshes[i]->colors);
        g_free(model->meshes[i]->influences);
        g_free(model->meshes[i]);
    }
    for (int i = 0; i < model->piece_count; i++)
        g_free(model->pieces[i]);
    g_free(model->meshes);
    g_free(model->pieces);
    amble_rig_destroy(model->rig);
    g_free(model);
}

amble_vec3 amble_piece_vertex(const amble_model *model, const amble_piece *piece, int vertex,
                              const amble_matrix *joints) {
    const amble_mesh *mesh = model->meshes[piece->mesh];
    amble_vec3 position = mesh->vertices[vertex].position, sum = {0};
    if (!piece->skin)
        return amble_matrix_apply(&joints[piece->joint],
                                  amble_matrix_apply(&piece->matrix, position));
    const amble_influence *influence = &mesh->influences[vertex];
    for (int i = 0; i < 4; i++) {
        int entry = influence->bones[i];
        float weight = influence->weights[i];
        amble_vec3 at =
            amble_matrix_apply(&joints[piece->skin->joints[entry]],
                               amble_matrix_apply(&piece->skin->matrices[entry], position));
        sum = (amble_vec3){sum.x + weight * at.x, sum.y + weight * at.y, sum.z + weight * at.z};
    }
    return sum;
}
