/* Legs that the caller has taken from the gait, to reach with or to do without. */
#include "gait/plan/feet.h"
#include "gait/plan/pace.h"

#define TUCK_TIME 0.35f      /* seconds to draw a leg up */
#define RETURN_TIME 0.35f    /* and to put it down again */
#define RETURN_LIFT 0.02f    /* metres that it then arcs up by, to clear the ground */
#define SHORTEST_REACH 0.08f /* seconds that a reach takes, however quick it is asked to be */
#define REACH_ARC 0.2f       /* of the level distance, that a reaching foot arcs up by */
#define ON_GROUND 0.03f      /* metres above it at which a target is taken to be on it */
#define FULL_REACH 0.94f     /* of a leg's greatest, so that its knee does not lock */
#define HIGHEST_REACH 0.5f   /* of that, above the hip */
#define STRAIGHT_BELOW 1e-3f /* metres from under the hip, within which a target has no bearing */
#define STOOP 0.08f          /* of its hip height, that it sinks by for a target on the ground */
#define STEEPEST_SIDE_KICK 0.7f /* metres below the hip, for each metre to the side */
#define STEADY_PACE 0.7f        /* of the natural one: any faster, and it needs all its legs */
#define REACHING_PACE 0.4f      /* the same for a reach, which ends in a stand */

/* The nearest to a target that the sole can get. It gives up distance before height, so that a foot
 * which is sent along the ground stays on it. */
static Vec within_reach(Planning *p, int limb, Vec target, float seconds) {
    const Limb *leg = &p->body->limbs[limb];
    Vec hip = amb_hip_at(p, limb, seconds), left = left_of(amb_course_at(p, seconds).facing);
    hip.y -= leg->sole.ankle_height + STOOP * p->body->hip_height;
    float reach = FULL_REACH * leg->max_reach;
    Vec way = subtract(target, hip);
    float lowest = level_of_body(p) - p->planner->limits.drop - hip.y;
    float under = amb_height_under(p, (Vec){target.x, hip.y, target.z}) - hip.y;
    way.y = clamp(greater(lesser(under, 0), way.y), greater(lowest, -FULL_REACH * reach),
                  HIGHEST_REACH * reach);
    float room = square_root(square(reach) - square(way.y));
    float share = at_most(room / at_least(level_length(way), STRAIGHT_BELOW), 1);
    way = (Vec){way.x * share, way.y, way.z * share};
    /* An upright knee has no way to bend when its leg points along its axis. */
    if (leg->splay == 0) {
        float aside = dot(way, left), most = level_length(way) - absolute(aside) + absolute(way.y);
        most /= STEEPEST_SIDE_KICK;
        way = add_scaled(way, left, clamp(aside, -most, most) - aside);
    }
    return add(hip, way);
}

static void reach(Planning *p, int limb, const LegOrder *order) {
    Step *step = &p->gait->steps[limb];
    float seconds = at_least(order->seconds, SHORTEST_REACH);
    Foothold to = {.place = within_reach(p, limb, amb_from_world(p, order->target), seconds),
                   .yaw = amb_course_at(p, seconds).heading};
    Foothold grounded = to;
    bool touches = !__builtin_isnan(amb_fit_sole(p, limb, &grounded)) &&
                   absolute(to.place.y - grounded.place.y) < LOOK_FROM &&
                   to.place.y < grounded.place.y + ON_GROUND;
    to.place.y -= PIVOT_ROUNDING / 4; /* which the tick adds to a loose, level foot */
    amb_untuck(p, limb);
    float distance = level_length(subtract(to.place, foothold_at(step, 0).place));
    amb_launch(p, limb, touches ? &grounded : &to, seconds, 0);
    amb_arrive_at(step->freed, 1, touches ? 0 : 1);
    amb_add_lobe(step->y, 1, LOBE_MIDDLE, REACH_ARC * distance);
    amb_clear_swing(p, limb, true);
    if (!touches)
        p->planner->legs[limb].lands_at = NEVER;
}

/* The body must have slowed, and the leg beside must be down to take the weight. A controller does
 * not slow for it. */
static bool can_spare(const Planning *p, int limb) {
    int opposite = p->body->limbs[limb].opposite;
    float pace = p->planner->legs[limb].order.mode == LEG_REACHING ? REACHING_PACE : STEADY_PACE;
    bool slow = p->planner->controller.in_charge ||
                root_effort(&p->gait->root) < pace * amb_natural_pace(p->body);
    return slow && p->walking_limbs > 1 &&
           (opposite < 0 || !is_walking(p, opposite) || landing_of(p, opposite) <= 0);
}

static void obey(Planning *p, int limb) {
    Leg *leg = &p->planner->legs[limb];
    LegMode mode = leg->order.mode;
    if (mode == LEG_REACHING)
        reach(p, limb, &leg->order);
    else if (mode == LEG_TUCKED && leg->mode != LEG_TUCKED)
        amb_tuck(p, limb, TUCK_TIME, 0);
    else if (mode == LEG_WALKING && leg->mode != LEG_WALKING)
        amb_leap(p, limb,
                 (Leap){.seconds = RETURN_TIME,
                        .level = level_of_body(p),
                        .leeway = amb_level_leeway(p, limb),
                        .height = RETURN_LIFT});
    p->walking_limbs += (mode == LEG_WALKING) - (leg->mode == LEG_WALKING);
    if (mode == LEG_WALKING && leg->mode != LEG_WALKING) {
        leg->start_level = p->gait->steps[limb].y[0]; /* its height in the air was no level */
        p->planner->last_limb = limb;
        amb_start_cycle(p, limb, RETURN_TIME + p->rhythm.stance);
        for (int other = 0; other < p->body->limb_count; other++)
            p->planner->legs[other].ahead -= other == limb ? 0 : 1;
    }
    leg->mode = mode;
    leg->order.is_new = false;
}

/* An order waits until the body is on its feet. */
void amb_obey_leg_orders(Planning *p) {
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        const Leg *leg = &p->planner->legs[limb];
        bool taking = leg->mode == LEG_WALKING && leg->order.mode != LEG_WALKING;
        if (leg->order.is_new && p->planner->footing == ON_FOOT && (!taking || can_spare(p, limb)))
            obey(p, limb);
    }
}
