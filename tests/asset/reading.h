/* Reads files into assets, and looks at what came. */
#ifndef AMBLE_TESTS_ASSET_READING_H
#define AMBLE_TESTS_ASSET_READING_H

#include "io/asset/asset.h"
#include "io/scratch.h"

#include <math.h>

static inline Asset *read_asset(const char *path) {
    Asset *asset = amb_read_asset(path, NULL, &error);
    if (!asset)
        fail_msg("%s: %s", path, error.message);
    return asset;
}

static inline void assert_unreadable(const char *path, const char *mention) {
    assert_null(amble_read_model(path, NULL, &error));
    if (!strstr(error.message, mention) || !g_str_has_prefix(error.message, path))
        fail_msg("\"%s\" should name %s and say \"%s\"", error.message, path, mention);
}

static inline const amble_piece *piece_of(const Asset *asset, guint index) {
    assert_in_range(index, 0, asset->pieces->len - 1);
    return asset->pieces->pdata[index];
}

static inline const amble_mesh *mesh_of(const Asset *asset, guint piece) {
    return asset->meshes->pdata[piece_of(asset, piece)->mesh];
}

static inline amble_vertex corner_of(const amble_mesh *mesh, int corner) {
    return mesh->vertices[mesh->indices[corner]];
}

static inline void assert_vector(amble_vec3 v, float x, float y, float z) {
    if (!(fabsf(v.x - x) + fabsf(v.y - y) + fabsf(v.z - z) < 1e-4f))
        fail_msg("(%g, %g, %g) is not (%g, %g, %g)", v.x, v.y, v.z, x, y, z);
}

/* Where a corner of the first piece lies, once the asset is scenery. It takes the asset over. */
static inline amble_vec3 frozen_corner(Asset *asset, int corner) {
    amble_model *model = amb_freeze_asset(asset, NULL);
    assert_non_null(model);
    const amble_piece *piece = model->pieces[0];
    amble_matrix origin = amble_matrix_identity();
    amble_vec3 at =
        amble_piece_vertex(model, piece, (int)model->meshes[piece->mesh]->indices[corner], &origin);
    amble_model_destroy(model);
    return at;
}

/* A red pixel beside a blue one. */
static inline void put_picture(const char *path) {
    uint8_t pixels[] = {255, 0, 0, 0, 0, 255};
    amble_image image = {.width = 2, .height = 1, .pixels = pixels};
    assert_true(amble_write_image(&image, path, NULL));
}

static inline void assert_shows_picture(const amble_piece *piece) {
    static const uint8_t PIXELS[] = {255, 0, 0, 255, 0, 0, 255, 255};
    assert_non_null(piece->texture);
    assert_int_equal(piece->texture->width, 2);
    assert_memory_equal(piece->texture->pixels, PIXELS, sizeof PIXELS);
}

#endif
