/* The skinning matrices of every walker in a frame, as one texture that the vertices read. */
#ifndef AMBLE_RENDER_PALETTE_H
#define AMBLE_RENDER_PALETTE_H

#include "gl.h"
#include "space.h"

/* Four texels, as shaders/body.glsl reads them. */
typedef struct PaletteEntry {
    amble_matrix to_world;
    Tint tint;
} PaletteEntry;

typedef struct Palette {
    GLuint texture;
    GArray *entries;
    guint room;
} Palette;

Palette amb_palette_create(void);
void amb_palette_destroy(Palette *palette);
/* Poses a skin, and gives the index of its first entry. `tints` has one for each joint, or is
 * NULL. */
guint amb_palette_add(Palette *palette, const amble_skin *skin, const amble_matrix *joints,
                      const Tint *tints);
/* Leaves it bound. */
void amb_palette_upload(Palette *palette);

#endif
