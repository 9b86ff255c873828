/* A model's textures on the GPU, and the way that a piece is to be drawn with them. */
#ifndef AMBLE_RENDER_PAINT_H
#define AMBLE_RENDER_PAINT_H

#include "gl.h"

/* From an amble_texture to its copy, which is made when it is first asked for. */
typedef GHashTable Paints;

/* Pieces with the same Look can be drawn together. */
typedef struct Look {
    unsigned options; /* OPTION_ bits */
    GLuint texture;
} Look;

Paints *amb_paints_create(void);
void amb_paints_destroy(Paints *paints);
Look amb_look_of(Paints *paints, const amble_model *model, const amble_piece *piece);

static inline bool look_equals(Look a, Look b) {
    return a.options == b.options && a.texture == b.texture;
}

/* Binds its texture, and culls back faces or not. */
void amb_look_apply(Look look);

#endif
