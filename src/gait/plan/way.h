/* The line along which a walker means to go, as stations from behind its feet. */
#ifndef AMBLE_GAIT_PLAN_WAY_H
#define AMBLE_GAIT_PLAN_WAY_H

#include "gait/plan/planning.h"

enum {
    MOST_STATIONS = 72 /* nearly 11 m, for a gallop to stop in */
};
#define EDGE_BEND 0.042f /* metres of change in the rise between stations, that mark an edge */
#define LOOK_AGAIN 0.65f /* seconds that may pass before the next plan */

typedef struct {
    int count, own; /* of stations, and the one at the root */
    int soon;       /* the first that is too far off to slow it yet */
    float x[MOST_STATIONS], y[MOST_STATIONS], z[MOST_STATIONS];
    float left_x[MOST_STATIONS], left_z[MOST_STATIONS];
    float length, width; /* of its stance from the root, along the way and across it */
    float front, flank;  /* the same for its whole body */
} Way;

static inline Vec station_at(const Way *way, int station) {
    return (Vec){way->x[station], way->y[station], way->z[station]};
}

static inline Vec left_at(const Way *way, int station) {
    return (Vec){way->left_x[station], 0, way->left_z[station]};
}

static inline Vec beside_way(const Way *way, int station, float aside) {
    return (Vec){way->x[station] + way->left_x[station] * aside, way->y[station],
                 way->z[station] + way->left_z[station] * aside};
}

/* The ground along one line beside the way. */
typedef struct {
    float aside;
    float heights[MOST_STATIONS];
    float levels[MOST_STATIONS]; /* the same from the root on, less all that it steps over */
    int barrier;                 /* the first station that it cannot get to */
} Track;

/* lookahead.c: the speed that suits the ground, and still lets it stop in time. */
float amb_safe_speed(Planning *p, float effort);

/* track.c */
/* Heights `aside` of every station. */
void amb_probe_track(const Planning *p, const Way *way, float aside, float *heights);
/* Goes from each station that bears to the next, over holes, pits and faces. */
void amb_walk_track(const Planning *p, const Way *way, Track *track);

/* indoors.c, for ground with walls. */
/* Gives the heights along the way, on the floor that the walker is on, and puts each station's
 * place over that floor. */
void amb_follow_floor(const Planning *p, Way *way, float *heights);
/* The first station that a wall or a beam keeps the body from, or else `barrier`. */
int amb_first_obstruction(const Planning *p, const Way *way, const Track *middle, int barrier);
/* Whether turning on the spot for this long would swing the body into a wall. */
bool amb_turns_into_wall(Planning *p, float seconds);

#endif
