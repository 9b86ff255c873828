/* Keeping its feet when the plan is upset: by a shove, a controller, or ground that goes away. */
#include "gait/plan/feet.h"
#include "gait/plan/footing.h"

#define SHOVE_TILT 2.6f    /* radians a second that the trunk is knocked, for each metre a second */
#define HARDEST_SHOVE 3.2f /* metres a second, for a range of 1 m */
#define HARDEST_SIDE_SHOVE 2.0f /* the same, for legs that could cross */
#define WRONG_FOOTED 0.6f  /* of its range: a foothold this far from home will not hold it up */
#define WORTH_A_LEAP 0.15f /* metres by which another must be nearer */
#define QUICK_STEP 0.15f   /* seconds: the least that a redirected foot takes */
#define RESCUE_STEP 0.28f  /* seconds, for a foot that has lost its ground */
#define SHYING 2.0f        /* times as far as a lost foot is from the middle, that the body shies */
#define LEVEL_SLACK 0.02f  /* metres under its lowest that a pelvis may be planned, and left */
#define RESCUE_LIFT 0.03f  /* metres that a rescued foot arcs up by */
#define CHECK_SPACING (QUICK_STEP / 2) /* seconds between looks at the planned height */
#define OVERHEAD 3.0f /* metres above the pelvis: higher than a jump lands, or a leg goes */

enum {
    HEIGHT_CHECKS = 6 /* about a step's worth */
};

static void start_staggering(const Planning *p) {
    p->planner->urgent_until = amb_tick_at(p, STAGGER_TIME);
    for (int limb = 0; limb < p->body->limb_count; limb++)
        p->planner->legs[limb].settled = false;
}

/* It stops short of a wall or an edge, however hard it was pushed. */
static Vec bearable_shove(Planning *p, Vec shove) {
    Course now = amb_course_at(p, 0);
    Vec way = normalized(shove);
    float hardest = p->body->limbs[0].splay != 0 ? HARDEST_SHOVE
                                                 : mix(HARDEST_SHOVE, HARDEST_SIDE_SHOVE,
                                                       absolute(dot(way, left_of(now.facing))));
    float speed = lesser(length(shove), hardest * p->body->range);
    float already = at_least(dot(velocity_of(&now), way), 0);
    now.place.y = level_of_body(p);
    float room = amb_room_to_coast(p, now.place, way, COAST_TIME * (already + speed));
    return scaled(way, at_least(room / COAST_TIME - already, 0));
}

void amb_feel_shove(Planning *p) {
    Planner *planner = p->planner;
    Gait *gait = p->gait;
    Vec shove = {planner->shove.x, 0, planner->shove.z};
    if (length(shove) == 0 || planner->footing != ON_FOOT)
        return;
    Turn facing = turn_of(gait->root.heading);
    Vec blow = scaled(normalized(shove), SHOVE_TILT * at_most(length(shove), HARDEST_SHOVE));
    gait->feel.lean.rate += dot(blow, forward_of(facing));
    gait->feel.bank.rate -= dot(blow, left_of(facing));
    planner->shove = (Vec){0};
    if (planner->controller.in_charge)
        return;
    shove = bearable_shove(p, shove);
    gait->root.speed.value += dot(shove, forward_of(facing));
    gait->root.strafe.value += dot(shove, left_of(facing));
    forget_forecast(p);
    start_staggering(p);
}

static float miss_at(Planning *p, int limb, Vec place, float time) {
    Course course = amb_course_at(p, time);
    return distance_from_home(p, limb, place, &course);
}

/* A foot that is too far into its swing to be steered starts a new one from where it is. */
static void redirect(Planning *p, int limb) {
    float landing = landing_of(p, limb);
    Foothold to = foothold_of(&p->gait->steps[limb]);
    float miss = miss_at(p, limb, to.place, landing);
    Leg *leg = &p->planner->legs[limb];
    if (leg->redirected || miss < WRONG_FOOTED * p->body->range)
        return;
    Leap leap = {.seconds = at_least(landing, QUICK_STEP),
                 .level = level_of_body(p),
                 .leeway = amb_level_leeway(p, limb)};
    leg->redirected = amb_find_landing(p, limb, leap, &to) &&
                      miss_at(p, limb, to.place, leap.seconds) < miss - WORTH_A_LEAP;
    if (leg->redirected)
        amb_leap_to(p, limb, leap, &to);
}

