#include "surface.h"

#include <glib.h>

Box amb_mesh_bounds(const amble_mesh *mesh) {
    Box box = box_empty();
    for (int i = 0; i < mesh->size.vertices; i++)
        box = box_with(box, to_glm(mesh->vertices[i].position), 0);
    return box;
}

int amb_mesh_main_entry(const amble_mesh *mesh, int vertex) {
    if (!mesh->influences)
        return 0;
    const amble_influence *influence = &mesh->influences[vertex];
    int strongest = 0;
    for (int i = 1; i < 4; i++)
        if (influence->weights[i] > influence->weights[strongest])
            strongest = i;
    return influence->bones[strongest];
}

amble_matrix *amb_rest_pose(const amble_rig *rig) {
    amble_matrix *rest = g_new(amble_matrix, amble_rig_joint_count(rig));
    for (int i = 0; i < amble_rig_joint_count(rig); i++)
        rest[i] = amble_rig_joint(rig, i)->rest;
    return rest;
}

vec3s *amb_piece_places(const amble_model *model, const amble_piece *piece,
                        const amble_matrix *joints) {
    int count = model->meshes[piece->mesh]->size.vertices;
    vec3s *places = g_new(vec3s, count);
    for (int i = 0; i < count; i++)
        places[i] = to_glm(amble_piece_vertex(model, piece, i, joints));
    return places;
}
