/* A model's file as ground: all its triangles, where they are drawn. */
#include "io/ground/level.h"

#include "io/asset/asset.h"

typedef struct Triangles {
    amble_vec3 *vertices;
    uint32_t *indices;
    int vertex_count, count;
} Triangles;

static bool make_room(Triangles *all, const amble_model *model, amble_error *error) {
    size_t vertices = 0, triangles = 0;
    for (int i = 0; i < model->piece_count; i++) {
        amble_mesh_size size = model->meshes[model->pieces[i]->mesh]->size;
        vertices += (size_t)size.vertices;
        triangles += (size_t)size.indices / 3;
    }
    if (triangles == 0)
        return FAIL(error, AMBLE_NO_GROUND, "it has no triangles to stand on");
    if (triangles > AMBLE_MAX_GROUND_TRIANGLES)
        return FAIL(error, AMBLE_LIMIT, "its %zu triangles are too many; a level holds at most %d",
                    triangles, AMBLE_MAX_GROUND_TRIANGLES);
    all->vertices = g_try_new(amble_vec3, vertices);
    all->indices = g_try_new(uint32_t, 3 * triangles);
    return (all->vertices && all->indices) ||
           FAIL(error, AMBLE_OUT_OF_MEMORY, "no memory for its %zu triangles", triangles);
}

static void add_piece(Triangles *all, const amble_model *model, int index) {
    const amble_piece *piece = model->pieces[index];
    const amble_mesh *mesh = model->meshes[piece->mesh];
    for (int first = 0; first + 3 <= mesh->size.indices; first += 3, all->count++)
        for (int corner = 0; corner < 3; corner++)
            all->indices[3 * all->count + corner] =
                (uint32_t)all->vertex_count + mesh->indices[first + corner];
    for (int i = 0; i < mesh->size.vertices; i++)
        all->vertices[all->vertex_count++] =
            amble_matrix_apply(&piece->matrix, mesh->vertices[i].position);
}

static amble_ground *ground_of(const amble_model *model, amble_error *error) {
    Triangles all = {0};
    amble_ground *ground = NULL;
    if (make_room(&all, model, error)) {
        for (int i = 0; i < model->piece_count; i++)
            add_piece(&all, model, i);
        amble_mesh_ground_def def = amble_mesh_ground_defaults();
        def.vertices = all.vertices;
        def.indices = all.indices;
        def.vertex_count = all.vertex_count;
        def.triangle_count = all.count;
        ground = amble_mesh_ground_create(&def, error);
    }
    g_free(all.vertices);
    g_free(all.indices);
    return ground;
}

amble_ground *amb_read_level(const char *path, const amble_ground_file_def *def,
                             amble_model **model, amble_error *error) {
    Asset *asset = amb_read_asset(path, NULL, error);
    if (!asset)
        return NULL;
    if (def->scale != 0)
        asset->unit *= (float)def->scale;
    if (def->up == AMBLE_UP_Z)
        asset->up = (amble_vec3){0, 0, 1};
    amble_model *scenery = amb_freeze_asset(asset, error);
    amble_ground *ground = scenery ? ground_of(scenery, error) : NULL;
    if (ground && model)
        *model = scenery;
    else
        amble_model_destroy(scenery);
    return ground;
}
