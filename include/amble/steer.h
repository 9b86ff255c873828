/* Paths, routes, marching in step and avoidance.
 *
 * Threads: A path never changes, so any number of threads and worlds may share it. The rule in
 * world.h covers the rest. */
#ifndef AMBLE_STEER_H
#define AMBLE_STEER_H

#include <amble/walker.h>
#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most points in a path. */
#define AMBLE_MAX_WAYPOINTS 1000000

/* ---- Paths ----------------------------------------------------------------------------------- */

/* A line of points. It never changes, and any number of walkers, of any size, may share it. */
typedef struct amble_path amble_path;

/* One point of a path. Later releases may add fields at its end. */
typedef struct amble_waypoint {
    amble_point at; /* Y may be NaN: a walker keeps to the floor that its feet are on */
    float speed;    /* metres a second from here on; 0 keeps the speed so far */
    float pause;    /* seconds to stand here */
} amble_waypoint;

/* How to make a path. */
typedef struct amble_path_def {
    size_t size;
    const amble_waypoint *points; /* copied */
    int count;                    /* at least 1 */
    size_t point_size;            /* lets amble_waypoint grow */
    amble_allocator allocator;    /* of the path */
} amble_path_def;

/* A path through those points. */
static inline amble_path_def amble_path_defaults(const amble_waypoint *points, int count) {
    amble_path_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.points = points;
    def.count = count;
    def.point_size = sizeof(amble_waypoint);
    return def;
}

/* Makes a path. Free it with amble_path_destroy. */
AMBLE_API amble_path *amble_path_create(const amble_path_def *def, amble_error *error);
/* Frees a path. Call it only once no walker is on a trip along it. */
AMBLE_API void amble_path_destroy(amble_path *path);
/* Its points, from index 0 until NULL. */
AMBLE_API const amble_waypoint *amble_path_point(const amble_path *path, int index);
/* Metres over the horizontal, from point to point. */
AMBLE_API double amble_path_length(const amble_path *path);

/* ---- Trips ----------------------------------------------------------------------------------- */

/* How to walk a path. */
typedef struct amble_trip_def {
    size_t size;
    const amble_path *path; /* borrowed until the trip has ended */
    double seconds;         /* that it should take, which scales all its speeds; or 0 */
    float speed;            /* metres a second until a point gives another; 0 is its natural pace */
    float facing;           /* the heading to end with; NaN for the one that it comes in on */
    float offset;           /* metres to keep to the left of the path */
    float stop_short;       /* metres before each pause, and the end, at which to stop */
    /* Above 0, it is one of a formation that reaches this far to either side. Those that set off
     * together with one flank round corners alike, and hurry or hang back to keep their ranks. */
    float flank;
} amble_trip_def;

/* Along that path at the walker's natural pace. */
static inline amble_trip_def amble_trip_defaults(const amble_path *path) {
    amble_trip_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.path = path;
    def.facing = NAN;
    return def;
}

/* The world steers the walker from where it is to the path's first point, on through rounded
 * corners, and to a stop at the last. A command, a teleport, follow mode or another trip ends the
 * trip. Fails with AMBLE_LIMIT, giving the least time, if `seconds` is too few. */
AMBLE_API bool amble_walker_travel(amble_world *world, amble_walker walker,
                                   const amble_trip_def *def, amble_error *error);

/* How a trip is going. */
typedef enum amble_trip_phase {
    AMBLE_TRIP_NONE,    /* it is on no trip */
    AMBLE_TRIP_WALKING, /* under way */
    AMBLE_TRIP_PAUSING, /* at a point that has a pause */
    AMBLE_TRIP_BLOCKED, /* by the ground; it goes on if the way clears */
    AMBLE_TRIP_ARRIVED, /* which ends the trip */
} amble_trip_phase;

/* How far a trip has got. */
typedef struct amble_trip_state {
    size_t size;
    amble_trip_phase phase; /* how it is going */
    int next;               /* the index of the point that it is making for, or pausing at */
    double distance;        /* metres still to go */
    double arrived_at;      /* the world's time, or NaN */
    double blocked_at;      /* the time at which it last got anywhere, if it is blocked; or NaN */
    amble_point position;   /* the walker's */
} amble_trip_state;

/* Fills in `state`, whose `size` must be set. */
AMBLE_API bool amble_walker_get_trip(const amble_world *world, amble_walker walker,
                                     amble_trip_state *state, amble_error *error);
/* How the trip will end if the ground stays as it is and nothing disturbs the walker: arrived,
 * blocked, or still under way after a day. It walks a copy there, without posing it. */
AMBLE_API bool amble_walker_foresee_trip(const amble_world *world, amble_walker walker,
                                         amble_trip_state *end, amble_error *error);

/* ---- Routes ---------------------------------------------------------------------------------- */

/* What to search for. */
typedef struct amble_route_def {
    size_t size;
    amble_point goal; /* Y picks the floor at or below it; NaN takes any that can be reached */
    float speed;      /* metres a second at which it will be walked; 0 is its natural pace */
    int max_places;   /* that the search looks at before it gives up; 0 is a million */
} amble_route_def;

/* A route to that goal, at the walker's natural pace. */
static inline amble_route_def amble_route_defaults(amble_point goal) {
    amble_route_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.goal = goal;
    return def;
}

/* A path from where a walker is to a goal, over ground that its limits and its size allow. Free it
 * with amble_path_destroy. Fails with AMBLE_NO_GROUND if there is no route, or AMBLE_LIMIT if the
 * search gave up, and says how near the walker could get. It uses the world's allocator, so
 * searches may run at once only if that allows it. */
AMBLE_API amble_path *amble_route_find(const amble_world *world, amble_walker walker,
                                       const amble_route_def *def, amble_error *error);

/* ---- Marching in step ------------------------------------------------------------------------ */

/* Seconds in which a rig of this height (0: its own) steps once with each leg, on the level at this
 * speed (0: its natural pace). */
AMBLE_API float amble_rig_cycle(const amble_rig *rig, float height, float speed);
/* From within a few steps, its left foot, or its left hind one, lands whenever the world's time is
 * `at` plus a whole number of cycles, and its stride makes up the speed. It breaks step for as long
 * as its speed or the ground would need a cycle under 0.7 or over 2.5 times this one. A cycle of 0
 * gives it back its own time. */
AMBLE_API bool amble_walker_keep_time(amble_world *world, amble_walker walker, float cycle,
                                      double at, amble_error *error);

/* ---- Avoidance ------------------------------------------------------------------------------- */

/* While it is on, ten times a second each walker looks at those near it, and slows or steps aside
 * so as not to touch them. Its command stays as it was. One that stands moves only if it is pressed
 * on, and one in follow mode never. A trip whose end is taken, or walled in, arrives beside those
 * who are there. It starts off, and then no walker affects another. */
AMBLE_API bool amble_world_set_avoidance(amble_world *world, bool on, amble_error *error);
/* Metres round its position that avoidance keeps clear for it; 0 for a stale walker. */
AMBLE_API float amble_walker_radius(const amble_world *world, amble_walker walker);

#ifdef __cplusplus
}
#endif
#endif
