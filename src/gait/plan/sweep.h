/* Points under a foot, at even times over the rest of its swing. Nothing here depends on the lane
 * type, since sweep.c has four samples in each lane and its callers have one number. */
#ifndef AMBLE_GAIT_PLAN_SWEEP_H
#define AMBLE_GAIT_PLAN_SWEEP_H

#include "gait/body.h"
#include "ground/probes.h"

/* One more sample, at the landing itself, fills the last vector and is left out of every answer. */
enum {
    SAMPLES = 7,        /* times, over smooth ground */
    CLOSE_SAMPLES = 15, /* and near an edge */
    MOST_SAMPLES = CLOSE_SAMPLES + 1,
    POINTS = 5,       /* of a sole: each side of its heel and its tip, and one between */
    CLOSE_POINTS = 9, /* and each side of its ball and its middle */
    MOST_POINTS = CLOSE_POINTS,
};

typedef struct {
    int samples, points;
    float left;      /* share of the swing that it covers */
    float most_lobe; /* metres; a higher one would jerk the foot */
    /* These three have every sample of each point in turn. */
    Probes eyes; /* above the points */
    float y[MOST_PROBES], ground[MOST_PROBES];
    float travel_left[MOST_SAMPLES];
    float lack[MOST_SAMPLES]; /* metres by which each sample is too low */
} Sweep;

_Static_assert(MOST_POINTS *MOST_SAMPLES <= MOST_PROBES, "a sweep is probed in one batch");

/* Where a point's samples start. */
static inline int row_of(const Sweep *sweep, int point) {
    return point * (sweep->samples + 1);
}

/* The opposite foot, which stands still meanwhile. */
typedef struct {
    const Limb *other;
    amble_vec3 place, forward;
    float travel_left; /* of the swinging one, now */
} Passing;

typedef struct {
    float early, late;
} Lobes;

/* `fields` are the floats of a Step. */
void amb_sweep_foot(const float *fields, const Sole *sole, Sweep *sweep);
/* Metres of a middle lobe, outward, that take it past the opposite foot. */
float amb_bow_needed(const Sweep *sweep, const Passing *passing);
void amb_bow_sweep(Sweep *sweep, const Passing *passing, amble_vec3 lobe);
/* Needs the ground. */
void amb_measure_lack(Sweep *sweep);
/* The heights that make up the lack. The two share the work in the middle. */
Lobes amb_lobes_needed(const Sweep *sweep);

#endif
