/* Ground that was built, not grown: stairs, blocks and pits. Its light cannot be baked from above,
 * since a riser has no area there. So this map holds heights for its shader to compare with: that
 * of the shadow's top, and that of the ground around. */
#ifndef AMBLE_RENDER_RELIEF_H
#define AMBLE_RENDER_RELIEF_H

#include "frame.h"

/* The top of the ground's own shadow over a texel, and how far off what casts it is. */
typedef struct Shade {
    float height, distance;
} Shade;

typedef struct Relief Relief;

/* NULL unless the grid is mostly flat faces that meet at creases, at the scale of this body. The
 * map has the samples of `coarse`, which covers the same ground. */
Relief *amb_relief_create(const amble_grid *grid, const amble_grid *coarse, float body_size);
void amb_relief_destroy(Relief *relief);
/* From a Shade for each texel. */
void amb_relief_light(Relief *relief, const Shade *shades);
void amb_relief_prepare(const Relief *relief, Frame *frame);

#endif
