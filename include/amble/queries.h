/* Asking a ground about heights, lines of sight and room. Places are in the world, in metres.
 *
 * Threads: Any number of threads may ask at once, as far as a callback ground's own callback
 * allows. */
#ifndef AMBLE_QUERIES_H
#define AMBLE_QUERIES_H

#include <amble/ground.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Looks straight down from origin + each of `count` offsets, and writes a hit for each. A grid is
 * solid, so it also answers a point that lies under its surface. A mesh is not: it gives the
 * nearest floor at or below the point, and its topmost for a Y of INFINITY. An offset whose X or Z
 * is not finite finds no ground. */
AMBLE_API bool amble_ground_query(const amble_ground *ground, amble_point origin,
                                  const amble_vec3 *offsets, amble_hit *hits, int count,
                                  amble_error *error);
/* One point: gives the ground's Y there, or NaN where there is none. `normal` may be NULL. */
AMBLE_API double amble_ground_height(const amble_ground *ground, amble_point from,
                                     amble_vec3 *normal);

/* The metres from `from` to where a line first meets the ground, or NaN if it gets to `to`.
 * `normal` may be NULL. It is exact on a mesh. A grid is tried every half cell, and a callback
 * every 5 cm. */
AMBLE_API double amble_ground_cast(const amble_ground *ground, amble_point from, amble_point to,
                                   amble_vec3 *normal);

/* The room that a body takes: an upright cylinder that is pointed below, so that it clears the
 * steps and slopes that it can walk on. */
typedef struct amble_bulk {
    size_t size;
    float radius, height; /* metres */
    float step;           /* metres from its feet up to that point */
    float slope;          /* degrees at which its underside rises from there */
} amble_bulk;

/* A person's. */
static inline amble_bulk amble_bulk_defaults(void) {
    amble_bulk bulk;
    memset(&bulk, 0, sizeof bulk);
    bulk.size = sizeof bulk;
    bulk.radius = bulk.step = 0.25f;
    bulk.height = 1.8f;
    bulk.slope = 38;
    return bulk;
}

/* Whether nothing is in the way of a body whose feet go straight from one place to another, or stay
 * at one. It does not ask whether anything bears them. If something is, it fails with
 * AMBLE_NO_GROUND. */
AMBLE_API bool amble_ground_has_room(const amble_ground *ground, amble_point from, amble_point to,
                                     const amble_bulk *bulk, amble_error *error);
/* Where a body has room, and a floor all round: the first such floor straight below `wanted` if
 * there is one, and else the nearest, in any direction. A Y of NaN looks from above everything.
 * Fails with AMBLE_NO_GROUND if there is nowhere. It may search the whole ground, so it is not for
 * every frame. */
AMBLE_API bool amble_ground_nearest(const amble_ground *ground, amble_point wanted,
                                    const amble_bulk *bulk, amble_point *found, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif
