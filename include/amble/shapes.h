/* The generic meshes that parts share. */
#ifndef AMBLE_SHAPES_H
#define AMBLE_SHAPES_H

#include <amble/maths.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each fills the cube from -0.5 to 0.5. */
typedef enum amble_shape {
    AMBLE_BOX,      /* with bevelled edges */
    AMBLE_WEDGE,    /* full height at -Z, sloping down to the bottom edge at +Z */
    AMBLE_CYLINDER, /* along Y */
    AMBLE_CAPSULE,  /* along Y */
    AMBLE_SPHERE,
} amble_shape;
#define AMBLE_SHAPE_COUNT 5

typedef struct amble_vertex {
    amble_vec3 position, normal;
} amble_vertex;

typedef struct amble_mesh_size {
    int vertices, indices;
} amble_mesh_size;

AMBLE_API const char *amble_shape_name(amble_shape shape);
AMBLE_API amble_mesh_size amble_shape_size(amble_shape shape);
/* Writes counter-clockwise triangles into arrays that hold `room` items. */
AMBLE_API bool amble_shape_mesh(amble_shape shape, amble_vertex *vertices, uint32_t *indices,
                                amble_mesh_size room, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif
