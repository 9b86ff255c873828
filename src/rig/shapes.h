/* The generic meshes, for the rest of the rig layer. */
#ifndef AMBLE_RIG_SHAPES_H
#define AMBLE_RIG_SHAPES_H

#include <amble/amble.h>

enum {
    AMB_MOST_SHAPE_VERTICES = 192
};

/* Writes a valid shape's vertices alone, and gives their number. */
int amb_shape_vertices(amble_shape shape, amble_vertex vertices[AMB_MOST_SHAPE_VERTICES]);

#endif
