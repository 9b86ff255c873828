/* Tufts of grass, flowers and stones round the focus, against which motion can be read. Each grows
 * from a hash of its place in the world, so it stays put, and all are too small to step over. */
#ifndef AMBLE_RENDER_MEADOW_H
#define AMBLE_RENDER_MEADOW_H

#include "frame.h"

typedef struct Meadow {
    GLuint vertex_array, buffer;
    GArray *vertices;
} Meadow;

Meadow amb_meadow_create(void);
void amb_meadow_destroy(Meadow *meadow);
void amb_meadow_draw(Meadow *meadow, Frame *frame);

#endif
