/* Reads a glTF file's scene into an asset: its nodes, its skins and what they show. */
#include "io/asset/picture.h"
#include "io/gltf/reader.h"
#include "io/json_line.h"

#include <math.h>

/* ---- Nodes ----------------------------------------------------------------------------------- */

static bool find_parents(const Source *source, int *parents, amble_error *error) {
    int count = source_count(source, "nodes");
    for (int node = 0; node < count; node++)
        parents[node] = -1;
    for (int node = 0; node < count; node++) {
        const json_t *children = json_object_get(source_item(source, "nodes", node), "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            int child = (int)number_at(children, i, 0);
            if (parents[child] >= 0)
                return FAIL(error, AMBLE_INVALID, "nodes[%d]: it has two parents, %d and %d", child,
                            parents[child], node);
            parents[child] = node;
        }
    }
    return true;
}

static bool find_roots(const int *parents, int count, int *roots, amble_error *error) {
    for (int node = 0; node < count; node++)
        roots[node] = parents[node] < 0 ? node : -1;
    for (int node = 0; node < count; node++) {
        int known = node;
        for (int steps = 0; roots[known] < 0; steps++, known = parents[known])
            if (steps > count)
                return FAIL(error, AMBLE_INVALID, "nodes[%d]: it is its own ancestor", known);
        for (int below = node; below != known; below = parents[below])
            roots[below] = roots[known];
    }
    return true;
}

static void keep_trees(const json_t *nodes, const int *roots, bool *is_kept) {
    for (size_t i = 0; i < json_array_size(nodes); i++)
        is_kept[roots[(int)number_at(nodes, i, 0)]] = true;
}

/* The trees of the default scene, and those that hold the joints of any skin. */
static void choose_bones(Source *source, const int *roots) {
    int count = source_count(source, "nodes"), bones = 0;
    const json_t *scene = source_item(source, "scenes", MAX(index_in(source->json, "scene"), 0));
    g_autofree bool *is_kept = NEW_ITEMS(bool, count);
    keep_trees(json_object_get(scene, "nodes"), roots, is_kept);
    for (int i = 0; i < source_count(source, "skins"); i++)
        keep_trees(json_object_get(source_item(source, "skins", i), "joints"), roots, is_kept);
    source->bone_of = NEW_ITEMS(int, count);
    for (int node = 0; node < count; node++)
        source->bone_of[node] = !scene || is_kept[roots[node]] ? bones++ : -1;
}

static amble_vec3 vector_in(const json_t *node, const char *name, double otherwise) {
    const json_t *list = json_object_get(node, name);
    return (amble_vec3){(float)number_at(list, 0, otherwise), (float)number_at(list, 1, otherwise),
                        (float)number_at(list, 2, otherwise)};
}

static amble_quaternion rotation_in(const json_t *node) {
    const json_t *list = json_object_get(node, "rotation");
    double x = number_at(list, 0, 0), y = number_at(list, 1, 0), z = number_at(list, 2, 0);
    double w = number_at(list, 3, 1), size = sqrt(x * x + y * y + z * z + w * w);
    if (size == 0)
        return (amble_quaternion){.w = 1};
    return (amble_quaternion){(float)(x / size), (float)(y / size), (float)(z / size),
                              (float)(w / size)};
}

static amble_transform transform_of(const json_t *node) {
    const json_t *columns = json_object_get(node, "matrix");
    if (!columns)
        return (amble_transform){vector_in(node, "translation", 0), rotation_in(node),
                                 vector_in(node, "scale", 1)};
    amble_matrix matrix;
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 4; column++)
            matrix.m[row][column] = (float)number_at(columns, 4 * column + row, 0);
    return amble_transform_from_matrix(&matrix);
}

static bool is_baked_scenery(const json_t *node) {
    const char *name = text_in(node, "name");
    return name && (g_str_equal(name, "ground") || g_str_has_prefix(name, "platform_"));
}

/* In a bake, the ground and the platforms hang beside the walker. This cuts them loose, so that
 * they are no part of the scene. */
