/* Tufts of grass, flowers and stones round the focus, against which motion can be read. Each grows
 * from a hash of its place in the world, so it stays put, and all are too small to step over. */
#ifndef AMBLE_RENDER_MEADOW_H
#define AMBLE_RENDER_MEADOW_H

#include "frame.h"

Stream amb_meadow_create(void);
void amb_meadow_draw(Stream *meadow, Frame *frame);

#endif
