/* What grows on the ground and what light reaches it, baked into one texture. The hills' own
 * shadows are in it, so the ground is never drawn from the sun, and it changes only with the sun.
 */
#ifndef AMBLE_RENDER_LANDSCAPE_H
#define AMBLE_RENDER_LANDSCAPE_H

#include "frame.h"

typedef struct Landscape Landscape;

Landscape *amb_landscape_create(const Land *land, float body_size);
void amb_landscape_destroy(Landscape *map);
/* Lights it for the frame's sun, binds it, and tells the shaders where it lies. */
void amb_landscape_prepare(Landscape *map, Frame *frame);
/* The Y below which the hills hide the sun at this place. */
float amb_landscape_shade_line(const Landscape *map, const Land *land, vec3s place);

#endif
