/* Carries a walker along on a platform that moves. */
#include "gait/plan/move.h"

#define WIDEST_STRADDLE 1.3f /* of its step up: the most height that two supports may part by */

static void move_ends_of(float *arrival, float start, float end) {
    arrival[0] += start;
    amb_arrive_at(arrival, 1, arrival[0] + (end - start));
}

/* The two ends of a step may stand on different things. A foot in the air blends their motions. */
static void move_step(Step *step, Leg *leg, const Move *start, const Move *end) {
    if (start == end) {
        move_rigidly(step, leg, end);
        return;
    }
    Vec to = displacement(end, foothold_of(step).place);
    Vec from = displacement(start, leg->start.foothold.place);
    move_ends_of(step->x, from.x, to.x);
    move_ends_of(step->y, from.y, to.y);
    move_ends_of(step->z, from.z, to.z);
    move_ends_of(step->yaw, start->angle, end->angle);
    turn_pair(end, step->slope_x, step->slope_z);
    leg->under += to.y;
    leg->start_level += from.y;
    move_step_end(&leg->start, start);
    move_step_end(&leg->end, end);
}

bool amb_stands_on(const Body *body, const Planner *planner, uint32_t support) {
    for (int limb = 0; limb < body->limb_count; limb++)
        if (planner->legs[limb].support == support || planner->legs[limb].last_support == support)
            return planner->footing != CARRIED || planner->controller.in_charge;
    return false;
}

/* How much of its weight is on a support, from 0 to 1. */
static float share_on(const Planning *p, uint32_t support) {
    float share = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        const Leg *leg = &p->planner->legs[limb];
        float left = smoothstep(swing_left(&p->gait->steps[limb], p->gait->clock));
        if (is_walking(p, limb))
            share += mix(leg->support == support, leg->last_support == support, left);
    }
    return share / (float)p->walking_limbs;
}

/* As a lift leaves with some of its feet, the fewer must come over to the rest. */
static void choose_side(const Planning *p, uint32_t support, float share) {
    float sums[2] = {0}, counts[2] = {0};
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        bool on = p->planner->legs[limb].support == support;
        sums[on] += is_walking(p, limb) ? p->gait->steps[limb].y[0] : 0;
        counts[on] += is_walking(p, limb) ? 1 : 0;
    }
    float apart = absolute(sums[1] * counts[0] - sums[0] * counts[1]);
    if (apart <= WIDEST_STRADDLE * p->planner->limits.step_up * counts[0] * counts[1])
        return;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        p->planner->legs[limb].adrift =
            (p->planner->legs[limb].support == support) != (share > 0.5f);
}

void amb_ride_support(const Subject *subject, uint32_t support, amble_placement from,
                      amble_placement to, int64_t tick) {
    Planning p;
    amb_begin_planning(&p, subject, tick);
    Planner *planner = p.planner;
    Root *root = &p.gait->root;
    Vec shift = way_between(from.position, to.position);
    Move move = move_about(amb_from_world(&p, from.position),
                           wrap_angle((to.heading - from.heading) * RADIANS_PER_DEGREE),
                           scaled(shift, 1 / p.gait->unit));

    /* The body's shift goes into the anchor, so that a long ride adds no rounding to the feet. */
    float share = share_on(&p, support);
    bool straddles = share > 0 && share < 1;
    Vec center = {root->x, 0, root->z}, own = displacement(&move, center),
        carried = scaled(own, share);
    Move on = move_about(center, move.angle, subtract(own, carried)),
         off = move_about(center, 0, scaled(carried, -1));
    planner->anchor = shifted(planner->anchor, carried, p.gait->unit);
    root->heading += move.angle * share;
    Controller *controller = &planner->controller;
    controller->from.position = shifted(controller->from.position, carried, p.gait->unit);
    controller->from.heading += move.angle * share / RADIANS_PER_DEGREE;
    if (!controller->is_fresh) {
        controller->to = controller->from;
        controller->wanted_heading += move.angle * share / RADIANS_PER_DEGREE;
    }

    for (int limb = 0; limb < p.body->limb_count; limb++) {
        Leg *leg = &planner->legs[limb];
        if (p.gait->clock >= landing_of(&p, limb))
            leg->last_support = leg->support;
        move_step(&p.gait->steps[limb], leg, leg->last_support == support ? &on : &off,
                  leg->support == support ? &on : &off);
        leg->settled &= !straddles;
    }
    if (straddles && planner->footing == ON_FOOT)
        choose_side(&p, support, share);
    if (straddles || absolute(root->heading) > 2 * PI)
        amb_request_plan(planner, tick + 1);
}
