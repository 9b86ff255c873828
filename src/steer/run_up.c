/* No formula gives a stride that the plan would carry on smoothly, so a copy walks up to the place.
 * Constants are in gait units. */
#include "steer/run_up.h"

#include "base/place.h"
#include "gait/tick/tick.h"

#define RUN_UP 3.0f       /* seconds, in which a body reaches its speed and settles into its gait */
#define SEEDED_EXTRA 1.0f /* seconds more at most, so that a crowd does not come back in step */
#define ABOVE_FEET 0.4f   /* metres from which the floor is looked for, since feet straddle steps */
#define SAME_SPEED 0.25f  /* metres a second, within which a stride suits another velocity */
#define SAME_TURN 0.5f    /* radians a second */
#define SAME_PLACE 0.3f   /* metres */

enum {
    SEEDED_STEPS = 61
};

typedef struct {
    Planner planner;
    Gait gait;
    Subject subject;
} Runner;

static Vec in_gait_units(const Subject *subject, amble_command velocity) {
    float unit = subject->gait->unit, speed = real_speed(subject->body, unit);
    return (Vec){velocity.strafe / speed,
                 velocity.turn * RADIANS_PER_DEGREE * real_second(subject->body, unit),
                 velocity.speed / speed};
}

/* Whether it is doing so nearly what it should be that its own stride will serve. */
static bool is_in_stride(const Subject *subject, const Arrival *arrival) {
    amble_walker_state state = amb_report_state(subject, arrival->fraction);
    Vec off =
        subtract(in_gait_units(subject, arrival->velocity), in_gait_units(subject, state.velocity));
    return subject->planner->footing == ON_FOOT && !subject->planner->controller.in_charge &&
           square(off.x) + square(off.z) <= square(SAME_SPEED) && absolute(off.y) <= SAME_TURN;
}

static bool is_near(const Subject *subject, const Arrival *arrival, bool in_height_alone) {
    amble_point at = amb_report_state(subject, arrival->fraction).position;
    Vec off = way_between(at, arrival->at.position);
    return (in_height_alone ? absolute(off.y) : length(off)) <= SAME_PLACE * subject->gait->unit;
}

static amble_placement from_above(const Subject *subject, amble_placement placement) {
    placement.position.y += (double)(ABOVE_FEET * subject->gait->unit);
    return placement;
}

/* What the caller has set stays, since a record does not hold it. */
static void keep_settings(Planner *fresh, const Subject *subject) {
    const Planner *old = subject->planner;
    fresh->wanted_gait = old->wanted_gait;
    fresh->limits = old->limits;
    fresh->reaction = old->reaction;
    fresh->beat = old->beat;
    fresh->beat_lag = old->beat_lag;
    for (int limb = 0; limb < subject->body->limb_count; limb++) {
        fresh->legs[limb].number = old->legs[limb].number;
        if (old->legs[limb].order.mode == LEG_TUCKED)
            fresh->legs[limb].order = (LegOrder){.mode = LEG_TUCKED, .is_new = true};
    }
}

static int ticks_of_run_up(const Subject *subject) {
    float share = (float)(subject->planner->seed % SEEDED_STEPS) / SEEDED_STEPS;
    return (int)((RUN_UP + SEEDED_EXTRA * share) * AMBLE_TICK_RATE *
                 real_second(subject->body, subject->gait->unit));
}

/* It sets off early enough to end on the arrival's tick, which may mean before time 0. */
static bool run_up(Runner *runner, const Subject *subject, const amble_ground *ground,
                   amble_placement start, const Arrival *arrival) {
    Planner *planner = &runner->planner;
    runner->subject = (Subject){subject->body, ground, planner, &runner->gait};
    if (!amb_stand(&runner->subject, start, subject->gait->scale, subject->planner->seed))
        return false;
    keep_settings(planner, subject);
    amb_restyle(subject->body, planner, &arrival->style);
    planner->command = arrival->velocity;
    int64_t tick = arrival->tick - ticks_of_run_up(subject);
    planner->due = planner->urgent_until = planner->absorbing_until = tick;
    while (tick++ < arrival->tick) {
        gait_advance(&runner->gait);
        if (planner->due <= tick)
            amb_plan(&runner->subject, tick);
    }
    runner->subject.ground = subject->ground;
    return true;
}

/* From where the same run, which began at the origin, would end at the arrival. */
static amble_placement start_for(const Runner *level, const Arrival *arrival) {
    amble_walker_state end = amb_report_state(&level->subject, arrival->fraction);
    amble_placement start = {arrival->at.position, arrival->at.heading - end.heading};
    Vec way = rotated(turned_y(identity_basis(), turn_of(start.heading * RADIANS_PER_DEGREE)),
                      (Vec){(float)end.position.x, 0, (float)end.position.z});
    start.position.x -= (double)way.x;
    start.position.z -= (double)way.z;
    return start;
}

/* The real ground gives the right lean and steps for a slope. Where that has no room for a run, a
 * stride from the level is fitted to it. */
static bool take_new_stride(const Subject *subject, const Arrival *arrival) {
    Runner level, real;
    if (!run_up(&level, subject, NULL, (amble_placement){{0, 0, 0}, 0}, arrival))
        return false;
    bool is_real = subject->ground &&
                   run_up(&real, subject, subject->ground,
                          from_above(subject, start_for(&level, arrival)), arrival) &&
                   is_in_stride(&real.subject, arrival) && is_near(&real.subject, arrival, true);
    const Runner *chosen = is_real ? &real : &level;
    copy_planner(subject->planner, &chosen->planner, subject->body);
    *subject->gait = chosen->gait;
    return true;
}

static void match_velocity(const Subject *subject, const Arrival *arrival) {
    Root *root = &subject->gait->root;
    Vec off =
        subtract(in_gait_units(subject, arrival->velocity),
                 in_gait_units(subject, amb_report_state(subject, arrival->fraction).velocity));
    root->strafe.value += off.x;
    root->turn.value += off.y;
    root->speed.value += off.z;
}

static bool is_reaching(const Subject *subject) {
    for (int limb = 0; limb < subject->body->limb_count; limb++)
        if (subject->planner->legs[limb].order.mode == LEG_REACHING)
            return true;
    return false;
}

bool amb_arrive_moving(const Subject *subject, const Arrival *arrival) {
    Planner *planner = subject->planner;
    if (is_in_stride(subject, arrival) && is_near(subject, arrival, false) &&
        !is_reaching(subject)) {
        amb_restyle(subject->body, planner, &arrival->style);
        planner->jump = 0;
        planner->shove = (Vec){0, 0, 0};
    } else if (!take_new_stride(subject, arrival)) {
        return false;
    }
    if (is_in_stride(subject, arrival))
        match_velocity(subject, arrival);
    return amb_teleport(subject, from_above(subject, arrival->at), arrival->fraction);
}
