/* A path, and the rounded line that one walker makes of it. Lengths are in metres. */
#ifndef AMBLE_STEER_PATH_H
#define AMBLE_STEER_PATH_H

#include "base/place.h"
#include "gait/body.h"

#include <amble/amble.h>

/* A place or a way over the horizontal. */
typedef struct {
    double x, z;
} Flat;

typedef struct {
    amble_waypoint point;
    double along;   /* from the first point */
    Flat sum;       /* the integral of the path, less its first point, up to here */
    float speed;    /* the last that was given, here or before; or 0 */
    int next_pause; /* the first point from here on that has one, or the last point */
} Knot;

struct amble_path {
    amble_allocator allocator;
    double rounding; /* a factor on the usual */
    /* A route has been rehearsed on this ground, by a rig of this fingerprint and size. */
    const amble_ground *proven_on;
    uint64_t proven_for;
    float proven_unit;
    uint64_t fingerprint; /* of its points */
    int count;
    Knot knots[];
};

/* The stretch between two stops. Distances along it are the path's, and negative on the way from
 * the walker's start to the first point. */
typedef struct {
    const amble_path *path;
    Flat start;
    double lead_in; /* from there to the first point */
    double from, to;
    double rounding; /* how far before a corner the bend begins */
} Line;

static inline Flat flat_of(amble_point point) {
    return (Flat){point.x, point.z};
}

static inline Flat flat_between(Flat from, Flat to) {
    return (Flat){to.x - from.x, to.z - from.z};
}

static inline Flat flat_moved(Flat place, Flat way, double factor) {
    return (Flat){place.x + way.x * factor, place.z + way.z * factor};
}

static inline double flat_dot(Flat a, Flat b) {
    return a.x * b.x + a.z * b.z;
}

static inline double flat_length(Flat way) {
    return __builtin_sqrt(flat_dot(way, way));
}

static inline Flat flat_left(Flat way) {
    return (Flat){way.z, -way.x};
}

static inline double flat_distance(Flat a, Flat b) {
    return flat_length(flat_between(a, b));
}

static inline Flat flat_facing(float heading) {
    Turn turn = turn_of(heading);
    return (Flat){(double)turn.sin, (double)turn.cos};
}

/* The last point that is not past `along`, or -1 before the first. */
int amb_knot_before(const amble_path *path, double along);
/* With sharp corners, and without regard to the stretch's ends. */
Flat amb_sharp_place(const Line *line, double along);
/* The mean of the places within `rounding`, so the number of points makes no difference. */
Flat amb_rounded_place(const Line *line, double along);
/* How that moves for each metre along: a unit vector on a straight, and shorter in a bend. */
Flat amb_rounded_way(const Line *line, double along);

#endif
