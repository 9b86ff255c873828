/* Dresses a rig: one mesh for each shape that it uses, and one piece for each part. */
#include "model/contents.h"
#include "model/failure.h"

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

static bool has_vertex(const amble_model *model, const amble_piece *piece, int vertex) {
    return model && piece && piece->mesh >= 0 && piece->mesh < model->mesh_count && vertex >= 0 &&
           vertex < model->meshes[piece->mesh]->size.vertices;
}

amble_vec3 amble_piece_vertex(const amble_model *model, const amble_piece *piece, int vertex,
                              const amble_matrix *joints) {
    if (!joints || !has_vertex(model, piece, vertex))
        return (amble_vec3){NAN, NAN, NAN};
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
