/* Ground made of triangles, in a tree of boxes. A node holds four boxes and a leaf four triangles,
 * side by side, so that one vector operation tests them all. */
#ifndef AMBLE_GROUND_MESH_H
#define AMBLE_GROUND_MESH_H

#include "base/memory.h"
#include "ground/ground.h"

enum {
    FAN = 4,
    MOST_PENDING = 64 /* children that a walk of the tree has yet to visit: three for each level */
};

/* The boxes include the seam. They are in order of their tops, lowest first, and a spare one is
 * inside out. */
typedef struct {
    _Alignas(CACHE_LINE) float low[3][FAN];
    float high[3][FAN];
    int32_t children[FAN]; /* a node's index, or the complement of a leaf's */
    unsigned steep;        /* a bit for each that has a triangle steeper than 45 degrees */
} Node;

/* A spare place repeats the first triangle. */
typedef struct {
    _Alignas(CACHE_LINE) float corners[3][3][FAN]; /* corner, axis, triangle */
    float per_area[FAN]; /* 1 over twice the signed area seen from above; NaN for a wall */
    uint32_t tags[FAN];
} Leaf;

struct Mesh {
    amble_ground ground;
    amble_mesh_ground shape;
    float seam;
    int leaf_count;
    Node *nodes; /* the first is the root */
    Leaf *leaves;
};

/* A point as the sum of two floats. What is measured from it is as precise anywhere. */
typedef struct {
    float rough[3], rest[3];
} Origin;

/* GCC 12's vectoriser skips the rounding below, and leaves no rest, unless the floats are volatile.
 * Clang 14 does not need that, and with it makes WebAssembly in which hulls miss every wall. */
#ifdef __clang__
typedef float Rounded;
#else
typedef volatile float Rounded;
#endif

static inline Origin origin_at(amble_point p) {
    Rounded x = (float)p.x, y = (float)p.y, z = (float)p.z;
    return (Origin){{x, y, z},
                    {(float)(p.x - (double)x), (float)(p.y - (double)y), (float)(p.z - (double)z)}};
}

static inline amble_vec3 corner_from(const Origin *origin, const Leaf *leaf, int triangle,
                                     int corner) {
    const float(*at)[FAN] = leaf->corners[corner];
    return (amble_vec3){(at[0][triangle] - origin->rough[0]) - origin->rest[0],
                        (at[1][triangle] - origin->rough[1]) - origin->rest[1],
                        (at[2][triangle] - origin->rough[2]) - origin->rest[2]};
}

/* A unit vector on the side that the triangle's winding makes its front. */
amble_vec3 amb_triangle_normal(const Leaf *leaf, int triangle);

/* mesh_floors.c: what a GroundKind needs. */
void amb_mesh_heights(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                      float *heights, int count);
void amb_mesh_hits(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                   amble_hit *hits, int count);

#endif
