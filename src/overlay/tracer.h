/* What a tracer remembers. Places are absolute, so that the world's origin is free to move. */
#ifndef AMBLE_OVERLAY_TRACER_H
#define AMBLE_OVERLAY_TRACER_H

#include "base/vector.h"

enum {
    FOOTPRINTS_KEPT = 24 /* for each leg */
};

typedef struct {
    int64_t tick; /* -1 until it is filled */
    int planted;  /* a bit for each leg */
} Sample;

typedef struct {
    amble_point place;
    Basis lie;
} Footprint;

/* Rings: a tick, or a footprint's number, lies at its remainder. */
typedef struct {
    amble_point hips[AMBLE_TRACER_TICKS], feet[AMBLE_TRACER_TICKS];
    Footprint footprints[FOOTPRINTS_KEPT];
    int64_t footprint_count;
    uint32_t printed_step; /* the step that left the newest footprint */
} LegTrace;

struct amble_tracer {
    const amble_world *world;
    amble_walker walker;
    const amble_rig *rig; /* after a restore, the id may be given to a walker of another */
    amble_allocator allocator;
    amble_sphere *spheres;
    amble_line *lines;
    int64_t newest_tick;
    Sample samples[AMBLE_TRACER_TICKS];
    LegTrace legs[];
};

/* Where the sample from so many ticks ago lies in the rings, or -1 if there is none. */
int amb_tracer_slot(const amble_tracer *tracer, int ticks_ago);
/* The counts that all the overlays of a rig can reach together. */
amble_geometry amb_overlay_room(const amble_rig *rig);

#endif