static bool single_out_walker(const Source *source, int *parents, amble_error *error) {
    const json_t *walkers =
        json_object_get(json_object_get(source_list(source, "extras"), "amble"), "walkers");
    if (json_array_size(walkers) > 1)
        return FAIL(error, AMBLE_INVALID,
                    "it is a bake of %zu walkers; to have a body, bake one alone with --walker",
                    json_array_size(walkers));
    int count = source_count(source, "nodes");
    int walker = index_in(json_array_get(walkers, 0), "root");
    for (int node = 0; walker >= 0 && walker < count && node < count; node++)
        if (node != walker && parents[node] == parents[walker] &&
            is_baked_scenery(source_item(source, "nodes", node)))
            parents[node] = -1;
    return true;
}

static bool read_nodes(Reader *reader, bool as_body, amble_error *error) {
    Source *source = reader->source;
    int count = source_count(source, "nodes");
    if (!amb_check_tally((Tally){.nodes = count}, error))
        return FAIL_AT(error, "nodes");
    g_autofree int *parents = NEW_ITEMS(int, count);
    g_autofree int *roots = NEW_ITEMS(int, count);
    if (!find_parents(source, parents, error) ||
        (as_body && !single_out_walker(source, parents, error)) ||
        !find_roots(parents, count, roots, error))
        return false;
    choose_bones(source, roots);
    for (int i = 0; i < count; i++) {
        const json_t *node = source_item(source, "nodes", i);
        if (source->bone_of[i] >= 0)
            amb_asset_add_node(reader->asset, text_in(node, "name"),
                               parents[i] < 0 ? -1 : source->bone_of[parents[i]],
                               transform_of(node));
    }
    return true;
}

/* ---- Skins ----------------------------------------------------------------------------------- */

static bool read_skin(Reader *reader, const json_t *json, amble_error *error) {
    const json_t *joints = json_object_get(json, "joints");
    int count = (int)json_array_size(joints), accessor = index_in(json, "inverseBindMatrices");
    if (count < 1 || count > AMBLE_MAX_BONES)
        return FAIL(error, AMBLE_LIMIT, "it must have from 1 to %d joints", AMBLE_MAX_BONES);
    Pick first = {.count = (int)fmin(count, accessor_count(reader->source, accessor))};
    g_autoptr(Elements) binds =
        accessor < 0 ? NULL
                     : amb_unpack_some(reader->source, accessor, GLTF_MATRIX_WIDTH, first, error);
    if (accessor >= 0 && !binds)
        return false;
    if (binds && binds->count < count)
        return FAIL(error, AMBLE_INVALID, "it has %d inverse bind matrices for %d joints",
                    binds->count, count);
    amble_skin *skin = amb_skin_create(count);
    g_ptr_array_add(reader->asset->skins, skin);
    for (int i = 0; i < count; i++) {
        skin->joints[i] = reader->source->bone_of[(int)number_at(joints, (size_t)i, 0)];
        skin->matrices[i] = amble_matrix_identity();
        for (int k = 0; binds && k < GLTF_MATRIX_WIDTH; k++) {
            double value = binds->values[i * GLTF_MATRIX_WIDTH + k];
            if (!isfinite(value))
                return FAIL(error, AMBLE_INVALID, "inverse bind matrix %d is not all numbers", i);
            if (k % 4 < 3)
                skin->matrices[i].m[k % 4][k / 4] = (float)value;
        }
    }
    return true;
}

static bool check_entries(const amble_mesh *mesh, const amble_skin *skin, amble_error *error) {
    for (int i = 0; i < mesh->size.vertices; i++)
        for (int k = 0; k < 4; k++)
            if (mesh->influences[i].bones[k] >= skin->count)
                return FAIL(error, AMBLE_INVALID, "a vertex names joint %d, and its skin has %d",
                            mesh->influences[i].bones[k], skin->count);
    return true;
}

/* ---- Pieces ---------------------------------------------------------------------------------- */

/* Gives the asset's mesh, or -1. `shared` leads from a primitive to that, unless a node morphs it
 * in a way of its own. */
