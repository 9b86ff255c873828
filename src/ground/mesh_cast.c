/* Where a line first meets a mesh. */
#include "ground/mesh_lanes.h"

#include <math.h>

#include "ground/walls.h"

#define EDGE_SLACK 1e-5f /* of a triangle, so that rounding lets no line between two */

typedef struct {
    Origin start;
    Vec reach, per_reach;
    float share; /* of the reach, to the nearest triangle so far */
    const Leaf *leaf;
    int triangle;
} Ray;

static lane inverse_of(float reach) {
    return splat(1 / (fabsf(reach) < 1e-20f ? 1e-20f : reach));
}

/* The share of the reach at which it enters each child's box, or infinity. */
AMB_INLINE lane entries_of(const Ray *ray, const Node *node) {
    Vec low = points_from(&ray->start, node->low), high = points_from(&ray->start, node->high);
    Vec a = {low.x * ray->per_reach.x, low.y * ray->per_reach.y, low.z * ray->per_reach.z};
    Vec b = {high.x * ray->per_reach.x, high.y * ray->per_reach.y, high.z * ray->per_reach.z};
    lane in = at_least(greatest_of(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)), 0);
    lane out = least_of(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
    return pick((in <= out * (1 + EDGE_SLACK)) & (low.x <= high.x), in, splat(INFINITY));
}

/* Cramer's rule, for the share and two of the triangle's weights. */
static void meet_leaf(Ray *ray, const Leaf *leaf) {
    Vec a = points_from(&ray->start, leaf->corners[0]);
    Vec first = subtract(points_from(&ray->start, leaf->corners[1]), a);
    Vec second = subtract(points_from(&ray->start, leaf->corners[2]), a);
    Vec normal = cross(first, second), swept = cross(a, ray->reach);
    lane per_volume = 1 / dot(ray->reach, normal);
    lane u = dot(second, swept) * per_volume, v = -dot(first, swept) * per_volume;
    lane share = dot(a, normal) * per_volume;
    lane_mask inside = (u >= -EDGE_SLACK) & (v >= -EDGE_SLACK) & (u + v <= 1 + EDGE_SLACK);
    for (unsigned met = bits_of(inside & (share >= 0)); met; met &= met - 1) {
        int triangle = __builtin_ctz(met);
        if (share[triangle] <= ray->share) {
            ray->share = share[triangle];
            ray->leaf = leaf;
            ray->triangle = triangle;
        }
    }
}

typedef struct {
    int child;
    float entry;
} Visit;

/* Keeps a node's children in order, with the nearest on top. */
static int add_children(const Ray *ray, const Node *node, Visit *pending) {
    lane entries = entries_of(ray, node);
    int added = 0;
    for (unsigned met = bits_of(entries <= ray->share); met; met &= met - 1) {
        int i = __builtin_ctz(met), place = added++;
        for (; place > 0 && pending[place - 1].entry < entries[i]; place--)
            pending[place] = pending[place - 1];
        pending[place] = (Visit){node->children[i], entries[i]};
    }
    return added;
}

float amb_mesh_cast(const Mesh *mesh, amble_point origin, amble_vec3 from, amble_vec3 reach,
                    amble_vec3 *normal) {
    Ray ray = {.start = origin_at(point_from(origin, from)),
               .reach = vec_from(reach),
               .per_reach = {inverse_of(reach.x), inverse_of(reach.y), inverse_of(reach.z)},
               .share = 1};
    Visit pending[MOST_PENDING];
    pending[0] = (Visit){0, 0};
    for (int waiting = 1; waiting > 0;) {
        Visit visit = pending[--waiting];
        if (visit.entry > ray.share)
            continue;
        if (visit.child < 0)
            meet_leaf(&ray, &mesh->leaves[~visit.child]);
        else
            waiting += add_children(&ray, &mesh->nodes[visit.child], pending + waiting);
    }
    if (!ray.leaf)
        return NAN;
    if (normal) {
        amble_vec3 n = amb_triangle_normal(ray.leaf, ray.triangle);
        bool faces_start = n.x * reach.x + n.y * reach.y + n.z * reach.z < 0;
        *normal = faces_start ? n : (amble_vec3){0 - n.x, 0 - n.y, 0 - n.z};
    }
    return ray.share;
}
