/* Assertions on geometry, for the rig's tests. */
#ifndef AMBLE_TESTS_RIG_SUPPORT_H
#define AMBLE_TESTS_RIG_SUPPORT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/vector.h"

#define assert_at(point, ...) assert_true(is_near(point, (Vec){__VA_ARGS__}, 1e-5f))

static inline bool is_near(Vec actual, Vec expected, float tolerance) {
    if (length(subtract(actual, expected)) <= tolerance)
        return true;
    print_error("(%g, %g, %g) should be (%g, %g, %g)\n", actual.x, actual.y, actual.z, expected.x,
                expected.y, expected.z);
    return false;
}

static inline bool is_same_basis(Basis a, Basis b, float tolerance) {
    return is_near(a.x, b.x, tolerance) && is_near(a.y, b.y, tolerance) &&
           is_near(a.z, b.z, tolerance);
}

static inline Vec mirrored(Vec v) {
    return (Vec){-v.x, v.y, v.z};
}

typedef struct {
    amble_vertex vertices[256];
    uint32_t indices[1200]; /* so a shape that grows past 400 triangles fails */
    amble_mesh_size size;
} ShapeMesh;

static inline ShapeMesh mesh_of(amble_shape shape) {
    ShapeMesh mesh = {.size = amble_shape_size(shape)};
    assert_true(
        amble_shape_mesh(shape, mesh.vertices, mesh.indices, (amble_mesh_size){256, 1200}, NULL));
    return mesh;
}

#endif
