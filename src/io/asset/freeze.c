/* Makes an asset into scenery, which stays as it lies at rest. */
#include "io/asset/handover.h"
#include "io/asset/surface.h"

#include <math.h>

static amble_rig *rig_of_one_joint(const Asset *asset, amble_error *error) {
    g_autofree char *name = amb_asset_name(asset);
    amble_builder *builder = amble_builder_create(name, NULL);
    amble_add_ball(builder, "scenery", AMBLE_ROLE_NONE, (amble_vec3){0}, (amble_vec3){0});
    return amble_builder_finish(builder, error);
}

/* A normal goes by the inverse transpose, to stay square to its face. */
static amble_vec3 turned_normal(const amble_matrix *matrix, amble_vec3 n) {
    amble_matrix inverse = amble_matrix_inverse(matrix);
    float turned[3];
    for (int i = 0; i < 3; i++)
        turned[i] = inverse.m[0][i] * n.x + inverse.m[1][i] * n.y + inverse.m[2][i] * n.z;
    float size = hypotf(hypotf(turned[0], turned[1]), turned[2]);
    return size > 0 ? (amble_vec3){turned[0] / size, turned[1] / size, turned[2] / size} : n;
}

/* A copy of a skinned mesh, as its skin holds it. */
static amble_mesh *posed_mesh(const amble_mesh *mesh, const amble_matrix *matrices) {
    size_t count = (size_t)mesh->size.vertices;
    amble_mesh *copy = g_new(amble_mesh, 1);
    *copy = (amble_mesh){
        .name = g_strdup(mesh->name),
        .size = mesh->size,
        .vertices = g_new(amble_vertex, count),
        .indices = g_memdup2(mesh->indices, (size_t)mesh->size.indices * sizeof *mesh->indices),
        .uvs = g_memdup2(mesh->uvs, count * sizeof *mesh->uvs),
        .colors = g_memdup2(mesh->colors, count * sizeof *mesh->colors)};
    for (size_t i = 0; i < count; i++) {
        amble_matrix matrix = amb_blend_matrices(matrices, &mesh->influences[i]);
        copy->vertices[i] = (amble_vertex){amble_matrix_apply(&matrix, mesh->vertices[i].position),
                                           turned_normal(&matrix, mesh->vertices[i].normal)};
    }
    return copy;
}

static bool check_scenery(const Asset *asset, amble_error *error) {
    Tally shown;
    if (!amb_tally_asset(asset, &shown, error))
        return false;
    if (shown.vertices == 0)
        return FAIL(error, AMBLE_INVALID, "it has no triangles");
    double copied = shown.bones > 0 ? mesh_bytes(shown.vertices, shown.triangles) : 0;
    return amb_check_room(copied + shown.pieces * 2 * sizeof(amble_piece), error);
}

amble_model *amb_freeze_asset(Asset *asset, amble_error *error) {
    amble_rig *rig = check_scenery(asset, error) ? rig_of_one_joint(asset, error) : NULL;
    if (!rig) {
        amb_asset_destroy(asset);
        return NULL;
    }
    asset->is_frozen = true;
    amble_model *model = amb_hand_over(asset, rig);
    amble_matrix upright = amb_asset_upright(asset);
    g_autofree amble_matrix *pose = amb_asset_pose(asset);
    model->meshes = g_renew(amble_mesh *, model->meshes, model->mesh_count + model->piece_count);
    for (int i = 0; i < model->piece_count; i++) {
        amble_piece *piece = model->pieces[i];
        g_autofree amble_matrix *matrices = amb_piece_matrices(piece, pose);
        piece->matrix = piece->skin ? upright : amble_matrix_multiply(&upright, matrices);
        if (piece->skin) {
            model->meshes[model->mesh_count] = posed_mesh(model->meshes[piece->mesh], matrices);
            piece->mesh = model->mesh_count++;
        }
        piece->skin = NULL;
        piece->joint = 0;
    }
    return model;
}
