/* The ground's triangles: a quadtree of chunks, meshed when first seen. Round the first actor they
 * are the grid's own, and elsewhere as coarse as they can be without it showing. */
#ifndef AMBLE_RENDER_TERRAIN_H
#define AMBLE_RENDER_TERRAIN_H

#include "frame.h"

typedef struct Terrain Terrain;

Terrain *amb_terrain_create(const Land *land);
void amb_terrain_destroy(Terrain *terrain);
/* Tells the shaders where the cells and the block lie. */
void amb_terrain_prepare(Frame *frame);
void amb_terrain_draw(Terrain *terrain, Frame *frame);

#endif
