#include "bulk.h"

#include "surface.h"

enum {
    VOXELS = 52,   /* along the body's longest side */
    SURFACE = 128, /* a voxel that a triangle crosses is about half full */
};

GLuint amb_bulk_create(const amble_model *model, amble_matrix *body_to_bulk) {
    amble_matrix *rest = amb_rest_pose(model->rig);
    vec3s **places = g_new(vec3s *, model->piece_count);
    Box body = box_empty();
    for (int i = 0; i < model->piece_count; i++) {
        places[i] = amb_piece_places(model, model->pieces[i], rest);
        for (int k = 0; k < model->meshes[model->pieces[i]->mesh]->size.vertices; k++)
            body = box_with(body, places[i][k], 0);
    }

    Volume volume = amb_volume_create(body, VOXELS);
    for (int i = 0; i < model->piece_count; i++) {
        const amble_mesh *mesh = model->meshes[model->pieces[i]->mesh];
        for (int k = 0; k + 2 < mesh->size.indices; k += 3) {
            const uint32_t *index = &mesh->indices[k];
            vec3s corners[] = {places[i][index[0]], places[i][index[1]], places[i][index[2]]};
            amb_volume_mark(&volume, corners, SURFACE);
        }
        g_free(places[i]);
    }
    g_free(places);
    g_free(rest);
    amb_volume_fill(&volume);
    amb_volume_blur(&volume);
    *body_to_bulk = volume.to_map;
    return amb_volume_finish(&volume);
}
