#include "io/asset/handover.h"

static void release_asset(void *asset) {
    amb_asset_destroy(asset);
}

const Asset *amb_model_asset(const amble_model *model) {
    return model && model->release_source == release_asset ? model->source : NULL;
}

amble_model *amb_hand_over(Asset *asset, amble_rig *rig) {
    amble_model *model = g_new(amble_model, 1);
    *model = (amble_model){.rig = rig,
                           .mesh_count = (int)asset->meshes->len,
                           .piece_count = (int)asset->pieces->len,
                           .texture_count = (int)asset->textures->len,
                           .pieces = g_new(amble_piece *, asset->pieces->len),
                           .source = asset,
                           .release_source = release_asset};
    model->meshes = (amble_mesh **)g_ptr_array_steal(asset->meshes, NULL);
    model->textures = (amble_texture **)g_ptr_array_steal(asset->textures, NULL);
    for (int i = 0; i < model->piece_count; i++)
        model->pieces[i] = g_memdup2(asset->pieces->pdata[i], sizeof(amble_piece));
    if (asset->warnings->len > 0) {
        g_ptr_array_add(asset->warnings, NULL);
        model->warnings = (char **)g_ptr_array_steal(asset->warnings, NULL);
    }
    return model;
}

char *amb_asset_name(const Asset *asset) {
    return amb_stem_of(asset->path ? asset->path : "model");
}

amble_matrix *amb_piece_matrices(const amble_piece *piece, const amble_matrix *pose) {
    const amble_skin *skin = piece->skin;
    amble_matrix *matrices = g_new(amble_matrix, skin ? skin->count : 1);
    if (!skin)
        matrices[0] = amble_matrix_multiply(&pose[piece->joint], &piece->matrix);
    for (int i = 0; skin && i < skin->count; i++)
        matrices[i] = amble_matrix_multiply(&pose[skin->joints[i]], &skin->matrices[i]);
    return matrices;
}

amble_matrix amb_blend_matrices(const amble_matrix *matrices, const amble_influence *influence) {
    amble_matrix sum = {0};
    for (int i = 0; i < 4; i++)
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                sum.m[row][column] +=
                    influence->weights[i] * matrices[influence->bones[i]].m[row][column];
    return sum;
}
