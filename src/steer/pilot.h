/* The pilot gives a walker the commands that take it along a path. */
#ifndef AMBLE_STEER_PILOT_H
#define AMBLE_STEER_PILOT_H

#include "gait/plan/plan.h"
#include "steer/path.h"

typedef enum {
    TASK_NONE,
    TASK_WALK,   /* along the stretch */
    TASK_DOCK,   /* onto its end, stepping any way */
    TASK_FACE,   /* the final heading */
    TASK_SETTLE, /* coming to rest */
    TASK_PAUSE,
    TASK_DONE,
} Task;

/* In metres and seconds. */
typedef struct {
    Task task;
    int64_t due;  /* tick */
    int interval; /* ticks between its commands */
    Line line;
    double along;
    int pause_at;    /* the next point that has a pause, or the last */
    int scanned;     /* the first point that may yet be a hairpin */
    bool at_hairpin; /* the stretch ends at that point */

    float speed, haste; /* the second is a factor on every speed */
    float facing, offset, stop_short;
    bool in_formation;
    double mark; /* where along the line it should be by now, in a formation */
    int64_t marked_at;
    Flat goal;      /* where the trip ends */
    bool is_proven; /* the path is a route that was found for this walker, and the ground stays */

    double furthest;    /* along, when it last got anywhere */
    int64_t stalled_at; /* the tick of that */
    int64_t resumes_at, arrived_at;
    int retries; /* since then */
    int redocks; /* at this stop */
} Pilot;

/* pilot.c */
void amb_begin_trip(Pilot *pilot, const Subject *subject, const amble_trip_def *def, bool is_proven,
                    int64_t tick);
/* When it is due, or the plan is, and before that plan. */
void amb_steer(Pilot *pilot, const Subject *subject, int64_t tick);
/* Whether its next stop is its last. It may be NULL. */
bool amb_is_homing(const Pilot *pilot);
/* Whether it has reached that. Likewise. */
bool amb_is_home(const Pilot *pilot);
/* For one that is homing: makes where it is the end of its trip. Ask for a plan afterwards. */
void amb_stop_short(Pilot *pilot, Planner *planner);
/* Whether it has tried all that it can, and got no further. */
bool amb_has_given_up(const Pilot *pilot, const Subject *subject, int64_t tick);
/* All but the place. */
amble_trip_state amb_report_trip(const Pilot *pilot, const Planner *planner);

static inline bool is_under_way(const Pilot *pilot) {
    return pilot && pilot->task != TASK_NONE && pilot->task != TASK_DONE;
}

/* A spring with no goal goes on for (rate + 2 w value) / w^2. */
static inline float coast_of(const Spring *spring) {
    return (spring->rate + 2 * SPRING_RATE * spring->value) / square(SPRING_RATE);
}

/* helm.c */
/* What a walker will come to if it is told to stop now. Its springs lag its commands, but these
 * answer at once, which is what lets the pilot steer without swinging. */
typedef struct {
    Flat place, rest;
    float heading, rest_heading; /* radians */
    double coast;                /* forward, from one place to the other */
    float unit, beat;            /* metres and seconds in a gait unit */
    float force;                 /* and metres a second^2 */
    float seconds;               /* until the next command */
    float spin;                  /* radians a second that it turns at ease */
    float top_speed;
} Helm;

Helm amb_read_helm(const Pilot *pilot, const Subject *subject);
/* Metres to the left of its lane that it is heading for. */
float amb_drift(const Pilot *pilot, const Helm *helm);
/* From where it will rest to where the stretch ends. */
Flat amb_way_to_dock(const Pilot *pilot, const Helm *helm);
/* Metres a second that the path asks for there. */
float amb_asked_speed(const Pilot *pilot, double along);
amble_command amb_walking_command(const Pilot *pilot, const Helm *helm);
amble_command amb_docking_command(const Pilot *pilot, const Helm *helm);
amble_command amb_turning_command(const Helm *helm, float radians);

/* rehearsal.c: the same walk on a copy of the walker, with no poses, on the ground as it is now. */
typedef struct {
    Pilot pilot;
    Planner planner;
    Gait gait;
    Subject subject;
    int64_t tick, last_tick;
} Rehearsal;

void amb_begin_rehearsal(Rehearsal *rehearsal, const Pilot *pilot, const Subject *subject,
                         int64_t tick);
/* False once it has arrived, given up, or walked for a day. */
bool amb_rehearse_for(Rehearsal *rehearsal, int ticks);
void amb_rehearse_all(Rehearsal *rehearsal);
/* Sets the haste with which a trip that has just begun takes this long. */
bool amb_time_trip(Pilot *pilot, const Subject *subject, int64_t tick, double seconds,
                   amble_error *error);

#endif
