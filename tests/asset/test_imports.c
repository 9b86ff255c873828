/* What Assimp gives is checked before it is trusted. Each test spoils a sound scene in one way. */
#include "io/asset/assimp.h"

#include "asset/reading.h" /* last, since it declares `error` */

typedef struct Parts {
    struct aiScene scene;
    struct aiNode root, child, *children[2];
    struct aiMesh mesh, *meshes[1];
    struct aiVector3D vertices[3];
    struct aiFace face;
    unsigned corners[3], shown[1];
    struct aiBone bone, *bones[1];
    struct aiVertexWeight weight;
    struct aiAnimation clip, *clips[1];
    struct aiNodeAnim channel, *channels[1];
} Parts;

static Parts parts;

static void make_sound(void) {
    parts = (Parts){
        .scene = {.mRootNode = &parts.root,
                  .mNumMeshes = 1,
                  .mMeshes = parts.meshes,
                  .mNumAnimations = 1,
                  .mAnimations = parts.clips},
        .root = {.mNumChildren = 1, .mChildren = parts.children},
        .child = {.mNumMeshes = 1, .mMeshes = parts.shown},
        .children = {&parts.child, &parts.child},
        .mesh = {.mNumVertices = 3,
                 .mVertices = parts.vertices,
                 .mNumFaces = 1,
                 .mFaces = &parts.face,
                 .mNumBones = 1,
                 .mBones = parts.bones},
        .meshes = {&parts.mesh},
        .face = {3, parts.corners},
        .corners = {0, 1, 2},
        .bone = {.mNumWeights = 1, .mWeights = &parts.weight},
        .bones = {&parts.bone},
        .clip = {.mNumChannels = 1, .mChannels = parts.channels},
        .clips = {&parts.clip},
        .channels = {&parts.channel},
    };
    assert_true(amb_check_import(&parts.scene, &error));
}

static void assert_spoilt(const char *mention) {
    assert_false(amb_check_import(&parts.scene, &error));
    if (!strstr(error.message, mention))
        fail_msg("\"%s\" should say \"%s\"", error.message, mention);
}

#define REFUSED_AFTER(change, mention) (make_sound(), parts.change, assert_spoilt(mention))

static void what_is_counted_must_be_there(void **state) {
    (void)state;
    REFUSED_AFTER(scene.mRootNode = NULL, "no scene");
    REFUSED_AFTER(meshes[0] = NULL, "meshes, materials");
    REFUSED_AFTER(scene.mNumMaterials = 1, "meshes, materials");
    REFUSED_AFTER(scene.mNumTextures = 1, "textures");
    REFUSED_AFTER(children[0] = NULL, "children or meshes");
    REFUSED_AFTER(child.mMeshes = NULL, "children or meshes");
    REFUSED_AFTER(mesh.mVertices = NULL, "faces or vertices");
    REFUSED_AFTER(mesh.mNumAnimMeshes = 1, "bones or shapes");
    REFUSED_AFTER(bones[0] = NULL, "bones or shapes");
    REFUSED_AFTER(face.mIndices = NULL, "no corners");
    REFUSED_AFTER(channels[0] = NULL, "a clip's keys");
    REFUSED_AFTER(channel.mNumRotationKeys = 1, "a clip's keys");
}

static void indices_and_counts_must_be_in_range(void **state) {
    (void)state;
    REFUSED_AFTER(corners[2] = 3, "uses vertex 3");
    REFUSED_AFTER(weight.mVertexId = 3, "moves vertex 3");
    REFUSED_AFTER(shown[0] = 1, "a mesh that the file lacks");
    REFUSED_AFTER(mesh.mNumVertices = UINT_MAX, "up to 50000000 vertices");
    REFUSED_AFTER(face.mNumIndices = UINT_MAX, "corners");
}

static void nodes_must_make_a_tree(void **state) {
    (void)state;
    REFUSED_AFTER(root.mNumChildren = 2, "two parents");
    REFUSED_AFTER(children[0] = &parts.root, "its own ancestor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_counted_must_be_there),
        cmocka_unit_test(indices_and_counts_must_be_in_range),
        cmocka_unit_test(nodes_must_make_a_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
