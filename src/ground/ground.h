/* The ground as the rest of the core sees it, and what each kind of ground provides. */
#ifndef AMBLE_GROUND_GROUND_H
#define AMBLE_GROUND_GROUND_H

#include <amble/amble.h>

#include "base/place.h"
#include "ground/probes.h"

#define GREATEST_HEIGHT 1e9f /* metres, above or below */

/* Both queries look down from origin + each offset, and take any offset, NaN included. */
typedef struct {
    void (*heights)(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                    float *heights, int count);
    void (*hits)(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                 amble_hit *hits, int count);
    /* As amb_ground_probe, for a kind that is quicker that way than through `heights`; or NULL. */
    void (*probe)(const amble_ground *ground, amble_point origin, float unit, const Probes *probes,
                  float *heights);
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

/* Heights above origin.y, NaN where there is no ground, and no checks. A null ground is the plane
 * at Y = 0. */
void amb_ground_heights(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                        float *heights, int count);
/* The planner's query: the same, with offsets and heights in a `unit` of so many metres. */
void amb_ground_probe(const amble_ground *ground, amble_point origin, float unit,
                      const Probes *probes, float *heights);
/* As amb_ground_heights, with whole hits. Every normal is a unit vector that points up. */
void amb_ground_hits(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                     amble_hit *hits, int count);

#endif
