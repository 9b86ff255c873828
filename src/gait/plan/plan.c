/* The order of a plan. */
#include "gait/plan/planning.h"
#include "gait/plan/shaping.h"
#include "gait/tick/tick.h"

#define ANCHOR_RANGE 4.0f /* metres that a walker strays before its anchor is brought along */
#define REPLAN_TICKS 3    /* between plans, under a command that keeps changing */

static Planning begin(const Subject *subject) {
    Planning p;
    p.body = subject->body;
    p.ground = subject->ground;
    p.planner = subject->planner;
    p.gait = subject->gait;
    p.forecast_count = 0;
    p.rhythm = (Rhythm){0};
    p.halting = true;
    p.lifting = false;
    p.lift = 0;
    return p;
}

/* Makes now time 0. The splines keep their motion, to be keyed afresh. */
static void restart_clock(Gait *gait, int limb_count) {
    amb_spline_restart(&gait->height, gait->clock);
    amb_spline_restart(&gait->sway, gait->clock);
    amb_spline_restart(&gait->stride, gait->clock);
    for (int limb = 0; limb < limb_count; limb++) {
        Step *step = &gait->steps[limb];
        amb_spline_restart(&step->push, gait->clock);
        step->landing = at_least(step->landing - gait->clock, -CLOCK_STOP);
    }
    gait->clock = 0;
}

static void shift_step_end(StepEnd *end, Vec shift) {
    end->foothold.place = subtract(end->foothold.place, shift);
    end->hip = subtract(end->hip, shift);
    end->ankle = subtract(end->ankle, shift);
}

/* Keeps every float small, so that the walk is as clean after a day as at its start. */
static void recentre(const Planning *p) {
    Gait *gait = p->gait;
    float unwound = gait->root.heading - wrap_angle(gait->root.heading);
    gait->root.heading -= unwound;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        gait->steps[limb].yaw[0] -= unwound;

    Vec shift = {nearest_whole(gait->root.x), nearest_whole(gait->height.start),
                 nearest_whole(gait->root.z)};
    if (length(shift) < ANCHOR_RANGE)
        return;
    p->planner->anchor.x += (double)shift.x * (double)gait->unit;
    p->planner->anchor.y += (double)shift.y * (double)gait->unit;
    p->planner->anchor.z += (double)shift.z * (double)gait->unit;
    gait->root.x -= shift.x;
    gait->root.z -= shift.z;
    gait->height.start -= shift.y;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        gait->steps[limb].x[0] -= shift.x;
        gait->steps[limb].y[0] -= shift.y;
        gait->steps[limb].z[0] -= shift.z;
        shift_step_end(&p->planner->records[limb].start, shift);
        shift_step_end(&p->planner->records[limb].end, shift);
    }
}

/* For a leg that is on its foothold at this time. */
static StepEnd step_end_at(Planning *p, int limb, float time) {
    const Limb *leg = &p->body->limbs[limb];
    const Step *step = &p->gait->steps[limb];
    Vec hip = placed(amb_pelvis_at(p, time), vec_from(leg->hip));
    hip.y += spline_at(&p->gait->height, time).value;
    return (StepEnd){foothold_of(step), hip, foot_at(step, &leg->sole, time).ankle.origin};
}

static void begin_step(Planning *p, int limb) {
    StepRecord *record = &p->planner->records[limb];
    record->number++;
    record->start = step_end_at(p, limb, 0);
    p->planner->last_limb = limb;
    p->planner->lift_at = NEVER;
    p->rhythm = amb_choose_rhythm(p);
    amb_lift(p, limb);
}

void amb_plan(const Subject *subject, int64_t tick) {
    Planning p = begin(subject);
    Planner *planner = p.planner;
    planner->planned_at = tick;
    restart_clock(p.gait, p.body->limb_count);
    recentre(&p);
    amb_obey_command(&p);

    if (tick >= planner->lift_at) {
        begin_step(&p, planner->next_limb);
    } else {
        p.rhythm = amb_choose_rhythm(&p);
        amb_resteer(&p, planner->last_limb);
    }
    amb_schedule_lift(&p, tick);
    amb_plan_sway(&p);
    amb_plan_height(&p);

    float landing = p.gait->steps[planner->last_limb].landing;
    if (landing > 0)
        planner->records[planner->last_limb].end = step_end_at(&p, planner->last_limb, landing);
}

int64_t amb_replan_tick(const Planner *planner, int64_t tick) {
    int64_t earliest = planner->planned_at + REPLAN_TICKS;
    if (earliest < tick)
        earliest = tick;
    return earliest < planner->lift_at ? earliest : planner->lift_at;
}

bool amb_stand(const Subject *subject, amble_point at, float heading, float scale) {
    Planning p = begin(subject);
    float unit = p.body->leg_length * scale;
    at.y = p.ground ? amble_ground_height(p.ground, at, NULL) : 0;
    if (!__builtin_isfinite(at.y))
        return false;
    *p.planner =
        (Planner){.anchor = at, .planned_at = -REPLAN_TICKS, .lift_at = NEVER, .last_limb = 1};
    *p.gait = (Gait){.tick = interval_of(1 / (AMBLE_TICK_RATE * square_root(unit))),
                     .unit = unit,
                     .scale = scale,
                     .root.heading = heading};

    for (int limb = 0; limb < p.body->limb_count; limb++) {
        Foothold home = amb_home_of(&p, limb, &p.gait->root);
        if (!amb_fit_sole(&p, limb, &home))
            return false;
        amb_plant(&p.gait->steps[limb], &home);
    }
    p.gait->height.start = amb_standing_height(&p, 0);
    for (int limb = 0; limb < p.body->limb_count; limb++) {
        StepEnd standing = step_end_at(&p, limb, 0);
        p.planner->records[limb] = (StepRecord){0, standing, standing};
    }
    return true;
}
