/* The formats that Assimp reads: FBX, COLLADA, OBJ, STL and PLY. */
#ifndef AMBLE_IO_ASSET_ASSIMP_H
#define AMBLE_IO_ASSET_ASSIMP_H

#include "io/asset/asset.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

Asset *amb_read_with_assimp(const char *path, amble_error *error);

typedef const struct aiScene Imported;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Imported, aiReleaseImport)

bool amb_check_import(Imported *scene, amble_error *error);
/* Checked, and with its faces split into triangles. */
Imported *amb_import_file(Asset *asset, amble_error *error);

/* What the parts of the reader share. */
typedef struct Import {
    Imported *scene;
    Asset *asset;
    GPtrArray *nodes;     /* of aiNode, as the asset has them */
    GHashTable *named;    /* from a name to the index of its node */
    GHashTable *pictures; /* from a reference to its Picture, or to NULL */
    GHashTable *textures; /* from a Picture to its amble_texture */
    size_t texels;
    amble_matrix *pose; /* of the nodes, at rest */
} Import;

/* Or -1. */
int amb_import_find_node(const Import *import, const struct aiString *name);
/* Sets how a piece looks, and the details of its mesh's material. */
void amb_import_material(Import *import, const struct aiMesh *mesh, amble_piece *piece,
                         AssetDetails *details);
/* The coordinates that a mesh's colour texture goes by; NULL if it has none. */
amble_uv *amb_import_uvs(const Import *import, const struct aiMesh *mesh);
/* Adds a piece for each of each node's meshes. */
bool amb_import_meshes(Import *import, amble_error *error);
void amb_import_clips(Import *import);
/* False if it is not all numbers. */
bool amb_import_matrix(const struct aiMatrix4x4 *from, amble_matrix *to);

#endif
