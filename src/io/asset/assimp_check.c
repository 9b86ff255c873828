/* Checks a scene that Assimp gave, so that the code that reads it can trust it: whatever is counted
 * is there, indices are in range, the nodes make a tree, and all of it is within the limits. */
#include "io/asset/assimp.h"

/* Splitting a face into triangles takes the square of its corners. */
static const unsigned MAX_CORNERS = 8192;

static bool are_there(const void *list, unsigned count) {
    const void *const *items = list;
    for (unsigned i = 0; i < count; i++)
        if (!items || !items[i])
            return false;
    return true;
}

static bool fail_for(const char *what, amble_error *error) {
    return FAIL(error, AMBLE_INVALID, "it counts %s that are not there", what);
}

static bool check_faces(const struct aiMesh *mesh, Tally *size, amble_error *error) {
    if ((mesh->mNumFaces > 0 && !mesh->mFaces) || (mesh->mNumVertices > 0 && !mesh->mVertices))
        return fail_for("faces or vertices", error);
    *size = (Tally){.pieces = 1, .vertices = mesh->mNumVertices, .bones = mesh->mNumBones};
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices == 0 || !face->mIndices)
            return FAIL(error, AMBLE_INVALID, "face %u has no corners", i);
        if (face->mNumIndices > MAX_CORNERS)
            return FAIL(error, AMBLE_LIMIT, "a face may have up to %u corners", MAX_CORNERS);
        for (unsigned k = 0; k < face->mNumIndices; k++)
            if (face->mIndices[k] >= mesh->mNumVertices)
                return FAIL(error, AMBLE_INVALID, "face %u uses vertex %u, and there are only %u",
                            i, face->mIndices[k], mesh->mNumVertices);
        size->triangles += MAX(face->mNumIndices, 2) - 2;
    }
    return true;
}

static bool check_weights(const struct aiBone *bone, unsigned vertices, amble_error *error) {
    for (unsigned i = 0; bone->mWeights && i < bone->mNumWeights; i++)
        if (bone->mWeights[i].mVertexId >= vertices)
            return FAIL(error, AMBLE_INVALID, "bone \"%s\" moves vertex %u, and there are only %u",
                        bone->mName.data, bone->mWeights[i].mVertexId, vertices);
    return true;
}

static bool check_mesh(const struct aiMesh *mesh, Tally *size, amble_error *error) {
    if (!are_there(mesh->mBones, mesh->mNumBones) ||
        !are_there(mesh->mAnimMeshes, mesh->mNumAnimMeshes))
        return fail_for("bones or shapes", error);
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        if (!check_weights(mesh->mBones[i], mesh->mNumVertices, error))
            return false;
    return check_faces(mesh, size, error);
}

static bool check_node(Imported *scene, const struct aiNode *node, const Tally *sizes, Tally *shown,
                       amble_error *error) {
    if (!are_there(node->mChildren, node->mNumChildren) || (node->mNumMeshes > 0 && !node->mMeshes))
        return fail_for("children or meshes", error);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= scene->mNumMeshes)
            return FAIL(error, AMBLE_INVALID, "it shows a mesh that the file lacks");
        if (!amb_tally(shown, sizes[node->mMeshes[i]], error))
            return false;
    }
    return amb_tally(shown, (Tally){.nodes = 1}, error);
}

static bool check_tree(Imported *scene, const Tally *sizes, amble_error *error) {
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Tally shown = {0};
    g_ptr_array_add(waiting, scene->mRootNode);
    while (waiting->len > 0) {
        struct aiNode *node = g_ptr_array_steal_index(waiting, waiting->len - 1);
        if (!g_hash_table_add(seen, node))
            return FAIL(error, AMBLE_INVALID, "node \"%s\" has two parents, or is its own ancestor",
                        node->mName.data);
        if (!check_node(scene, node, sizes, &shown, error))
            return FAIL_AT(error, "node \"%s\"", node->mName.data);
        for (unsigned i = 0; i < node->mNumChildren; i++)
            g_ptr_array_add(waiting, node->mChildren[i]);
    }
    return true;
}

static bool is_whole_clip(const struct aiAnimation *clip) {
    if (!are_there(clip->mChannels, clip->mNumChannels))
        return false;
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        const struct aiNodeAnim *channel = clip->mChannels[i];
        if ((channel->mNumPositionKeys > 0 && !channel->mPositionKeys) ||
            (channel->mNumRotationKeys > 0 && !channel->mRotationKeys) ||
            (channel->mNumScalingKeys > 0 && !channel->mScalingKeys))
            return false;
    }
    return true;
}

bool amb_check_import(Imported *scene, amble_error *error) {
    if (!scene->mRootNode)
        return FAIL(error, AMBLE_INVALID, "it holds no scene");
    if (!are_there(scene->mMeshes, scene->mNumMeshes) ||
        !are_there(scene->mMaterials, scene->mNumMaterials) ||
        !are_there(scene->mTextures, scene->mNumTextures) ||
        !are_there(scene->mAnimations, scene->mNumAnimations))
        return fail_for("meshes, materials, textures or clips", error);
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        if (!is_whole_clip(scene->mAnimations[i]))
            return fail_for("a clip's keys", error);
    g_autofree Tally *sizes = NEW_ITEMS(Tally, scene->mNumMeshes);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (!check_mesh(scene->mMeshes[i], &sizes[i], error))
            return FAIL_AT(error, "mesh \"%s\"", scene->mMeshes[i]->mName.data);
    return check_tree(scene, sizes, error);
}
