/* Coarser copies of a mesh, for when it covers few pixels. */
#ifndef AMBLE_RENDER_SIMPLIFY_H
#define AMBLE_RENDER_SIMPLIFY_H

#include "gl.h"
#include "surface.h"

typedef struct MeshVertex {
    vec3s position, normal;
    amble_uv uv;
    uint8_t color[4];
    amble_influence influence;
} MeshVertex;

/* Merges the vertices in each of `cells` cubed cells, and appends what is left to arrays of
 * MeshVertex and uint32_t. `vertices` starts with the mesh's own. */
void amb_mesh_simplify(const amble_mesh *mesh, int cells, GArray *vertices, GArray *indices);

#endif
