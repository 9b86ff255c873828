#include "io/asset/loose.h"

#include "io/asset/handover.h"
#include "model/vectors.h"

#include <float.h>

/* Shares of the body's height. */
static const float OFF_THE_FLOOR = 0.02f, TOUCHING = 0.05f;

typedef struct Bounds {
    amble_vec3 low, high;
} Bounds;

static const Bounds NO_BOUNDS = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static bool *mark_bones(const Asset *asset) {
    bool *is_bone = NEW_ITEMS(bool, asset->nodes->len);
    for (guint i = 0; i < asset->skins->len; i++) {
        const amble_skin *skin = asset->skins->pdata[i];
        for (int k = 0; k < skin->count; k++)
            is_bone[skin->joints[k]] = true;
    }
    return is_bone;
}

static bool has_piece(const Asset *asset, const bool *is_loose, bool loose) {
    for (guint i = 0; i < asset->pieces->len; i++)
        if (is_loose_piece(asset->pieces->pdata[i], is_loose) == loose)
            return true;
    return false;
}

bool *amb_mark_loose_nodes(const Asset *asset) {
    if (asset->skins->len == 0)
        return NULL;
    int count = (int)asset->nodes->len;
    g_autofree bool *is_bone = mark_bones(asset), *is_loose = NEW_ITEMS(bool, count);
    for (int node = 0; node < count; node++) {
        int above = node;
        while (above >= 0 && !is_bone[above])
            above = asset_node(asset, above)->parent;
        is_loose[node] = above < 0;
    }
    for (int node = 0; node < count; node++)
        for (int above = node; is_bone[node] && above >= 0;
             above = asset_node(asset, above)->parent)
            is_loose[above] = false;
    /* With nothing else to be seen, they are the body. */
    return has_piece(asset, is_loose, true) && has_piece(asset, is_loose, false)
               ? g_steal_pointer(&is_loose)
               : NULL;
}

static void take_in(Bounds *bounds, amble_vec3 at) {
    amble_vec3 low = bounds->low, high = bounds->high;
    *bounds = (Bounds){{MIN(low.x, at.x), MIN(low.y, at.y), MIN(low.z, at.z)},
                       {MAX(high.x, at.x), MAX(high.y, at.y), MAX(high.z, at.z)}};
}

/* Gives the bounds of the body, and those of what is loose on each node. */
static Bounds measure(const Asset *asset, const bool *is_loose, const amble_matrix *to_body,
                      Bounds *of_nodes) {
    g_autofree amble_matrix *pose = amb_asset_pose(asset);
    for (guint node = 0; node < asset->nodes->len; node++) {
        pose[node] = amble_matrix_multiply(to_body, &pose[node]);
        of_nodes[node] = NO_BOUNDS;
    }
    Bounds body = NO_BOUNDS;
    for (guint i = 0; i < asset->pieces->len; i++) {
        const amble_piece *piece = asset->pieces->pdata[i];
        const amble_mesh *mesh = asset->meshes->pdata[piece->mesh];
        Bounds *bounds = is_loose_piece(piece, is_loose) ? &of_nodes[piece->joint] : &body;
        g_autofree amble_matrix *matrices = amb_piece_matrices(piece, pose);
        for (int v = 0; v < mesh->size.vertices; v++) {
            amble_matrix matrix =
                piece->skin ? amb_blend_matrices(matrices, &mesh->influences[v]) : matrices[0];
            take_in(bounds, amble_matrix_apply(&matrix, mesh->vertices[v].position));
        }
    }
    return body;
}

static float diagonal_of(Bounds bounds) {
    amble_vec3 low = bounds.low, high = bounds.high;
    return vec3_length((amble_vec3){high.x - low.x, high.y - low.y, high.z - low.z});
}

/* Whether `a` starts no more than `gap` beyond the end of `b`, along every axis. */
static bool starts_within(Bounds a, Bounds b, float gap) {
    return a.low.x <= b.high.x + gap && a.low.y <= b.high.y + gap && a.low.z <= b.high.z + gap;
}

static bool is_worn(Bounds thing, Bounds body) {
    float height = body.high.y - body.low.y, gap = TOUCHING * height;
    return thing.low.y > body.low.y + OFF_THE_FLOOR * height &&
           diagonal_of(thing) < diagonal_of(body) && starts_within(thing, body, gap) &&
           starts_within(body, thing, gap);
}

bool amb_drop_strays(Asset *asset, const bool *is_loose, const amble_matrix *to_body) {
    g_autofree Bounds *of_nodes = NEW_ITEMS(Bounds, asset->nodes->len);
    Bounds body = measure(asset, is_loose, to_body, of_nodes);
    guint before = asset->pieces->len, kept = 0;
    void **pieces = asset->pieces->pdata;
    for (guint i = 0; i < before; i++) {
        amble_piece *piece = g_steal_pointer(&pieces[i]);
        if (!is_loose_piece(piece, is_loose) || is_worn(of_nodes[piece->joint], body)) {
            pieces[kept++] = piece;
            continue;
        }
        AssetNode *node = asset_node(asset, piece->joint);
        const amble_mesh *mesh = asset->meshes->pdata[piece->mesh];
        node->is_stray = true;
        amb_asset_warn(asset,
                       "the mesh \"%s\" is left out: no bone moves it, and the body does not wear "
                       "it; parent it to a bone to keep it",
                       node->name && *node->name ? node->name : mesh->name);
        g_free(piece);
    }
    g_ptr_array_set_size(asset->pieces, (int)kept);
    return kept < before;
}