/* A standing body staggers away from the feet that have lost their ground, toward the rest. */
static void shy_away(Planning *p, Vec lost) {
    Root *root = &p->gait->root;
    if (!p->halting || p->planner->controller.in_charge || root_effort(root) > STILL_SPEED)
        return;
    float speed =
        lesser(SHYING * level_length(lost) / COAST_TIME, HARDEST_SIDE_SHOVE * p->body->range);
    root->speed.value -= speed * normalized(lost).z;
    root->strafe.value -= speed * normalized(lost).x;
    forget_forecast(p);
    start_staggering(p);
}

/* Steps the feet that have lost their ground to the level of the rest. False if it must fall. */
static bool rescue_feet(Planning *p) {
    Planner *planner = p->planner;
    float sum = 0, count = 0, lost_count = 0;
    Vec lost = {0};
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (is_walking(p, limb) && planner->legs[limb].adrift) {
            lost = add(lost, vec_from(p->body->limbs[limb].home));
            lost_count++;
        } else if (is_walking(p, limb)) {
            sum += p->gait->steps[limb].y[0];
            count++;
        }
    }
    if (count == 0 || lost_count == 0)
        return count > 0;
    if (planner->footing == ON_FOOT)
        shy_away(p, scaled(lost, 1 / lost_count));
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        Leg *leg = &planner->legs[limb];
        if (!leg->adrift || !is_walking(p, limb))
            continue;
        Leap leap = {.seconds = RESCUE_STEP,
                     .level = sum / count,
                     .leeway = planner->limits.step_up,
                     .height = RESCUE_LIFT};
        Foothold to;
        if (!amb_find_landing(p, limb, leap, &to))
            return false;
        amb_leap_to(p, limb, leap, &to);
        leg->adrift = false;
    }
    return true;
}

/* Let go of by a controller that had put it under the ground. */
static bool is_buried(const Planning *p) {
    Vec feet = {p->gait->root.x, level_of_body(p), p->gait->root.z};
    return p->planner->blocked && amb_gap_below(p, feet) < -LOOK_FROM;
}

/* Or one that had left every foot on nothing. */
static bool is_stranded(const Planning *p) {
    if (!p->halting || p->planner->controller.in_charge)
        return false;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) &&
            !(amb_gap_below(p, foothold_of(&p->gait->steps[limb]).place) > p->planner->limits.drop))
            return false;
    return true;
}

/* Ground that has only just appeared may have been taken for a foothold, however high it is. */
static void give_up_footholds_overhead(const Planning *p) {
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) && p->gait->steps[limb].y[0] > p->gait->height.start + OVERHEAD)
            p->planner->legs[limb].adrift = true;
}

void amb_keep_footing(Planning *p) {
    Planner *planner = p->planner;
    if (planner->footing == CARRIED) {
        amb_watch_for_ground(p);
        return;
    }
    give_up_footholds_overhead(p);
    if (!rescue_feet(p) || (planner->footing == ON_FOOT &&
                            (amb_is_carried_off(p) || is_buried(p) || is_stranded(p)))) {
        amb_leave_ground(p);
    } else if (planner->footing == ON_FOOT && is_urgent(p)) {
        for (int limb = 0; limb < p->body->limb_count; limb++)
            if (is_walking(p, limb) && landing_of(p, limb) > 0)
                redirect(p, limb);
    }
}

/* Feet that cannot keep up would drag the pelvis down to them. It stays up, and lets them trail. */
void amb_keep_body_up(Planning *p) {
    const Controller *controller = &p->planner->controller;
    if (!controller->in_charge || p->planner->footing != ON_FOOT)
        return;
    float upright = controller->level + p->stature;
    float lowest = amb_deepest_crouch(p, upright) + at_most(controller->climb, 0) * RESCUE_STEP;
    float planned = lowest;
    for (int i = 1; i <= HEIGHT_CHECKS; i++)
        planned = lesser(planned, spline_at(&p->gait->height, CHECK_SPACING * (float)i).value);
    if (planned > lowest - LEVEL_SLACK)
        return;
    amb_spline_restart(&p->gait->height, 0);
    ease_to(&p->gait->height, QUICK_STEP, lowest);
}
