/* The shade that bodies cast: from the sun, as a depth map, and from the sky, as a dark patch on
 * the ground under each foot. Both maps keep to whole texels of the world, so neither shimmers. */
#ifndef AMBLE_RENDER_SHADOWS_H
#define AMBLE_RENDER_SHADOWS_H

#include "bodies.h"

typedef struct Shadows {
    GLuint framebuffer, depths, contacts;
    GLuint comparing_sampler;
    int side;
} Shadows;

Shadows amb_shadows_create(void);
void amb_shadows_destroy(Shadows *shadows);
/* Fits both maps to the Figures, paints the patches, and tells the frame where the shade lies. */
void amb_shadows_prepare(Shadows *shadows, const GArray *figures, Frame *frame);
/* Draws the depth map, and leaves it bound for the other passes. */
void amb_shadows_cast(const Shadows *shadows, const Bodies *bodies, Frame *frame);

#endif
