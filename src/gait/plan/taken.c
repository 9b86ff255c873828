/* Legs that the caller has taken from the gait, to reach with or to do without. */
#include "gait/plan/carriage.h"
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
#define LET_GO_TIME 0.2f        /* seconds to draw up a foot that the body is leaving behind */
#define COMING_TO_REST 1.0f     /* seconds in which a root all but stops */
#define REACH_SPARE 0.04f       /* metres kept in hand, since the trunk has yet to settle */

enum {
    RETREATS = 6 /* places tried, on the way back from a target to the foot's home */
};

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

/* With a target that is on the ground, or near enough, the foot is planted there. */
static void send_foot(Planning *p, int limb, Vec target, float seconds) {
    Step *step = &p->gait->steps[limb];
    Foothold to = {.place = within_reach(p, limb, target, seconds),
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

/* With the trunk moved so far to the left, and the foot `spare` metres further from its home. */
static bool holds_at(Planning *p, int limb, float time, float aside, float spare) {
    Course course = amb_course_at(p, time);
    Frame sole = sole_of(p, limb), trunk = amb_trunk_at(p, time);
    Vec way = subtract(sole.origin, amb_home_of(p, limb, &course).place);
    sole.origin = add_scaled(sole.origin, normalized(way), spare);
    trunk.origin = add_scaled(trunk.origin, left_of(course.facing), aside);
    trunk.origin.y += amb_standing_height(p, time);
    return amb_leg_holds(p, limb, trunk, sole);
}

/* Whether a reaching leg can keep its foot where that lands, until the body has come to rest. */
static bool can_stay(Planning *p, int limb, float spare) {
    float landing = at_least(landing_of(p, limb), 0), rest = landing + COMING_TO_REST;
    float sway = amb_balancing_sway(p, rest) - p->gait->sway.start;
    return p->gait->steps[limb].freed[0] > 0 ||
           (holds_at(p, limb, landing, 0, spare) && holds_at(p, limb, rest, sway, spare));
}

static void set_mode(Planning *p, int limb, LegMode mode) {
    p->walking_limbs += (mode == LEG_WALKING) - is_walking(p, limb);
    p->planner->legs[limb].mode = mode;
}

/* A foot that would be dragged is drawn up instead, and its order waits for another try. */
static void let_go(Planning *p, int limb) {
    if (p->gait->steps[limb].tucked[0] < 1)
        amb_tuck(p, limb, LET_GO_TIME, 0);
    set_mode(p, limb, LEG_TUCKED);
    p->planner->legs[limb].order.is_new = true;
}

/* If its joints' limits would not let it stay at the target, it goes only part of the way. */
static void reach(Planning *p, int limb) {
    set_mode(p, limb, LEG_REACHING);
    const Step step = p->gait->steps[limb];
    const Leg leg = p->planner->legs[limb];
    float seconds = at_least(leg.order.seconds, SHORTEST_REACH);
    Course then = amb_course_at(p, seconds);
    Vec target = within_reach(p, limb, amb_from_world(p, leg.order.target), seconds);
    Vec back = subtract(amb_home_of(p, limb, &then).place, target);
    back.y = 0;
    for (int i = 0; i <= RETREATS; i++) {
        send_foot(p, limb, add_scaled(target, back, (float)i / RETREATS), seconds);
        if (can_stay(p, limb, i < RETREATS ? REACH_SPARE : 0))
            return;
        p->gait->steps[limb] = step;
        p->planner->legs[limb] = leg;
    }
    let_go(p, limb);
}

static void give_back(Planning *p, int limb) {
    amb_leap(p, limb,
             (Leap){.seconds = RETURN_TIME,
                    .level = level_of_body(p),
                    .leeway = amb_level_leeway(p, limb),
                    .height = RETURN_LIFT});
    p->walking_limbs++;
    p->planner->legs[limb].start_level = p->gait->steps[limb].y[0]; /* the air was no level */
    p->planner->last_limb = limb;
    amb_start_cycle(p, limb, RETURN_TIME + p->rhythm.stance);
    for (int other = 0; other < p->body->limb_count; other++)
        p->planner->legs[other].ahead -= other == limb ? 0 : 1;
    p->planner->legs[limb].mode = LEG_WALKING;
}

static void obey(Planning *p, int limb) {
    Leg *leg = &p->planner->legs[limb];
    leg->order.is_new = false;
    if (leg->order.mode == LEG_REACHING) {
        reach(p, limb);
    } else if (leg->order.mode == LEG_TUCKED && leg->mode != LEG_TUCKED) {
        amb_tuck(p, limb, TUCK_TIME, 0);
        set_mode(p, limb, LEG_TUCKED);
    } else if (leg->order.mode == LEG_WALKING && leg->mode != LEG_WALKING) {
        give_back(p, limb);
    }
}

/* A controller does not slow for an order. */
static bool is_slow_enough(const Planning *p, int limb) {
    float pace = p->planner->legs[limb].order.mode == LEG_REACHING ? REACHING_PACE : STEADY_PACE;
    return p->planner->controller.in_charge ||
           root_effort(&p->gait->root) < pace * amb_natural_pace(p->body);
}

/* The leg beside must be down to take the weight. */
static bool can_spare(const Planning *p, int limb) {
    int opposite = p->body->limbs[limb].opposite;
    return p->walking_limbs > 1 &&
           (opposite < 0 || !is_walking(p, opposite) || landing_of(p, opposite) <= 0);
}

/* An order waits until the body is on its feet, and a new use of a leg until it has slowed. */
static bool may_obey(const Planning *p, int limb) {
    const Leg *leg = &p->planner->legs[limb];
    if (p->planner->footing != ON_FOOT)
        return false;
    if (leg->mode == LEG_WALKING && leg->order.mode != LEG_WALKING)
        return is_slow_enough(p, limb) && can_spare(p, limb);
    bool reaches_anew = leg->mode == LEG_TUCKED && leg->order.mode == LEG_REACHING;
    return !reaches_anew || (is_slow_enough(p, limb) && p->planner->jump == 0);
}

/* By a jump, a shove or a controller. */
static bool is_pulled_away(Planning *p, int limb) {
    if (p->planner->legs[limb].mode != LEG_REACHING || p->gait->steps[limb].freed[0] > 0)
        return false;
    return p->planner->footing != ON_FOOT || p->planner->jump > 0 ||
           (is_urgent(p) && !can_stay(p, limb, 0));
}

void amb_obey_leg_orders(Planning *p) {
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (p->planner->legs[limb].order.is_new && may_obey(p, limb))
            obey(p, limb);
        if (is_pulled_away(p, limb))
            let_go(p, limb);
    }
}
