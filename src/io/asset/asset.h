/* A model's file as every reader gives it: nodes and what they show, before any leg is found. */
#ifndef AMBLE_IO_ASSET_ASSET_H
#define AMBLE_IO_ASSET_ASSET_H

#include "io/asset/tally.h"
#include "io/files.h"
#include "io/gltf/transform.h"
#include "io/json.h"
#include "model/contents.h"

typedef struct AssetNode {
    char *name; /* valid UTF-8, or NULL */
    int parent; /* or -1 */
    amble_transform transform;
    bool is_stray; /* its mesh is no part of the body, and was left out */
} AssetNode;

typedef struct AssetMorph {
    char *name;
    amble_vertex *offsets; /* one for each of the mesh's vertices */
} AssetMorph;

/* What a bake keeps of a mesh, and amble does not draw. */
typedef struct AssetDetails {
    char *material;                /* its name, or NULL */
    GBytes *normal_map, *glow_map; /* PNG or JPEG, or NULL */
    float opacity;
    GArray *morphs; /* of AssetMorph, all at rest */
} AssetDetails;

/* The keys of one property of one node, in one of the file's own clips. */
typedef struct AssetTrack {
    int clip, node;
    Property property;
    int count;
    float *times, *values; /* seconds, rising; three or four values to each */
} AssetTrack;

/* A node is a bone of the rig that is made from it. Until then a piece's `joint` and a skin's
 * `joints` are nodes, and their matrices lead from the mesh to those nodes. */
typedef struct Asset {
    char *path;
    float unit;             /* metres in one of the file's units */
    amble_vec3 up, forward; /* where the format fixes them; else zero */
    GArray *nodes;          /* of AssetNode */
    GArray *mechanics;      /* of amble_mechanics, one a node, for a robot; else empty */
    GPtrArray *joint_names; /* of char, one a node, for a robot: what moves it, or NULL */
    GPtrArray *meshes, *pieces, *skins, *textures; /* of model.h's structs, which it owns */
    GPtrArray *warnings;                           /* of char */
    GHashTable *pictures;  /* from a texture to the GBytes of its PNG or JPEG, where it had one */
    GHashTable *details;   /* from a mesh to its AssetDetails, where it has any */
    GPtrArray *clip_names; /* of char */
    GArray *tracks;        /* of AssetTrack, clip by clip */
    void *document;        /* a glTF file's own content, or NULL */
    GDestroyNotify release_document;
    GHashTable *inputs; /* the files that it came from, as inputs.h keeps them; or NULL */
    json_t *overrides;  /* what a rig file said of it, or NULL */
    size_t texels;      /* of its textures */
    bool is_frozen;
} Asset;

Asset *amb_asset_create(const char *path);
void amb_asset_destroy(Asset *asset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Asset, amb_asset_destroy)

/* Copies the name, which may be NULL or any bytes, and gives the node's index. */
int amb_asset_add_node(Asset *asset, const char *name, int parent, amble_transform transform);
AssetDetails *amb_asset_add_details(Asset *asset, const amble_mesh *mesh);
/* Says each thing once, in one printable line, until it has said a great many. */
G_GNUC_PRINTF(2, 3) void amb_asset_warn(Asset *asset, const char *format, ...);
/* A matrix for each node, from it to the file's space. The caller frees them. */
amble_matrix *amb_asset_pose(const Asset *asset);
/* Counts its pieces, and checks that they fit the limits. */
bool amb_tally_asset(const Asset *asset, Tally *tally, amble_error *error);
/* From the file's space to metres with Y up. */
amble_matrix amb_asset_upright(const Asset *asset);

static inline AssetNode *asset_node(const Asset *asset, int index) {
    return &g_array_index(asset->nodes, AssetNode, index);
}

/* Only for a robot. */
static inline amble_mechanics *asset_mechanics(const Asset *asset, int index) {
    return &g_array_index(asset->mechanics, amble_mechanics, index);
}

typedef enum ModelFormat {
    MODEL_UNKNOWN,
    MODEL_URDF,
    MODEL_GLTF,
    MODEL_ASSIMP,
} ModelFormat;

/* By its extension. */
ModelFormat amb_model_format(const char *path);
/* Any format but a rig file. Messages leave the path for the caller to add. */
Asset *amb_read_asset(const char *path, const char *const *packages, amble_error *error);
/* The same, to be made a body: of one of amble's own bakes, it reads only the walker. */
Asset *amb_read_body_asset(const char *path, const char *const *packages, amble_error *error);

/* Finds its legs, and takes it over even if it fails. Only the overrides of `hints` are read; it
 * may be NULL. */
amble_model *amb_dress_asset(Asset *asset, const amble_skeleton_def *hints, amble_error *error);
/* The same for scenery: one joint at the origin, with every piece rigid on it, in metres and Y up.
 */
amble_model *amb_freeze_asset(Asset *asset, amble_error *error);
/* What is left of the asset that a model was made from: all but its meshes and textures. Its pieces
 * and skins still lead to nodes, and match the model's first ones. Or NULL. */
const Asset *amb_model_asset(const amble_model *model);

#endif
