/* A world's storage. */
#ifndef AMBLE_WORLD_WORLD_H
#define AMBLE_WORLD_WORLD_H

#include "steer/pilot.h"
#include "world/crowd.h"
#include "world/posture.h"

#define FARTHEST_PLACE 1e9 /* metres from zero, along any axis */

/* What an id leads to. It keeps its index while its seat in the crowd may change. */
typedef struct {
    uint32_t generation;
    Crowd *crowd; /* NULL once removed; `seat` then links to the next free index, or is -1 */
    int seat;
    const amble_rig *rig;
    float scale;
    Posture *posture;
    Pilot *pilot; /* or NULL */
} Walker;

struct amble_world {
    amble_allocator allocator;
    const amble_ground *ground;
    const Kernel *kernel;
    amble_point origin;
    int64_t tick;
    double fraction; /* of a tick, since the last */

    int followers; /* walkers in follow mode */
    int pilots;    /* walkers that have one */

    amble_event *events;
    int event_count, max_events, events_lost;

    Crowd **crowds;
    int crowd_count, crowd_capacity;
    Walker *walkers;
    int walker_count, walker_capacity, first_free;
};

Walker *amb_find_walker(const amble_world *world, amble_walker id, amble_error *error);
bool amb_check_place(amble_point place, const char *what, amble_error *error);

bool amb_check_leg(const Walker *walker, int leg, amble_error *error);
bool amb_check_range(const char *what, float value, float low, float high, const char *unit,
                     amble_error *error);
bool amb_check_command(amble_command command, amble_error *error);

/* An id is a generation above an index. Generations start at 1, so no id is 0. */
static inline amble_walker walker_id(const amble_world *world, int index) {
    return (amble_walker)world->walkers[index].generation << 32 | (uint32_t)index;
}

/* Into -360 to 360, where a float holds it well. */
static inline float tidy_heading(float degrees) {
    return (float)__builtin_fmod((double)degrees, 360);
}

static inline Planner *planner_of(const Walker *walker) {
    return &walker->crowd->planners[walker->seat];
}

/* step.c */
/* Takes a walker out of its block, into `gait`, for the plan to work on. */
Subject amb_open_seat(const amble_world *world, const Crowd *crowd, int seat, Gait *gait);
/* Puts it back, as of the present tick or a later one. */
void amb_close_seat(const amble_world *world, Crowd *crowd, int seat, Gait *gait, int64_t tick);
/* After a change to a planner's `due`. */
void amb_set_alarm(const amble_world *world, Crowd *crowd, int seat, int64_t tick);
/* Tells a walker's tick where its anchor is from the world's origin. */
void amb_place_anchor(const amble_world *world, const Planner *planner, Gait *gait);
/* Poses a walker afresh from its gait and its posture. */
void amb_pose_walker(amble_world *world, Walker *walker);

/* trips.c: takes back the pilot's last command too. Ask for a plan afterwards. */
void amb_end_trip(const Walker *walker);

/* events.c */
void amb_add_event(amble_world *world, const Subject *subject, amble_walker walker, int64_t tick,
                   amble_event_kind kind, int limb);
void amb_sort_events(amble_world *world);

#endif
