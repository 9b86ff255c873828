/* Reading a mesh's nodes and leaves four at a time. Include it first. */
#ifndef AMBLE_GROUND_MESH_LANES_H
#define AMBLE_GROUND_MESH_LANES_H

#define AMB_LANES 4

#include "base/vector.h"
#include "ground/mesh.h"

/* One for each lane. */
AMB_INLINE unsigned bits_of(lane_mask mask) {
#ifdef __SSE__
    return (unsigned)__builtin_ia32_movmskps((lane)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

AMB_INLINE lane load_from(const Origin *origin, const float (*axes)[FAN], int axis) {
    return (load_lanes(axes[axis]) - origin->rough[axis]) - origin->rest[axis];
}

AMB_INLINE Vec points_from(const Origin *origin, const float (*axes)[FAN]) {
    return (Vec){load_from(origin, axes, 0), load_from(origin, axes, 1),
                 load_from(origin, axes, 2)};
}

AMB_INLINE lane least_of(lane a, lane b, lane c) {
    return lesser(lesser(a, b), c);
}

AMB_INLINE lane greatest_of(lane a, lane b, lane c) {
    return greater(greater(a, b), c);
}

/* A large mesh is mostly outside the cache, so a node's children are all asked for at once. */
AMB_INLINE void fetch_child(const Mesh *mesh, int child) {
    const char *start =
        child < 0 ? (const char *)&mesh->leaves[~child] : (const char *)&mesh->nodes[child];
    for (size_t line = 0; line < sizeof(Leaf); line += CACHE_LINE)
        __builtin_prefetch(start + line);
}

/* The children whose boxes meet this one. */
AMB_INLINE unsigned children_within(const Node *node, Vec low, Vec high) {
    return bits_of((load_lanes(node->low[0]) <= high.x) & (load_lanes(node->high[0]) >= low.x) &
                   (load_lanes(node->low[1]) <= high.y) & (load_lanes(node->high[1]) >= low.y) &
                   (load_lanes(node->low[2]) <= high.z) & (load_lanes(node->high[2]) >= low.z));
}

#endif
