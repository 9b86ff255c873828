/* The ground as the rest of the core sees it, and what each kind of ground provides. */
#ifndef AMBLE_GROUND_GROUND_H
#define AMBLE_GROUND_GROUND_H

#include <amble/amble.h>

#define GREATEST_HEIGHT 1e9f /* metres, above or below */

/* Both queries look down from origin + each offset, and take any offset, NaN included. */
typedef struct {
    void (*heights)(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                    float *heights, int count);
    void (*hits)(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                 amble_hit *hits, int count);
    bool may_change; /* between steps, so that what it said before may no longer hold */
} GroundKind;

typedef struct Mesh Mesh;

/* Each kind starts with this, and lies with all its data in one allocation. */
struct amble_ground {
    const GroundKind *kind;
    amble_allocator allocator;
    const Mesh *mesh; /* whose walls and ceilings are in a body's way, or NULL */
    bool has_tags;    /* or supports, so that each footfall is worth a look of its own */
};

static inline amble_point point_from(amble_point origin, amble_vec3 offset) {
    return (amble_point){origin.x + (double)offset.x, origin.y + (double)offset.y,
                         origin.z + (double)offset.z};
}

/* The planner's query: heights above origin.y, NaN where there is no ground, and no checks. A null
 * ground is the plane at Y = 0. */
void amb_ground_heights(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                        float *heights, int count);
/* The same, with whole hits. Every normal is a unit vector that points up. */
void amb_ground_hits(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                     amble_hit *hits, int count);

#endif
