/* Models made by hand, on the built-in human's rig. */
#ifndef AMBLE_TESTS_RENDER_COSTUME_H
#define AMBLE_TESTS_RENDER_COSTUME_H

#include "stage.h"

#include <glib.h>

static const amble_material PLAIN_WHITE = {{1, 1, 1}, .roughness = 1};

static inline amble_model *plain_human(void) {
    amble_model *model = amble_model_create(amble_rig_builtin("human", NULL, NULL), NULL);
    for (int i = 0; i < model->piece_count; i++)
        model->pieces[i]->material = PLAIN_WHITE;
    return model;
}

/* The pieces so far are dropped, and the new one is all that shows. */
static inline amble_piece *wear_only(amble_model *model, amble_mesh *mesh) {
    model->meshes = g_renew(amble_mesh *, model->meshes, model->mesh_count + 1);
    model->meshes[model->mesh_count] = mesh;
    while (model->piece_count > 1)
        g_free(model->pieces[--model->piece_count]);
    *model->pieces[0] = (amble_piece){
        .mesh = model->mesh_count++, .matrix = amble_matrix_identity(), .material = PLAIN_WHITE};
    return model->pieces[0];
}

static inline amble_mesh *empty_mesh(int vertices, int indices) {
    amble_mesh *mesh = g_new0(amble_mesh, 1);
    mesh->vertices = g_new0(amble_vertex, vertices);
    mesh->indices = g_new0(uint32_t, indices);
    return mesh;
}

/* Half of each vertex's weight is on a second entry for the same piece. */
static inline void weld_piece(amble_mesh *whole, const amble_mesh *part, int entry) {
    for (int i = 0; i < part->size.indices; i++)
        whole->indices[whole->size.indices++] = whole->size.vertices + part->indices[i];
    for (int i = 0; i < part->size.vertices; i++) {
        whole->influences[whole->size.vertices] =
            (amble_influence){{entry, 0, 0, entry + 1}, {0.6f, 0, 0, 0.4f}};
        whole->vertices[whole->size.vertices++] = part->vertices[i];
    }
}

/* The same shape as the plain human, as one skinned mesh. Its right side is mirrored. */
static inline amble_model *skinned_human(void) {
    amble_model *model = plain_human();
    amble_mesh_size size = {0};
    for (int i = 0; i < model->piece_count; i++) {
        size.vertices += model->meshes[model->pieces[i]->mesh]->size.vertices;
        size.indices += model->meshes[model->pieces[i]->mesh]->size.indices;
    }
    amble_mesh *mesh = empty_mesh(size.vertices, size.indices);
    mesh->influences = g_new(amble_influence, size.vertices);
    amble_skin *skin = g_new(amble_skin, 1);
    skin->count = 2 * model->piece_count;
    skin->joints = g_new(int, skin->count);
    skin->matrices = g_new(amble_matrix, skin->count);
    for (int entry = 0; entry < skin->count; entry++) {
        const amble_piece *piece = model->pieces[entry / 2];
        skin->joints[entry] = piece->joint;
        skin->matrices[entry] = piece->matrix;
        if (entry % 2 == 0)
            weld_piece(mesh, model->meshes[piece->mesh], entry);
    }
    model->skins = g_new(amble_skin *, 1);
    model->skins[model->skin_count++] = skin;
    wear_only(model, mesh)->skin = skin;
    return model;
}

/* Corners in the order top left, bottom left, bottom right, top right, as seen from the front. */
static inline void add_quad(amble_mesh *mesh, const amble_vec3 corners[4], amble_vec3 normal) {
    static const int TRIANGLES[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        mesh->indices[mesh->size.indices++] = mesh->size.vertices + TRIANGLES[i];
    for (int i = 0; i < 4; i++)
        mesh->vertices[mesh->size.vertices++] = (amble_vertex){corners[i], normal};
}

/* A square metre that faces forward from the root joint, with a whole texture across it. */
static inline amble_model *placard(void) {
    static const amble_uv UVS[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    amble_model *model = plain_human();
    amble_mesh *mesh = empty_mesh(4, 6);
    add_quad(mesh,
             (amble_vec3[]){{-0.5f, 0.5f, 0}, {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}},
             (amble_vec3){0, 0, 1});
    mesh->uvs = g_memdup2(UVS, sizeof UVS);
    wear_only(model, mesh);
    return model;
}

/* Red and green over blue and a clear white. */
static inline const amble_texture *add_quarters(amble_model *model) {
    static const uint8_t PIXELS[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                     0,   0, 255, 255, 255, 255, 255, 0};
    amble_texture *texture = g_new(amble_texture, 1);
    *texture = (amble_texture){2, 2, g_memdup2(PIXELS, sizeof PIXELS), .blocky = true};
    model->textures = g_new(amble_texture *, 1);
    return model->textures[model->texture_count++] = texture;
}

static inline amble_model *hand_over(void *model, G_GNUC_UNUSED const char *path,
                                     G_GNUC_UNUSED const char *const *packages,
                                     G_GNUC_UNUSED amble_error *error) {
    return model;
}

/* Takes the model over. Its wearers set off over level ground at time 0. */
static inline amble_player *stage_model(amble_model *model, int count, float speed) {
    amble_scene *scene = amble_scene_create();
    scene->terrain->passes = 0;
    amble_scene_walker *walker = amble_scene_add_walker(scene, "model.glb", NULL);
    walker->count = count;
    walker->spacing = 1.2f;
    amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL)->command.speed = speed;
    amble_loader loader = {sizeof loader, .load_model = hand_over, .context = model};
    amble_error error;
    amble_player *player = amble_player_create(scene, &loader, &error);
    amble_scene_destroy(scene);
    if (!player)
        fail_msg("%s", error.message);
    return player;
}

#endif
