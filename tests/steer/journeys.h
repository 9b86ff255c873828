/* What the tests of paths and routes share. */
#ifndef AMBLE_TESTS_STEER_JOURNEYS_H
#define AMBLE_TESTS_STEER_JOURNEYS_H

#include "world/bodies.h"

#include <amble/amble.h>

#include <stdlib.h>

#define LONGEST_JOURNEY 200 /* seconds */

static inline amble_waypoint point_at(double x, double z) {
    return (amble_waypoint){.at = {x, NAN, z}};
}

/* The points are in leg lengths. */
static inline amble_path *path_for(const Trial *trial, amble_waypoint *points, int count) {
    for (int i = 0; i < count; i++) {
        points[i].at.x *= trial->leg;
        points[i].at.z *= trial->leg;
    }
    amble_path_def def = amble_path_defaults(points, count);
    amble_path *path = amble_path_create(&def, NULL);
    assert_non_null(path);
    return path;
}

static inline void set_off(Trial *trial, amble_trip_def def) {
    amble_error error;
    if (!amble_walker_travel(trial->world, trial->walker, &def, &error))
        fail_msg("%s", error.message);
}

static inline amble_trip_state trip_of(const Trial *trial) {
    amble_trip_state trip = {.size = sizeof trip};
    assert_true(amble_walker_get_trip(trial->world, trial->walker, &trip, NULL));
    return trip;
}

/* One frame. False once it has arrived. */
static inline bool goes_on(Trial *trial) {
    trial_frame(trial);
    assert_true(amble_world_time(trial->world) < LONGEST_JOURNEY);
    return trip_of(trial).phase != AMBLE_TRIP_ARRIVED;
}

static inline void walk_to_the_end(Trial *trial) {
    while (goes_on(trial)) {
    }
}

/* In leg lengths, as are `x` and `z`. */
static inline double distance_from(const Trial *trial, double x, double z) {
    amble_point at = trial_state(trial).position;
    return hypot(at.x / trial->leg - x, at.z / trial->leg - z);
}

#endif
