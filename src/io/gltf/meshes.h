/* What a bake shows: the pieces of models, and the ground. */
#ifndef AMBLE_IO_GLTF_MESHES_H
#define AMBLE_IO_GLTF_MESHES_H

#include "io/gltf/document.h"

/* Adds a model's meshes and materials, and gives a node for each piece, for any number of walkers
 * to use. The model must outlive the document. */
json_t *amb_gltf_add_model(Gltf *gltf, const amble_model *model);
/* Adds a mesh with one material, and takes its arrays over. */
int amb_gltf_add_mesh(Gltf *gltf, const amble_mesh *mesh, amble_material material);

/* Under a node that lies at `origin`. */
bool amb_gltf_add_ground(Gltf *gltf, int parent, const amble_grid *grid, amble_point origin,
                         amble_error *error);

#endif
