/* One of a body's meshes on the GPU, with coarser copies for when it covers few pixels. */
#ifndef AMBLE_RENDER_MESH_H
#define AMBLE_RENDER_MESH_H

#include "gl.h"
#include "space.h"

enum {
    DETAILS = 5
};

typedef struct Range {
    guint first, count;
} Range;

typedef struct Mesh {
    GLuint vertex_array, buffers[2];
    int detail_count;
    Range triangles[DETAILS], edges[DETAILS];
    float pixels[DETAILS]; /* across a piece, below which it may use each copy */
    Box bounds;
} Mesh;

Mesh amb_gpu_mesh_create(const amble_mesh *source);
void amb_gpu_mesh_destroy(Mesh *mesh);
/* The coarsest copy that will do for a piece so many pixels across. */
int amb_gpu_mesh_detail(const Mesh *mesh, float pixels);

/* Appends two indices for each edge of some of the triangles, and says where. */
Range amb_add_edges(GArray *indices, Range triangles);

#endif
