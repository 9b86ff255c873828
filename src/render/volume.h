/* A block of voxels that says how much matter lies near each point. */
#ifndef AMBLE_RENDER_VOLUME_H
#define AMBLE_RENDER_VOLUME_H

#include "gl.h"
#include "space.h"

typedef struct Volume {
    int sides[3];
    uint8_t *voxels;
    amble_matrix to_map; /* from the space of its box to 0 to 1 along each side */
} Volume;

/* Empty cubes round a box, `count` along its longest side, with a margin wider than the blur. */
Volume amb_volume_create(Box box, int count);
void amb_volume_mark(Volume *volume, const vec3s corners[3], uint8_t value);
/* Fills all that the marked triangles shut in. */
void amb_volume_fill(Volume *volume);
void amb_volume_blur(Volume *volume);
/* Frees the voxels, and gives them as a 3D texture. */
GLuint amb_volume_finish(Volume *volume);

#endif
