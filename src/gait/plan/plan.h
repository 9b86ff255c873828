/* The plan: scalar, run once a step or when the command changes, and alone in asking the ground. */
#ifndef AMBLE_GAIT_PLAN_PLAN_H
#define AMBLE_GAIT_PLAN_PLAN_H

#include "gait/body.h"
#include "gait/state.h"

#define NEVER INT64_MAX /* as a tick */

/* Where a sole lies: the point under the ankle, the way it points, and the plane's slopes. */
typedef struct {
    Vec place;
    float yaw, slope_x, slope_z;
} Foothold;

typedef struct {
    Foothold foothold;
    Vec hip, ankle;
} StepEnd;

typedef struct {
    uint32_t number;
    StepEnd start, end;
} StepRecord;

/* What the plan remembers of a walker. A tick never touches it. */
typedef struct {
    amble_point anchor; /* in the world; it follows the walker, so that floats stay small */
    amble_command command;
    int64_t planned_at, lift_at; /* ticks: of the last plan, and of the next lift-off */
    int last_limb, next_limb;    /* the one that lifted last, and the one that lifts next */
    bool blocked;
    StepRecord records[AMBLE_MAX_LEGS];
} Planner;

/* One walker, as the plan is handed it. */
typedef struct {
    const Body *body;
    const amble_ground *ground;
    Planner *planner;
    Gait *gait;
} Subject;

/* In real metres, seconds and degrees, for a leg of this length. */
float amb_natural_pace(float leg_length);
amble_command amb_command_limits(float leg_length);

/* Stands a new walker on the ground below `at`. False if there is none under both feet. */
bool amb_stand(const Subject *subject, amble_point at, float heading, float scale);

/* Plans on from this tick. It must run again at the planner's `lift_at`. */
void amb_plan(const Subject *subject, int64_t tick);

/* The first tick from `tick` on at which a changed command may be planned. */
int64_t amb_replan_tick(const Planner *planner, int64_t tick);

/* The public view of a walker, `fraction` of a tick after the last one. */
amble_walker_state amb_report_state(const Subject *subject, float fraction);
amble_step amb_report_step(const Subject *subject, int limb, float fraction);

#endif
