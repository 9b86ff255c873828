/* The five generic meshes that parts share. Upload each once, and draw every part as an instance.
 *
 * Threads: Any thread may make these calls. */
#ifndef AMBLE_SHAPES_H
#define AMBLE_SHAPES_H

#include <amble/vectors.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each fills the cube from -0.5 to 0.5. */
typedef enum amble_shape {
    AMBLE_SHAPE_BOX,      /* with bevelled edges */
    AMBLE_SHAPE_WEDGE,    /* full height at -Z, sloping down to the bottom edge at +Z */
    AMBLE_SHAPE_CYLINDER, /* along Y */
    AMBLE_SHAPE_CAPSULE,  /* along Y */
    AMBLE_SHAPE_SPHERE,   /* smooth all round */
} amble_shape;
/* How many shapes there are. It is final, so a table of this size suits every later release. */
#define AMBLE_SHAPE_COUNT 5

/* A mesh's vertex, whose normal is of unit length. */
typedef struct amble_vertex {
    amble_vec3 position, normal;
} amble_vertex;

/* How many vertices and indices a mesh has, with three indices to a triangle. */
typedef struct amble_mesh_size {
    int vertices, indices;
} amble_mesh_size;

/* "box", "wedge" and so on; NULL past the last. */
AMBLE_API const char *amble_shape_name(amble_shape shape);
/* The room that amble_shape_mesh needs. */
AMBLE_API amble_mesh_size amble_shape_size(amble_shape shape);
/* Writes counter-clockwise triangles into your arrays, which hold `room` items. */
AMBLE_API bool amble_shape_mesh(amble_shape shape, amble_vertex *vertices, uint32_t *indices,
                                amble_mesh_size room, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif
