/* The order of a plan. */
#include "gait/plan/carriage.h"
#include "gait/plan/feet.h"
#include "gait/plan/footing.h"
#include "gait/plan/pace.h"
#include "gait/tick/tick.h"

#define ANCHOR_RANGE 4.0f /* metres that a walker strays before its anchor is brought along */

/* Makes now time 0. The splines keep their motion, to be keyed afresh. */
static void restart_clock(const Planning *p) {
    Gait *gait = p->gait;
    Planner *planner = p->planner;
    enum {
        BIPED_SPLINES = 5 /* the first of these; an upright body leaves the rest at 0 */
    };
    Spline *splines[] = {&gait->height, &gait->sway,  &gait->stride, &gait->bend, &gait->arms,
                         &gait->bounce, &gait->pitch, &gait->roll,   &gait->surge};
    for (int i = 0; i < (is_upright(p->body) ? BIPED_SPLINES : COUNT_OF(splines)); i++)
        amb_spline_restart(splines[i], gait->clock);

    float cycles = planner->cycle > 0 ? gait->clock / planner->cycle : 0;
    planner->phase += cycles;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        Step *step = &gait->steps[limb];
        amb_spline_restart(&step->push, gait->clock);
        step->landing = at_least(step->landing - gait->clock, -CLOCK_STOP);
        step->arrival = at_least(step->arrival - gait->clock, -CLOCK_STOP);
        planner->legs[limb].ahead -= cycles;
    }
    gait->clock = 0;
}

static void shift_step_end(StepEnd *end, Vec shift) {
    end->foothold.place = subtract(end->foothold.place, shift);
    end->hip = subtract(end->hip, shift);
    end->ankle = subtract(end->ankle, shift);
}

/* Keeps every float small, so that the walk is as clean after a day as at its start. */
static void recenter(const Planning *p) {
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
    p->planner->controller.level -= shift.y;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        gait->steps[limb].x[0] -= shift.x;
        gait->steps[limb].y[0] -= shift.y;
        gait->steps[limb].z[0] -= shift.z;
        p->planner->legs[limb].under -= shift.y;
        p->planner->legs[limb].start_level -= shift.y;
        shift_step_end(&p->planner->legs[limb].start, shift);
        shift_step_end(&p->planner->legs[limb].end, shift);
    }
}

static bool is_lift_due(const Planning *p, int limb) {
    return p->planner->legs[limb].lift_at <= p->tick;
}

/* Of many legs, two neighbours that were put off to the same tick must not both lift. */
static bool may_lift(Planning *p, int limb) {
    if (is_crawling(p))
        return amb_can_spare(p, limb);
    for (int other = 0; other < p->body->limb_count && !is_biped(p->body); other++)
        if (amb_limbs_conflict(p, limb, other) && landing_of(p, other) > p->gait->tick.seconds &&
            !is_urgent(p))
            return false;
    return true;
}

static void step_feet(Planning *p, bool steered) {
    Planner *planner = p->planner;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        planner->legs[limb].settled &= p->halting;
        if (steered && is_walking(p, limb) && landing_of(p, limb) > 0)
            amb_resteer(p, limb);
    }
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (!is_lift_due(p, limb) || !may_lift(p, limb))
            continue;
        planner->last_limb = limb;
        amb_count_lift(p, limb);
        amb_lift(p, limb);
    }
}

static void plan_feet(Planning *p, bool steered) {
    Planner *planner = p->planner;
    bool lifting = false;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        lifting |= is_lift_due(p, limb);
    amb_choose_rhythm(p, lifting);
    amb_obey_leg_orders(p);

    if (planner->footing == CROUCHING && planner->take_off_at <= p->tick)
        amb_take_off(p);
    else if (planner->footing == ON_FOOT || planner->footing == CROUCHING ||
             (planner->footing == FLYING && planner->controller.in_charge))
        step_feet(p, steered || !lifting);
    amb_keep_footing(p);

    if (planner->footing != CARRIED)
        amb_schedule_lifts(p);
    if (planner->footing == CROUCHING)
        amb_schedule_take_off(p);
    else if (planner->footing == ON_FOOT && planner->jump > 0)
        amb_prepare_jump(p);
    if (planner->footing != ON_FOOT)
        amb_fold_bounce(p);
}

static void plan_body(Planning *p) {
    Footing footing = p->planner->footing;
    if (p->next_limb < 0 || (footing == CROUCHING && p->halting))
        amb_plan_rest(p);
    else if (is_biped(p->body))
        amb_plan_sway(p);
    else if (!is_crawling(p))
        amb_plan_trunk_sway(p);

    Key riding = {0};
    if (is_biped(p->body)) {
        amb_plan_gesture(p);
        amb_plan_tilt(p);
    } else {
        amb_plan_trunk_tilt(p, &riding);
        amb_plan_weight_shift(p);
    }
    if (footing == CARRIED)
        amb_plan_carried_height(p);
    else if (footing == CROUCHING)
        amb_plan_crouch(p);
    else if (amb_plan_landing(p))
        return;
    else if (is_biped(p->body))
        amb_plan_height(p);
    else
        amb_plan_trunk_height(p, riding);
}

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t next_plan(const Planning *p) {
    const Planner *planner = p->planner;
    int64_t due = p->next_limb >= 0 ? planner->legs[p->next_limb].lift_at : NEVER;
    bool waiting =
        planner->footing == CARRIED || (planner->footing == ON_FOOT && planner->jump > 0);
    for (int limb = 0; limb < p->body->limb_count; limb++)
        waiting |= planner->legs[limb].order.is_new;
    if (waiting)
        due = earlier(due, p->tick + REPLAN_TICKS);
    if (planner->footing == FLYING)
        due = earlier(due, amb_landing_tick(p));
    if (p->next_limb < 0 && planner->style.idle > 0)
        due = earlier(due, amb_tick_at(p, p->rest));
    return due;
}

void amb_plan(const Subject *subject, int64_t tick) {
    Planning p;
    amb_begin_planning(&p, subject, tick);
    Planner *planner = p.planner;
    planner->planned_at = tick;
    planner->news = 0;
    restart_clock(&p);
    recenter(&p);
    amb_notice_landing(&p);
    amb_feel_shove(&p);

    Root before = p.gait->root;
    amb_obey_command(&p);
    amb_accept_height(&p);
    const Root *root = &p.gait->root;
    plan_feet(&p, is_urgent(&p) || root->speed.goal != before.speed.goal ||
                      root->strafe.goal != before.strafe.goal ||
                      root->turn.goal != before.turn.goal);
    plan_body(&p);
    amb_keep_body_up(&p);

    for (int limb = 0; limb < p.body->limb_count; limb++)
        if (landing_of(&p, limb) > 0)
            planner->legs[limb].end = amb_step_end_at(&p, limb, landing_of(&p, limb));
    planner->due = next_plan(&p);
}

void amb_request_plan(Planner *planner, int64_t tick) {
    int64_t earliest = planner->planned_at + REPLAN_TICKS;
    planner->due = earlier(planner->due, earliest > tick ? earliest : tick);
}
