/* Puts a model of rigid pieces into a document: a placement, a node for each bone, then pieces. */
#ifndef AMBLE_IO_BAKE_RIGID_H
#define AMBLE_IO_BAKE_RIGID_H

#include "io/gltf/meshes.h"
#include "io/gltf/transform.h"

typedef struct Graft {
    Gltf *gltf;
    const amble_model *model;
    json_t *pieces;
} Graft;

static inline Graft *amb_graft_create(Gltf *gltf, const amble_model *model, amble_error *error) {
    (void)error;
    return g_memdup2(&(Graft){gltf, model, amb_gltf_add_model(gltf, model)}, sizeof(Graft));
}

static inline int amb_graft_add(Graft *graft, int parent, const char *name) {
    const amble_rig *rig = graft->model->rig;
    int top = amb_gltf_add_node(graft->gltf, parent, json_pack("{s:s}", "name", name));
    for (int i = 0; i < amble_rig_bone_count(rig); i++) {
        const amble_bone *bone = amble_rig_bone(rig, i);
        json_t *node = json_pack("{s:s}", "name", bone->name);
        amble_matrix matrix = amble_transform_matrix(&bone->rest);
        Transform rest = amb_decompose(&matrix);
        amb_set_transform(node, &rest);
        amb_gltf_add_node(graft->gltf, top + 1 + bone->parent, node);
    }
    for (int i = 0; i < graft->model->piece_count; i++)
        amb_gltf_add_node(graft->gltf, top + 1 + graft->model->pieces[i]->joint,
                          json_incref(json_array_get(graft->pieces, (size_t)i)));
    return top;
}

static inline void amb_graft_add_clips(Graft *graft) {
    (void)graft;
}

static inline void amb_graft_destroy(Graft *graft) {
    json_decref(graft->pieces);
    g_free(graft);
}

#endif
