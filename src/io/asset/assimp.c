/* From Assimp's scene to an asset: its units and its nodes. */
#include "io/asset/assimp.h"

#include "io/asset/picture.h"
#include "model/vectors.h"

#include <math.h>

static const double CENTIMETRE = 0.01;

bool amb_import_matrix(const struct aiMatrix4x4 *from, amble_matrix *to) {
    *to = (amble_matrix){{{from->a1, from->a2, from->a3, from->a4},
                          {from->b1, from->b2, from->b3, from->b4},
                          {from->c1, from->c2, from->c3, from->c4}}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            if (!isfinite(to->m[row][column]))
                return false;
    return true;
}

/* ---- Units and axes -------------------------------------------------------------------------- */

static double setting_of(Imported *scene, const char *name, double otherwise) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (!entry->mData || !g_str_equal(settings->mKeys[i].data, name))
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return otherwise;
}

/* FBX states them in its settings, and Assimp puts COLLADA's into the root's transform. */
static bool read_space(Import *import, amble_error *error) {
    Asset *asset = import->asset;
    const struct aiMatrix4x4 *root = &import->scene->mRootNode->mTransformation;
    amble_vec3 up = {root->b1, root->b2, root->b3};
    asset->unit = vec3_length(up);
    if (amb_has_extension(asset->path, ".fbx")) {
        double axis = setting_of(import->scene, "UpAxis", 1);
        float sign = setting_of(import->scene, "UpAxisSign", 1) < 0 ? -1 : 1;
        up = (amble_vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
        asset->unit = (float)(CENTIMETRE * setting_of(import->scene, "UnitScaleFactor", 1));
    } else {
        up = (amble_vec3){up.x / asset->unit, up.y / asset->unit, up.z / asset->unit};
    }
    if (!(asset->unit > 0 && isfinite(asset->unit)))
        return FAIL(error, AMBLE_INVALID, "its unit is %g metres long", asset->unit);
    /* Y is also what a file says when its exporter did not know. */
    asset->up = up.y > 0 ? (amble_vec3){0} : up;
    return true;
}

/* ---- Nodes ----------------------------------------------------------------------------------- */

int amb_import_find_node(const Import *import, const struct aiString *name) {
    const int *index = g_hash_table_lookup(import->named, name->data);
    return index ? *index : -1;
}

/* A bone often shares its name with a mesh, and only bones are looked up. */
static void name_node(Import *import, struct aiNode *node, int index) {
    int rival = amb_import_find_node(import, &node->mName);
    if (rival < 0 || ((const struct aiNode *)import->nodes->pdata[rival])->mNumMeshes > 0)
        g_hash_table_insert(import->named, node->mName.data, g_memdup2(&index, sizeof index));
}

typedef struct Waiting {
    struct aiNode *node;
    int parent;
} Waiting;

static bool read_nodes(Import *import, amble_error *error) {
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Waiting));
    g_array_append_vals(stack, &(Waiting){import->scene->mRootNode, -1}, 1);
    while (stack->len > 0) {
        Waiting next = g_array_index(stack, Waiting, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        amble_matrix matrix = amble_matrix_identity();
        if (next.parent >= 0 && !amb_import_matrix(&next.node->mTransformation, &matrix))
            return FAIL(error, AMBLE_INVALID, "node \"%s\": its transform is not all numbers",
                        next.node->mName.data);
        int index = amb_asset_add_node(import->asset,
                                       next.node->mName.length ? next.node->mName.data : NULL,
                                       next.parent, amble_transform_from_matrix(&matrix));
        g_ptr_array_add(import->nodes, next.node);
        name_node(import, next.node, index);
        for (unsigned i = next.node->mNumChildren; i-- > 0;)
            g_array_append_vals(stack, &(Waiting){next.node->mChildren[i], index}, 1);
    }
    return true;
}

Asset *amb_read_with_assimp(const char *path, amble_error *error) {
    g_autoptr(Asset) asset = amb_asset_create(path);
    g_autoptr(Imported) scene = amb_import_file(asset, error);
    if (!scene)
        return NULL;
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) pictures =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, amb_picture_destroy);
    g_autoptr(GHashTable) textures = g_hash_table_new(NULL, NULL);
    Import import = {scene, asset, nodes, named, pictures, textures, .texels = 0};
    if (!read_space(&import, error) || !read_nodes(&import, error))
        return NULL;
    g_autofree amble_matrix *pose = amb_asset_pose(asset);
    import.pose = pose;
    if (!amb_import_meshes(&import, error))
        return NULL;
    amb_import_clips(&import);
    return g_steal_pointer(&asset);
}
