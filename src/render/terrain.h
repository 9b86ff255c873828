/* The ground's triangles: a quadtree of chunks, meshed when first seen. Round the first actor they
 * are the grid's own, and elsewhere as coarse as they can be without it showing. */
#ifndef AMBLE_RENDER_TERRAIN_H
#define AMBLE_RENDER_TERRAIN_H

#include "frame.h"

typedef struct Terrain Terrain;

Terrain *amb_terrain_create(const Land *land);
void amb_terrain_destroy(Terrain *terrain);
/* Chooses the frame's chunks, and tells the shaders where the cells and the block lie. */
void amb_terrain_prepare(Terrain *terrain, Frame *frame);
void amb_terrain_draw(const Terrain *terrain, Frame *frame);
/* The depth alone, in an area and out to `reach` metres from the eye. */
void amb_terrain_draw_depth(const Terrain *terrain, Area area, float reach, Frame *frame);

#endif
