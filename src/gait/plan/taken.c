/* Legs that the caller has taken from the gait, to reach with or to do without. */
#include "gait/plan/planning.h"

#define TUCK_TIME 0.35f /* seconds */
#define RETURN_TIME 0.35f
#define RETURN_LIFT 0.02f    /* metres */
#define SHORTEST_REACH 0.08f /* seconds */
#define REACH_ARC 0.2f       /* of the level distance, that a reaching foot arcs up by */
#define ON_GROUND 0.03f      /* metres above it at which a target is taken to be on it */
#define TUCK_PITCH 0.5f      /* share of the most heel-up: a carried foot hangs */
#define FURTHEST_TARGET 1.5f /* metres from the hip; any further only points the same way */

void amb_tuck(Planning *p, int limb, float seconds) {
    Step *step = &p->gait->steps[limb];
    Course then = amb_course_at(p, seconds);
    Foothold to = amb_home_of(p, limb, &then);
    to.place.y = greater(to.place.y, p->gait->height.start - amb_stature(p));
    amb_launch(p, limb, &to, seconds, TUCK_PITCH * p->body->limbs[limb].most_heel_up);
    amb_arrive_at(step->freed, 1, 1);
    amb_arrive_at(step->tucked, 1, 1);
    amb_add_lobe(step->y, 1, LOBE_EARLY, RETURN_LIFT * 2);
    step->per_roll = 0;
    p->planner->legs[limb].lands_at = NEVER;
}

static void reach(Planning *p, int limb, const LegOrder *order) {
    Step *step = &p->gait->steps[limb];
    Vec hip = amb_hip_at(p, limb, 0), way = subtract(amb_from_world(p, order->target), hip);
    Foothold to = {
        .place = add_scaled(hip, way, at_most(FURTHEST_TARGET / at_least(length(way), 1e-3f), 1)),
        .yaw = amb_course_at(p, order->seconds).heading};
    Foothold grounded = to;
    bool touches = !__builtin_isnan(amb_fit_sole(p, limb, &grounded)) &&
                   to.place.y < grounded.place.y + ON_GROUND;
    amb_untuck(p, limb);
    float distance = level_length(subtract(to.place, foothold_at(step, 0).place));
    amb_launch(p, limb, touches ? &grounded : &to, at_least(order->seconds, SHORTEST_REACH), 0);
    amb_arrive_at(step->freed, 1, 1);
    amb_add_lobe(step->y, 1, LOBE_MIDDLE, REACH_ARC * distance);
    amb_clear_swing(p, limb, true);
    if (!touches)
        p->planner->legs[limb].lands_at = NEVER;
}

static bool others_are_down(const Planning *p, int limb) {
    const Limb *leg = &p->body->limbs[limb];
    return leg->opposite < 0 || !is_walking(p, leg->opposite) || landing_of(p, leg->opposite) <= 0;
}

static void obey(Planning *p, int limb) {
    Leg *leg = &p->planner->legs[limb];
    LegMode mode = leg->order.mode;
    if (mode == LEG_REACHING)
        reach(p, limb, &leg->order);
    else if (mode == LEG_TUCKED && leg->mode != LEG_TUCKED)
        amb_tuck(p, limb, TUCK_TIME);
    else if (mode == LEG_WALKING && leg->mode != LEG_WALKING)
        amb_leap(p, limb, RETURN_TIME, RETURN_LIFT);
    p->walking_limbs += (mode == LEG_WALKING) - (leg->mode == LEG_WALKING);
    if (mode == LEG_WALKING && leg->mode != LEG_WALKING) {
        p->planner->last_limb = limb;
        amb_start_cycle(p, limb, RETURN_TIME + p->rhythm.stance);
        for (int other = 0; other < p->body->limb_count; other++)
            p->planner->legs[other].ahead -= other == limb ? 0 : 1;
    }
    leg->mode = mode;
    leg->order.is_new = false;
}

/* An order waits until the body is on its feet, and the leg beside is down to take the weight. */
void amb_obey_leg_orders(Planning *p) {
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        const Leg *leg = &p->planner->legs[limb];
        bool taking = leg->mode == LEG_WALKING && leg->order.mode != LEG_WALKING;
        if (leg->order.is_new && p->planner->footing == ON_FOOT &&
            (!taking || (others_are_down(p, limb) && p->walking_limbs > 1)))
            obey(p, limb);
    }
}
