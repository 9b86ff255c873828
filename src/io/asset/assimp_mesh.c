/* Assimp's meshes, with their skins and morph targets. Assimp splits a mesh by material, and the
 * parts on one node share a skin again here. */
#include "io/asset/assimp.h"
#include "io/asset/surface.h"
#include "model/vectors.h"

static const double CLEARLY_NEARER = 0.5;

typedef struct Entry {
    int node;
    amble_matrix matrix;
} Entry;

typedef struct Mesher {
    Import *import;
    amble_piece *
        *unskinned; /* for each of Assimp's meshes: its first use without a skin, or NULL */
    int node;
    GArray *entries; /* of Entry: the node's skin so far; NULL if it has none */
    int *entry_of;   /* for each node: its place among those, if the entry there agrees */
} Mesher;

static amble_vec3 vector_of(struct aiVector3D v) {
    return (amble_vec3){v.x, v.y, v.z};
}

static void copy_geometry(const struct aiMesh *from, amble_mesh *mesh) {
    int count = mesh->size.vertices = (int)from->mNumVertices;
    mesh->name = g_utf8_make_valid(from->mName.length ? from->mName.data : "mesh", -1);
    mesh->vertices = g_new0(amble_vertex, count);
    mesh->colors = from->mColors[0] ? g_new(amble_color, count) : NULL;
    for (int i = 0; i < count; i++) {
        mesh->vertices[i].position = vector_of(from->mVertices[i]);
        if (from->mNormals)
            mesh->vertices[i].normal = vector_of(from->mNormals[i]);
        if (from->mColors[0]) {
            struct aiColor4D c = from->mColors[0][i];
            mesh->colors[i] = (amble_color){share_of(c.r), share_of(c.g), share_of(c.b)};
        }
    }
    mesh->indices = g_new(uint32_t, (size_t)from->mNumFaces * 3);
    for (unsigned face = 0; face < from->mNumFaces; face++)
        for (int k = 0; k < 3 && from->mFaces[face].mNumIndices == 3; k++)
            mesh->indices[mesh->size.indices++] = from->mFaces[face].mIndices[k];
}

static bool has_triangles(const struct aiMesh *mesh) {
    for (unsigned face = 0; face < mesh->mNumFaces; face++)
        if (mesh->mFaces[face].mNumIndices == 3)
            return true;
    return false;
}

static amble_vec3 offset_between(struct aiVector3D from, struct aiVector3D to) {
    amble_vec3 offset = {to.x - from.x, to.y - from.y, to.z - from.z};
    return isfinite(offset.x + offset.y + offset.z) ? offset : (amble_vec3){0};
}

/* Assimp gives each shape whole. An FBX's weight is the one at which a shape is fully on, and not
 * the one that it rests at, so the mesh is left unmorphed. */
static void copy_morphs(const struct aiMesh *from, GArray *morphs) {
    for (unsigned m = 0; m < from->mNumAnimMeshes; m++) {
        const struct aiAnimMesh *shape = from->mAnimMeshes[m];
        if (!shape->mVertices || shape->mNumVertices != from->mNumVertices)
            continue;
        AssetMorph morph = {.name = g_utf8_make_valid(shape->mName.data, -1),
                            .offsets = g_new0(amble_vertex, from->mNumVertices)};
        for (unsigned i = 0; i < from->mNumVertices; i++) {
            morph.offsets[i].position = offset_between(from->mVertices[i], shape->mVertices[i]);
            if (from->mNormals && shape->mNormals)
                morph.offsets[i].normal = offset_between(from->mNormals[i], shape->mNormals[i]);
        }
        g_array_append_val(morphs, morph);
    }
}

/* A skin lists a node once, as glTF requires. */
static int entry_for(Mesher *mesher, Entry entry) {
    int *place = &mesher->entry_of[entry.node], count = (int)mesher->entries->len;
    if (*place >= count || g_array_index(mesher->entries, Entry, *place).node != entry.node) {
        *place = count;
        g_array_append_val(mesher->entries, entry);
    }
    return *place;
}

static bool add_bone(Mesher *mesher, const struct aiBone *bone, amble_mesh *mesh,
                     amble_error *error) {
    Entry entry = {.node = amb_import_find_node(mesher->import, &bone->mName)};
    if (entry.node < 0)
        return FAIL(error, AMBLE_INVALID, "the file has no such node; export the armature too");
    if (!amb_import_matrix(&bone->mOffsetMatrix, &entry.matrix))
        return FAIL(error, AMBLE_INVALID, "its bind matrix is not all numbers");
    int index = entry_for(mesher, entry);
    if (index >= AMBLE_MAX_BONES)
        return FAIL(error, AMBLE_LIMIT, "a skin may have up to %d bones", AMBLE_MAX_BONES);
    for (unsigned i = 0; bone->mWeights && i < bone->mNumWeights; i++) {
        struct aiVertexWeight weight = bone->mWeights[i];
        amb_add_influence(&mesh->influences[weight.mVertexId], index, weight.mWeight);
    }
    return true;
}

static bool copy_influences(Mesher *mesher, const struct aiMesh *from, amble_mesh *mesh,
                            amble_error *error) {
    mesh->influences = g_new0(amble_influence, mesh->size.vertices);
    for (unsigned i = 0; i < from->mNumBones; i++)
        if (!add_bone(mesher, from->mBones[i], mesh, error))
            return FAIL_AT(error, "bone \"%s\"", from->mBones[i]->mName.data);
    for (int i = 0; i < mesh->size.vertices; i++) {
        amble_influence *influence = &mesh->influences[i];
        /* What no bone moves stays with the mesh's own node. */
        if (influence->weights[0] == 0)
            amb_add_influence(influence,
                              entry_for(mesher, (Entry){mesher->node, amble_matrix_identity()}), 1);
        amb_balance_influence(influence);
    }
    return true;
}

