/* Where a model's vertices lie. It needs no OpenGL. */
#ifndef AMBLE_RENDER_SURFACE_H
#define AMBLE_RENDER_SURFACE_H

#include "space.h"

Box amb_mesh_bounds(const amble_mesh *mesh);
/* The skin's entry that moves a vertex most; 0 in a rigid mesh. */
int amb_mesh_main_entry(const amble_mesh *mesh, int vertex);

/* The caller frees what these two give: a matrix for each joint, and a place for each vertex. */
amble_matrix *amb_rest_pose(const amble_rig *rig);
vec3s *amb_piece_places(const amble_model *model, const amble_piece *piece,
                        const amble_matrix *joints);

#endif
