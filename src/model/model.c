/* Dresses a rig: one mesh for each shape that it uses, and one piece for each part. */
#include "model/contents.h"
#include "model/failure.h"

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

amble_model *amble_model_create(amble_rig *rig, amble_error *error) {
    if (!rig) {
        set_error(error, AMBLE_INVALID, "the model's rig is null");
        return NULL;
    }
    amble_model *model = g_new0(amble_model, 1);
    model->rig = rig;
    amb_model_add_parts(model);
    return model;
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

void amble_model_destroy(amble_model *model) {
    if (!model)
        return;
    if (model->release_source)
        model->release_source(model->source);
    for (int i = 0; i < model->mesh_count; i++)
        amb_mesh_destroy(model->meshes[i]);
    for (int i = 0; i < model->piece_count; i++)
        g_free(model->pieces[i]);
    for (int i = 0; i < model->skin_count; i++)
        amb_skin_destroy(model->skins[i]);
    for (int i = 0; i < model->texture_count; i++)
        amb_texture_destroy(model->textures[i]);
    g_free(model->meshes);
    g_free(model->pieces);
    g_free(model->skins);
    g_free(model->textures);
    g_strfreev(model->warnings);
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

const char *amble_model_warning(const amble_model *model, float height, int index) {
    if (!model)
        return NULL;
    int count = 0;
    for (; model->warnings && model->warnings[count]; count++)
        if (count == index)
            return model->warnings[count];
    const amble_finding *finding;
    for (int i = 0; (finding = amble_rig_finding(model->rig, i)); i++)
        if (finding->is_warning && !(finding->is_about_size && height > 0) && count++ == index)
            return finding->text;
    return NULL;
}
