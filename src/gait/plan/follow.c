/* Follow mode: a game's controller moves the root, and the plan only keeps the legs under it. */
#include "gait/plan/planning.h"
#include "gait/tick/root.h"

#define NOTICED_CHANGE 0.12f /* of velocity, in metres or radians a second, that needs a new plan  \
                              */
#define FASTEST_TURN 12.0f   /* radians a second; the body lags a controller that snaps round */
#define FORESEEN_TURN 6.5f   /* and the most that is assumed to go on */
#define TELEPORTING 20.0f    /* metres a second */
#define LEAVING_GAP 0.06f    /* metres above the ground, for a controller that is jumping */
#define LEAVING_CLIMB 1.0f   /* metres a second, beyond what a slope would give */
#define ARRIVING_GAP 0.03f
#define TUCK_TIME 0.22f     /* seconds */
#define ARRIVING_TIME 0.16f /* seconds before the ground at which the legs reach for it */
#define SHORTEST_ARRIVAL 0.07f
#define CATCH_UP_TIME 0.15f /* seconds for the pelvis to join a carried body's height */

/* Metres from the controller's feet down to the ground, or NaN. */
static float gap_below(const Planning *p, float time) {
    const Root *root = &p->gait->root;
    Turn facing = turn_of(root->heading);
    Vec place = {root->x, p->planner->controller.level + LOOK_FROM, root->z};
    place = add_scaled(place, forward_of(facing), root->speed.value * time);
    place = add_scaled(place, left_of(facing), root->strafe.value * time);
    return p->planner->controller.level - amb_height_under(p, place);
}

static bool is_leaving_ground(const Planning *p) {
    float gap = gap_below(p, 0), climb = p->planner->controller.climb;
    return !(gap < p->planner->limits.drop) ||
           (gap > LEAVING_GAP &&
            climb > LEAVING_CLIMB + p->planner->limits.slope * root_effort(&p->gait->root) / 2);
}

/* Seconds until a carried body is down, or 0 if that is not yet in sight. */
static float arrival_time(const Planning *p) {
    float gap = gap_below(p, SHORTEST_ARRIVAL), fall = -p->planner->controller.climb;
    bool resting = absolute(fall) < 0.1f && gap < p->planner->limits.drop / 2;
    if (!resting && !(fall >= 0 && gap < ARRIVING_GAP + fall * ARRIVING_TIME))
        return 0;
    return resting ? ARRIVING_TIME
                   : clamp(gap / at_least(fall, 0.1f), SHORTEST_ARRIVAL, ARRIVING_TIME);
}

void amb_follow_footing(Planning *p) {
    Planner *planner = p->planner;
    if (planner->footing == CARRIED) {
        float time = planner->controller.in_charge ? arrival_time(p) : amb_fall_time(p);
        if (time > 0)
            amb_come_down(p, time, 0);
    } else if (planner->controller.in_charge && planner->footing == ON_FOOT &&
               is_leaving_ground(p)) {
        for (int limb = 0; limb < p->body->limb_count; limb++)
            if (is_walking(p, limb))
                amb_tuck(p, limb, TUCK_TIME);
        planner->footing = CARRIED;
        if (planner->controller.climb > 0)
            planner->news |= 1u << AMBLE_EVENT_JUMPED;
    }
}

void amb_plan_carried_height(Planning *p) {
    const Controller *controller = &p->planner->controller;
    float time = greater(CATCH_UP_TIME, 4 * p->gait->tick.seconds);
    float climb = controller->in_charge ? controller->climb : 0;
    Key key = {time, controller->level + climb * time + amb_stature(p), climb};
    amb_spline_through(&p->gait->height, &key, 1, 0);
}

static void hold(Spring *spring, float value) {
    *spring = (Spring){value, 0, value};
}

static amble_placement between(amble_placement from, amble_placement to, double share) {
    return (amble_placement){{from.position.x + (to.position.x - from.position.x) * share,
                              from.position.y + (to.position.y - from.position.y) * share,
                              from.position.z + (to.position.z - from.position.z) * share},
                             from.heading + (to.heading - from.heading) * (float)share};
}

/* Places the root at the last tick so that, `fraction` of a tick later, it is exactly here. */
static void place_root(Gait *gait, Vec place, float heading, float fraction) {
    Root *root = &gait->root;
    Interval extra = interval_of(fraction * gait->tick.seconds);
    root->heading += wrap_angle(heading - root->heading - root->turn.value * extra.seconds);
    Root later = *root;
    root_advance(&later, extra);
    root->x += place.x - later.x;
    root->z += place.z - later.z;
}

void amb_begin_following(const Subject *subject, double seconds, float fraction) {
    Planning p;
    amb_begin_planning(&p, subject, 0);
    Controller *controller = &p.planner->controller;
    float duration = (float)seconds / square_root(p.gait->unit);
    Vec way = subtract(amb_from_world(&p, controller->to.position),
                       amb_from_world(&p, controller->from.position));
    if (length(way) > TELEPORTING * greater(duration, p.gait->tick.seconds) &&
        amb_teleport(subject, controller->to, fraction))
        return;
    float turn =
        wrap_angle((controller->wanted_heading - controller->from.heading) * RADIANS_PER_DEGREE);
    controller->to.heading =
        controller->from.heading +
        clamp(turn, -FASTEST_TURN * duration, FASTEST_TURN * duration) / RADIANS_PER_DEGREE;
}

void amb_follow_controller(const Subject *subject, double share, double seconds, int64_t tick,
                           float fraction) {
    Planning p;
    amb_begin_planning(&p, subject, tick);
    Controller *controller = &p.planner->controller;
    Root *root = &p.gait->root;
    float per_second = square_root(p.gait->unit) / (float)seconds;
    amble_placement now = between(controller->from, controller->to, share);
    amble_point from = controller->from.position, to = controller->to.position;
    Vec velocity =
        scaled((Vec){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)},
               per_second / p.gait->unit);
    Vec place = amb_from_world(&p, now.position);
    float heading = now.heading * RADIANS_PER_DEGREE;
    float turn =
        (controller->to.heading - controller->from.heading) * RADIANS_PER_DEGREE * per_second;

    Turn facing = turn_of(heading);
    hold(&root->speed, clamp(dot(velocity, forward_of(facing)), -TELEPORTING, TELEPORTING));
    hold(&root->strafe, clamp(dot(velocity, left_of(facing)), -TELEPORTING, TELEPORTING));
    hold(&root->turn, clamp(turn, -FORESEEN_TURN, FORESEEN_TURN));
    place_root(p.gait, place, heading, fraction);
    controller->level = place.y;
    controller->climb = clamp(velocity.y, -3 * TELEPORTING, 3 * TELEPORTING);
    if (fraction > 0)
        return;

    Vec motion = {root->speed.value, root->turn.value, root->strafe.value};
    bool stopped = dot(motion, motion) == 0,
         was_stopped = dot(controller->planned, controller->planned) == 0;
    if (length(subtract(motion, controller->planned)) > NOTICED_CHANGE || stopped != was_stopped ||
        (p.planner->footing == ON_FOOT && is_leaving_ground(&p))) {
        controller->planned = motion;
        amb_request_plan(p.planner, tick);
    }
}
