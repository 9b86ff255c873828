/* What a bake shows: the pieces of models, and the ground. */
#ifndef AMBLE_IO_GLTF_MESHES_H
#define AMBLE_IO_GLTF_MESHES_H

#include "io/gltf/document.h"

/* Gives a primitive with its positions, normals and indices. The matrix may be NULL, and the mesh
 * must then outlive the document. */
json_t *amb_gltf_add_geometry(Gltf *gltf, const amble_mesh *mesh, const amble_matrix *matrix);
json_t *amb_gltf_material(amble_material material);
/* Adds a mesh with one material, and takes its arrays over. */
int amb_gltf_add_mesh(Gltf *gltf, const amble_mesh *mesh, amble_material material);

/* Under a node that lies at `origin`. */
bool amb_gltf_add_ground(Gltf *gltf, int parent, const amble_grid *grid, amble_point origin,
                         amble_error *error);

#endif
