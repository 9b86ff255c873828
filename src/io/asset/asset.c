#include "io/asset/asset.h"
#include "model/vectors.h"

#include <math.h>

static const guint MAX_WARNINGS = 100;

static void clear_node(void *node) {
    g_free(((AssetNode *)node)->name);
}

static void clear_morph(void *morph) {
    g_free(((AssetMorph *)morph)->name);
    g_free(((AssetMorph *)morph)->offsets);
}

static void clear_track(void *track) {
    g_free(((AssetTrack *)track)->times);
    g_free(((AssetTrack *)track)->values);
}

static void free_details(void *data) {
    AssetDetails *details = data;
    g_free(details->material);
    g_bytes_unref(details->normal_map);
    g_bytes_unref(details->glow_map);
    g_array_unref(details->morphs);
    g_free(details);
}

Asset *amb_asset_create(const char *path) {
    Asset *asset = g_new(Asset, 1);
    *asset = (Asset){.path = g_strdup(path),
                     .unit = 1,
                     .nodes = g_array_new(FALSE, TRUE, sizeof(AssetNode)),
                     .mechanics = g_array_new(FALSE, TRUE, sizeof(amble_mechanics)),
                     .joint_names = g_ptr_array_new_with_free_func(g_free),
                     .meshes = g_ptr_array_new_with_free_func(amb_mesh_destroy),
                     .pieces = g_ptr_array_new_with_free_func(g_free),
                     .skins = g_ptr_array_new_with_free_func(amb_skin_destroy),
                     .textures = g_ptr_array_new_with_free_func(amb_texture_destroy),
                     .warnings = g_ptr_array_new_with_free_func(g_free),
                     .pictures = g_hash_table_new_full(NULL, NULL, NULL, amb_release_bytes),
                     .details = g_hash_table_new_full(NULL, NULL, NULL, free_details),
                     .clip_names = g_ptr_array_new_with_free_func(g_free),
                     .tracks = g_array_new(FALSE, TRUE, sizeof(AssetTrack))};
    g_array_set_clear_func(asset->tracks, clear_track);
    g_array_set_clear_func(asset->nodes, clear_node);
    return asset;
}

void amb_asset_destroy(Asset *asset) {
    if (!asset)
        return;
    if (asset->release_document)
        asset->release_document(asset->document);
    json_decref(asset->overrides);
    g_free(asset->path);
    g_clear_pointer(&asset->inputs, g_hash_table_unref);
    g_array_unref(asset->nodes);
    g_array_unref(asset->mechanics);
    g_ptr_array_unref(asset->joint_names);
    g_ptr_array_unref(asset->meshes);
    g_ptr_array_unref(asset->pieces);
    g_ptr_array_unref(asset->skins);
    g_ptr_array_unref(asset->textures);
    g_ptr_array_unref(asset->warnings);
    g_hash_table_unref(asset->pictures);
    g_hash_table_unref(asset->details);
    g_ptr_array_unref(asset->clip_names);
    g_array_unref(asset->tracks);
    g_free(asset);
}

int amb_asset_add_node(Asset *asset, const char *name, int parent, amble_transform transform) {
    AssetNode node = {name ? g_utf8_make_valid(name, -1) : NULL, parent, transform, false};
    g_array_append_val(asset->nodes, node);
    return (int)asset->nodes->len - 1;
}

AssetDetails *amb_asset_add_details(Asset *asset, const amble_mesh *mesh) {
    AssetDetails *details = g_new(AssetDetails, 1);
    *details = (AssetDetails){.opacity = 1, .morphs = g_array_new(FALSE, TRUE, sizeof(AssetMorph))};
    g_array_set_clear_func(details->morphs, clear_morph);
    g_hash_table_insert(asset->details, (void *)mesh, details);
    return details;
}

void amb_asset_warn(Asset *asset, const char *format, ...) {
    if (asset->warnings->len == MAX_WARNINGS)
        g_ptr_array_add(asset->warnings, g_strdup("further warnings are left out"));
    if (asset->warnings->len > MAX_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    amble_error printable;
    set_message(&printable, text);
    if (!g_ptr_array_find_with_equal_func(asset->warnings, printable.message, g_str_equal, NULL))
        g_ptr_array_add(asset->warnings, g_strdup(printable.message));
}

amble_matrix *amb_asset_pose(const Asset *asset) {
    int count = (int)asset->nodes->len;
    amble_matrix *pose = NEW_ITEMS(amble_matrix, count);
    g_autofree bool *seen = NEW_ITEMS(bool, count);
    g_autofree int *waiting = NEW_ITEMS(int, count);
    for (int first = 0; first < count; first++) {
        /* A parent may come after its child, so climb to what is known and come back down. */
        int depth = 0;
        for (int node = first; node >= 0 && !seen[node]; node = asset_node(asset, node)->parent) {
            seen[node] = true;
            waiting[depth++] = node;
        }
        while (depth-- > 0) {
            const AssetNode *node = asset_node(asset, waiting[depth]);
            amble_matrix local = amble_matrix_from_transform(&node->transform);
            pose[waiting[depth]] =
                node->parent < 0 ? local : amble_matrix_multiply(&pose[node->parent], &local);
        }
    }
    return pose;
}

bool amb_tally_asset(const Asset *asset, Tally *tally, amble_error *error) {
    *tally = (Tally){0};
    for (guint i = 0; i < asset->pieces->len; i++) {
        const amble_piece *piece = asset->pieces->pdata[i];
        const amble_mesh *mesh = asset->meshes->pdata[piece->mesh];
        Tally use = {.pieces = 1,
                     .vertices = mesh->size.vertices,
                     .triangles = mesh->size.indices / 3.0,
                     .bones = piece->skin ? piece->skin->count : 0};
        if (!amb_tally(tally, use, error))
            return false;
    }
    return true;
}

amble_matrix amb_asset_upright(const Asset *asset) {
    amble_vec3 up = asset->up;
    float size = vec3_length(up), unit = asset->unit;
    if (size == 0)
        return (amble_matrix){{{unit, 0, 0, 0}, {0, unit, 0, 0}, {0, 0, unit, 0}}};
    float x = up.x / size, y = up.y / size, z = up.z / size;
    if (y <= -1)
        return (amble_matrix){{{unit, 0, 0, 0}, {0, -unit, 0, 0}, {0, 0, -unit, 0}}};
    /* The shortest turn from up to Y, which is exact for an axis. */
    float k = 1 / (1 + y);
    return (amble_matrix){{{unit * (1 - k * x * x), -unit * x, -unit * k * x * z, 0},
                           {unit * x, unit * y, unit * z, 0},
                           {-unit * k * x * z, -unit * z, unit * (1 - k * z * z), 0}}};
}
