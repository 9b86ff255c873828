/* A world's storage. */
#ifndef AMBLE_WORLD_WORLD_H
#define AMBLE_WORLD_WORLD_H

#include "steer/dodge.h"
#include "world/crowd.h"
#include "world/events.h"
#include "world/posture.h"

/* Metres. A shorter leg would take a whole step within three ticks. */
#define SHORTEST_LEG 0.02f
#define LONGEST_LEG 1000.0f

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
    amble_jobs jobs; /* with at least one thread */
    const amble_ground *ground;
    const Kernel *kernel;
    amble_point origin;
    int64_t tick;
    double fraction; /* of a tick, since the last */

    int followers; /* walkers in follow mode */
    int pilots;    /* walkers that have one */

    bool avoids;
    int64_t avoided_at; /* tick */
    Cells grid;

    EventLog *logs; /* one for each thread */
    int max_events;

    Crowd **crowds;
    int crowd_count, crowd_capacity;
    int walker_count, first_free;
    Pages walkers;
    Holdings restored_paths; /* its copies of the last snapshot's */
};

Walker *amb_find_walker(const amble_world *world, amble_walker id, amble_error *error);

/* checks.c */
bool amb_check_place(amble_point place, const char *what, amble_error *error);
bool amb_check_heading(float heading, amble_error *error);
bool amb_check_leg(const Walker *walker, int leg, amble_error *error);
bool amb_check_command(amble_command command, amble_error *error);
/* Always false. */
bool amb_fail_for_ground(amble_point at, amble_error *error);

static inline Walker *walker_at(const amble_world *world, int index) {
    PagePlace place = place_in_pages(index);
    return (Walker *)world->walkers.memory[place.page] + place.index;
}

/* An id is a generation above an index. Generations start at 1, so no id is 0. */
static inline amble_walker walker_id(const amble_world *world, int index) {
    return (amble_walker)walker_at(world, index)->generation << 32 | (uint32_t)index;
}

/* Into -360 to 360, where a float holds it well. */
static inline float tidy_heading(float degrees) {
    return (float)__builtin_fmod((double)degrees, 360);
}

static inline Planner *planner_of(const Walker *walker) {
    return crowd_planner(walker->crowd, walker->seat);
}

/* Metres in its gait unit. */
static inline float unit_of(const Walker *walker) {
    return walker->crowd->body->leg_length * walker->scale;
}

/* Of a rig, for a walker this tall. A height of 0 is the rig's own. */
static inline float scale_for(const amble_rig *rig, float height) {
    return height > 0 ? height / amble_rig_height(rig) : 1;
}

/* share.c: work on the world's threads. No two calls that overlap have the same `worker`, which is
 * below the number of threads. Which items it gets differs from run to run. */
typedef void (*RangeWork)(void *context, int worker, int first, int end);
typedef void (*SeatWork)(void *context, int worker, Crowd *crowd, int first, int end);
/* The items from 0 to count - 1, in runs of `least` or more. */
void amb_share_out(const amble_world *world, int count, int least, RangeWork work, void *context);
/* Every seat of every crowd, in runs of whole blocks. */
void amb_share_seats(const amble_world *world, SeatWork work, void *context);

/* seating.c */
/* Finds it, or opens an empty one. */
Crowd *amb_crowd_for(amble_world *world, const amble_rig *rig, Cadence cadence, amble_error *error);
/* An empty crowd must go, since its rig may be freed and another made at the same address. */
void amb_close_crowd(amble_world *world, Crowd *crowd);
void amb_unseat(amble_world *world, const Walker *walker);
/* Whether a step from one tick to another ends in a pose. */
bool amb_is_pose_due(Cadence cadence, int64_t after, int64_t until);

/* tend.c */
/* One call of amble_world_step. */
typedef struct {
    int64_t from_tick;
    double from_fraction, seconds;
} Stretch;

/* Takes a walker out of its block, into `gait`, for the plan to work on. */
Subject amb_open_seat(const amble_world *world, const Crowd *crowd, int seat, Gait *gait);
/* Puts it back, as of the present tick or a later one. */
void amb_close_seat(const amble_world *world, Crowd *crowd, int seat, Gait *gait, int64_t tick);
/* After a change to a planner's `due`. */
void amb_set_alarm(const amble_world *world, Crowd *crowd, int seat, int64_t tick);
/* Tells a walker's tick where its anchor is from the world's origin. */
void amb_place_anchor(const amble_world *world, const Planner *planner, Gait *gait);
/* All that one walker needs on one tick beyond the vector path. */
void amb_tend_seat(const amble_world *world, Crowd *crowd, int seat, int64_t tick,
                   const Stretch *stretch, EventLog *log);
/* Before and after a step, for a walker in follow mode. */
void amb_open_following(const amble_world *world, Crowd *crowd, int seat, const Stretch *stretch);
void amb_close_following(const amble_world *world, Crowd *crowd, int seat, const Stretch *stretch);

/* step.c: poses a walker afresh from its gait and its posture. */
void amb_pose_walker(amble_world *world, Walker *walker);

static inline Subject open_walker(const amble_world *world, const Walker *walker, Gait *gait) {
    return amb_open_seat(world, walker->crowd, walker->seat, gait);
}

/* Always true, so that a call can end on it. */
static inline bool plan_soon(const amble_world *world, const Walker *walker) {
    amb_request_plan(planner_of(walker), world->tick + 1);
    amb_set_alarm(world, walker->crowd, walker->seat, world->tick);
    return true;
}

/* After a change that shows at once. */
static inline void close_walker(amble_world *world, Walker *walker, Gait *gait) {
    amb_close_seat(world, walker->crowd, walker->seat, gait, world->tick);
    amb_pose_walker(world, walker);
}

/* avoidance.c */
/* Makes room for so many walkers, if it is on. */
bool amb_reserve_avoidance(amble_world *world, int walkers, amble_error *error);
/* For an index that no longer has a walker. */
void amb_forget_presence(amble_world *world, int index);
/* Once every walker has run this tick. */
void amb_avoid(amble_world *world, int64_t tick);

/* trips.c: takes back the pilot's last command too. Ask for a plan afterwards. */
void amb_end_trip(const Walker *walker);

#endif
