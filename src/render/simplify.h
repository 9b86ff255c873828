/* Coarser copies of a mesh, for when it covers few pixels. */
#ifndef AMBLE_RENDER_SIMPLIFY_H
#define AMBLE_RENDER_SIMPLIFY_H

#include "gl.h"
#include "space.h"

typedef struct MeshVertex {
    vec3s position, normal;
    amble_uv uv;
    uint8_t color[4];
    amble_influence influence;
} MeshVertex;

Box amb_mesh_bounds(const amble_mesh *mesh);
/* The skin's entry that moves a vertex most; 0 in a rigid mesh. */
int amb_mesh_main_entry(const amble_mesh *mesh, int vertex);
/* Merges the vertices in each of `cells` cubed cells, and appends what is left to arrays of
 * MeshVertex and uint32_t. `vertices` starts with the mesh's own. */
void amb_mesh_simplify(const amble_mesh *mesh, int cells, GArray *vertices, GArray *indices);

#endif
