/* Coarser copies of a mesh, for when it covers few pixels. */
#ifndef AMBLE_RENDER_SIMPLIFY_H
#define AMBLE_RENDER_SIMPLIFY_H

#include "gl.h"
#include "space.h"

Box amb_mesh_bounds(const amble_mesh *mesh);
/* Merges the vertices in each of `cells` cubed cells, and appends what is left to arrays of
 * amble_vertex and uint32_t. */
void amb_mesh_simplify(const amble_mesh *mesh, int cells, GArray *vertices, GArray *indices);

#endif
