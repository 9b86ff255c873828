/* One square of a height grid as a mesh, at one level of detail. */
#ifndef AMBLE_RENDER_CHUNK_H
#define AMBLE_RENDER_CHUNK_H

#include "frame.h"

enum {
    CHUNK_CELLS = 16 /* along a side */
};

/* Its cells span `stride` of the grid's, starting at this sample. */
typedef struct ChunkPlace {
    int column, row, stride;
} ChunkPlace;

typedef struct Chunk {
    GLuint vertex_array, buffers[2];
    int surface_indices; /* come first */
    int wall_indices;    /* where the ground ends: at its edge and round its holes */
} Chunk;

/* A hem hangs `hem` metres down from the sides, to close cracks against other levels of detail.
 * With `only_creases`, a flat face takes as few triangles as it can. */
Chunk amb_chunk_create(const Land *land, ChunkPlace place, float hem, bool only_creases);
/* A level sheet that reaches to the horizon from wherever the eye is. */
Chunk amb_chunk_create_plane(const Land *land, vec3s center, float scale);
void amb_chunk_destroy(Chunk *chunk);
void amb_chunk_draw_surface(const Chunk *chunk, Frame *frame);
void amb_chunk_draw_walls(const Chunk *chunk, Frame *frame);

/* The height at one of a chunk's corners. Those past the grid's far edges fold back onto them. */
static inline float chunk_height(const amble_grid *grid, ChunkPlace place, int x, int z) {
    int column = MIN(place.column + x * place.stride, grid->columns - 1);
    int row = MIN(place.row + z * place.stride, grid->rows - 1);
    return grid->heights[(size_t)row * grid->columns + column];
}

#endif