static bool find_mesh(Reader *reader, GHashTable *shared, const json_t *node, json_t *primitive,
                      int *index, amble_error *error) {
    const json_t *group = source_item(reader->source, "meshes", index_in(node, "mesh"));
    const json_t *own_weights = json_object_get(node, "weights");
    const int *known = own_weights ? NULL : g_hash_table_lookup(shared, primitive);
    if (known) {
        *index = *known;
        return true;
    }
    amble_mesh *mesh;
    if (!amb_read_primitive(reader, primitive,
                            own_weights ? own_weights : json_object_get(group, "weights"), &mesh,
                            error))
        return false;
    *index = mesh ? (int)reader->asset->meshes->len : -1;
    if (mesh) {
        mesh->name = g_strdup(text_in(group, "name") ? text_in(group, "name") : "mesh");
        g_ptr_array_add(reader->asset->meshes, mesh);
    }
    if (!own_weights)
        g_hash_table_insert(shared, primitive, g_memdup2(index, sizeof *index));
    return true;
}

static bool add_piece(Reader *reader, GHashTable *shared, int node, json_t *primitive,
                      amble_error *error) {
    Asset *asset = reader->asset;
    const json_t *json = source_item(reader->source, "nodes", node);
    amble_piece piece = {.joint = reader->source->bone_of[node], .matrix = amble_matrix_identity()};
    if (!find_mesh(reader, shared, json, primitive, &piece.mesh, error))
        return false;
    if (piece.mesh < 0)
        return true;
    const amble_mesh *mesh = asset->meshes->pdata[piece.mesh];
    if (mesh->influences && index_in(json, "skin") >= 0)
        piece.skin = asset->skins->pdata[index_in(json, "skin")];
    if (piece.skin && !check_entries(mesh, piece.skin, error))
        return false;
    amb_paint_piece(
        reader, source_item(reader->source, "materials", index_in(primitive, "material")), &piece);
    if (!mesh->uvs)
        piece.texture = NULL;
    g_ptr_array_add(asset->pieces, g_memdup2(&piece, sizeof piece));
    return true;
}

static bool read_pieces(Reader *reader, amble_error *error) {
    const Source *source = reader->source;
    g_autoptr(GHashTable) shared = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (int node = 0; node < source_count(source, "nodes"); node++) {
        const json_t *json = source_item(source, "nodes", node);
        int mesh = source->bone_of[node] < 0 ? -1 : index_in(json, "mesh");
        const json_t *primitives =
            json_object_get(source_item(source, "meshes", mesh), "primitives");
        for (size_t i = 0; i < json_array_size(primitives); i++)
            if (!add_piece(reader, shared, node, json_array_get(primitives, i), error))
                return FAIL_AT(error, "meshes[%d].primitives[%zu]", mesh, i);
        if (mesh >= 0 && extension_of(json, "EXT_mesh_gpu_instancing"))
            amb_asset_warn(reader->asset,
                           "meshes with EXT_mesh_gpu_instancing are shown once each");
    }
    return true;
}

static Asset *read_file(const char *path, bool as_body, amble_error *error) {
    Source *source = amb_source_open(path, error);
    if (!source)
        return NULL;
    g_autoptr(Asset) asset = amb_asset_create(path);
    asset->document = source;
    asset->release_document = amb_source_destroy;
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func(amb_picture_destroy);
    g_autoptr(GHashTable) textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {.source = source, .asset = asset, .pictures = pictures, .textures = textures};
    if (!read_nodes(&reader, as_body, error) || !amb_survey_meshes(source, error))
        return NULL;
    for (int i = 0; i < source_count(source, "skins"); i++) {
        if (!read_skin(&reader, source_item(source, "skins", i), error)) {
            add_place(error, "skins[%d]", i);
            return NULL;
        }
    }
    amb_read_images(&reader);
    return read_pieces(&reader, error) ? g_steal_pointer(&asset) : NULL;
}

Asset *amb_read_gltf(const char *path, bool as_body, amble_error *error) {
    Asset *asset = read_file(path, as_body, error);
    if (!asset)
        amb_add_json_line(error, path);
    return asset;
}