static bool make_piece(Mesher *mesher, const struct aiMesh *from, amble_piece *piece,
                       amble_error *error) {
    Asset *asset = mesher->import->asset;
    double morphs = (double)from->mNumAnimMeshes * from->mNumVertices * sizeof(amble_vertex);
    if (!amb_check_room(2 * mesh_bytes(from->mNumVertices, from->mNumFaces) + morphs, error))
        return false;
    amble_mesh *mesh = g_new0(amble_mesh, 1);
    *piece = (amble_piece){.mesh = (int)asset->meshes->len, .matrix = amble_matrix_identity()};
    g_ptr_array_add(asset->meshes, mesh);
    AssetDetails *details = amb_asset_add_details(asset, mesh);
    amb_import_material(mesher->import, from, piece, details);
    copy_geometry(from, mesh);
    mesh->uvs = amb_import_uvs(mesher->import, from);
    copy_morphs(from, details->morphs);
    if ((mesher->entries && !copy_influences(mesher, from, mesh, error)) ||
        !amb_tidy_mesh(mesh, details->morphs, error))
        return false;
    /* Assimp gives each corner a vertex, which costs most where each is skinned every frame. */
    if (mesh->influences)
        amb_weld_mesh(mesh, details->morphs);
    return true;
}

static bool add_piece(Mesher *mesher, unsigned index, amble_error *error) {
    const struct aiMesh *from = mesher->import->scene->mMeshes[index];
    if (!has_triangles(from))
        return true;
    amble_piece *piece = g_new0(amble_piece, 1);
    g_ptr_array_add(mesher->import->asset->pieces, piece);
    if (!mesher->entries && mesher->unskinned[index])
        *piece = *mesher->unskinned[index];
    else if (!make_piece(mesher, from, piece, error))
        return FAIL_AT(error, "mesh \"%s\"", from->mName.data);
    if (!mesher->entries)
        mesher->unskinned[index] = piece;
    piece->joint = mesher->node;
    return true;
}

static void add_skin(Asset *asset, const GArray *entries, guint first_piece) {
    amble_skin *skin = amb_skin_create((int)entries->len);
    for (int i = 0; i < skin->count; i++) {
        skin->joints[i] = g_array_index(entries, Entry, i).node;
        skin->matrices[i] = g_array_index(entries, Entry, i).matrix;
    }
    g_ptr_array_add(asset->skins, skin);
    for (guint i = first_piece; i < asset->pieces->len; i++)
        ((amble_piece *)asset->pieces->pdata[i])->skin = skin;
}

/* How far the vertices lie from the bones that move them most, in those bones' own frames. */
static double spread_of(const Asset *asset, guint first_piece, const amble_matrix *before) {
    double sum = 0;
    for (guint p = first_piece; p < asset->pieces->len; p++) {
        const amble_piece *piece = asset->pieces->pdata[p];
        const amble_mesh *mesh = asset->meshes->pdata[piece->mesh];
        for (int i = 0; i < mesh->size.vertices; i++) {
            amble_vec3 at =
                amble_matrix_apply(&piece->skin->matrices[mesh->influences[i].bones[0]],
                                   amble_matrix_apply(before, mesh->vertices[i].position));
            sum += vec3_length(at);
        }
    }
    return sum;
}

/* Blender's COLLADA leaves the transforms above a mesh out of its bind matrices. They are put in
 * where that clearly brings the skin onto its bones. */
static void mend_binding(Asset *asset, const amble_matrix *pose, int node, guint first_piece) {
    amble_matrix local = amble_matrix_from_transform(&asset_node(asset, node)->transform);
    amble_matrix undone = amble_matrix_inverse(&local), none = amble_matrix_identity();
    amble_matrix above = amble_matrix_multiply(&undone, &pose[node]);
    if (!(spread_of(asset, first_piece, &above) <
          CLEARLY_NEARER * spread_of(asset, first_piece, &none)))
        return;
    amble_skin *skin = asset->skins->pdata[asset->skins->len - 1];
    for (int i = 0; i < skin->count; i++)
        skin->matrices[i] = amble_matrix_multiply(&skin->matrices[i], &above);
}

static bool add_pieces(Mesher *mesher, const struct aiNode *node, amble_error *error) {
    Imported *scene = mesher->import->scene;
    Asset *asset = mesher->import->asset;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    mesher->entries = NULL;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (scene->mMeshes[node->mMeshes[i]]->mNumBones > 0)
            mesher->entries = entries;
    guint first_piece = asset->pieces->len;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (!add_piece(mesher, node->mMeshes[i], error))
            return false;
    if (entries->len > 0)
        add_skin(asset, entries, first_piece);
    if (entries->len > 0 && amb_has_extension(asset->path, ".dae"))
        mend_binding(asset, mesher->import->pose, mesher->node, first_piece);
    return true;
}

bool amb_import_meshes(Import *import, amble_error *error) {
    g_autofree amble_piece **unskinned = NEW_ITEMS(amble_piece *, import->scene->mNumMeshes);
    g_autofree int *entry_of = NEW_ITEMS(int, import->nodes->len);
    Mesher mesher = {.import = import, .unskinned = unskinned, .entry_of = entry_of};
    for (; mesher.node < (int)import->nodes->len; mesher.node++) {
        const struct aiNode *node = import->nodes->pdata[mesher.node];
        if (!add_pieces(&mesher, node, error))
            return FAIL_AT(error, "node \"%s\"", node->mName.data);
    }
    return true;
}
