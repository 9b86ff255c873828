/* All that a renderer keeps on the GPU, and the order in which a frame is drawn. */
#ifndef AMBLE_RENDER_PASSES_H
#define AMBLE_RENDER_PASSES_H

#include "level.h"
#include "marks.h"
#include "meadow.h"
#include "patterns.h"
#include "shadows.h"
#include "target.h"
#include "terrain.h"

typedef struct Passes {
    Programs programs;
    GLuint uniform_buffer, no_vertices;
    Patterns patterns;
    Shadows shadows;
    Stream meadow, marks;
    Target picture;         /* where a frame ends up */
    Target smooth;          /* multisampled */
    Target backdrop, layer; /* of a draft: its ground and sky at half size, and its bodies */

    Terrain *terrain; /* or else a level */
    Level *level;
    Landscape *landscape;
    Bodies *bodies;
} Passes;

/* Takes zeroed Passes. */
void amb_passes_create(Passes *passes);
void amb_passes_destroy(Passes *passes);
void amb_passes_load(Passes *passes, const amble_player *player);
void amb_passes_unload(Passes *passes);
bool amb_passes_draw(Passes *passes, Frame *frame, amble_error *error);

#endif
