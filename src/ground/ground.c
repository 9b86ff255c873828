/* The queries that every kind of ground answers. */
#include "ground/ground.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"

static bool is_finite_point(amble_point point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

static float plane_height(amble_point origin, amble_vec3 offset) {
    return isfinite(offset.x) && isfinite(offset.z) ? (float)(0 - origin.y) : NAN;
}

void amb_ground_hits(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                     amble_hit *hits, int count) {
    if (ground) {
        ground->kind->hits(ground, origin, offsets, hits, count);
        return;
    }
    for (int i = 0; i < count; i++)
        hits[i] = (amble_hit){.height = plane_height(origin, offsets[i]), .normal = {0, 1, 0}};
}

void amb_ground_heights(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                        float *heights, int count) {
    if (ground) {
        ground->kind->heights(ground, origin, offsets, heights, count);
        return;
    }
    for (int i = 0; i < count; i++)
        heights[i] = plane_height(origin, offsets[i]);
}

static void probe_by_heights(const amble_ground *ground, amble_point origin, float unit,
                             const Probes *probes, float *heights) {
    amble_vec3 offsets[MOST_PROBES];
    int count = probes->count;
    if (count <= 0)
        return;
    for (int i = 0; i < count; i++)
        offsets[i] = (amble_vec3){probes->x[i] * unit, probes->y[i] * unit, probes->z[i] * unit};
    amb_ground_heights(ground, origin, offsets, heights, count);
    float per_unit = 1 / unit;
    for (int i = 0; i < count; i++)
        heights[i] *= per_unit;
}

void amb_ground_probe(const amble_ground *ground, amble_point origin, float unit,
                      const Probes *probes, float *heights) {
    if (ground && ground->kind->probe)
        ground->kind->probe(ground, origin, unit, probes, heights);
    else
        probe_by_heights(ground, origin, unit, probes, heights);
}

bool amble_ground_query(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                        amble_hit *hits, int count, amble_error *error) {
    if (count < 0)
        return amb_fail(error, AMBLE_INVALID, "a ground query cannot have %d points", count);
    if (count > 0 && (!offsets || !hits))
        return amb_fail(error, AMBLE_INVALID, "a ground query's offsets or hits are null");
    if (!is_finite_point(origin))
        return amb_fail(error, AMBLE_INVALID, "a ground query's origin is not finite");
    amb_ground_hits(ground, origin, offsets, hits, count);
    return true;
}

double amble_ground_height(const amble_ground *ground, amble_point from, amble_vec3 *normal) {
    amble_hit hit = {.height = NAN, .normal = {0, 1, 0}};
    amble_point origin = {from.x, 0, from.z};
    /* A hit's height is a float. The first look finds the ground, and the second measures from
     * there, which keeps its precision on a mountain. */
    for (int look = 0; look < 2 && is_finite_point(origin); look++) {
        amble_vec3 offset = {0, (float)(from.y - origin.y), 0};
        amb_ground_hits(ground, origin, &offset, &hit, 1);
        origin.y += (double)hit.height;
    }
    if (normal)
        *normal = hit.normal;
    return isnan(hit.height) ? (double)NAN : origin.y;
}

void amble_ground_destroy(amble_ground *ground) {
    if (!ground)
        return;
    amble_allocator allocator = ground->allocator;
    amb_release(&allocator, ground);
}
