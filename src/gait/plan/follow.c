/* Follow mode: a game's controller moves the root, and the plan only keeps the legs under it. */
#include "gait/plan/footing.h"
#include "gait/plan/walls.h"
#include "gait/tick/root.h"

#define SUDDEN_SPIN 0.33f       /* of the fastest spin, that splayed legs can start at once */
#define NOTICED_CHANGE 0.12f    /* metres or radians a second of change that need a new plan */
#define SUDDEN_CHANGE 1.0f      /* and that cannot wait for one */
#define CREEPING 0.02f          /* metres or radians a second: any less is rounding, or a creep */
#define NOTICED_CREEP 0.03f     /* metres or radians of that, after which the feet catch up */
#define TELEPORTING 20.0f       /* metres a second; a controller that moves faster has warped */
#define FASTEST_CLIMB 100.0f    /* metres a second, up or down, that it is believed to make */
#define SHORTEST_FRAME 1e-6f    /* real seconds, so that a step of no time gives a finite speed */
#define HIGHEST_SNAP 0.7f       /* metres that a controller may snap up or down a step by */
#define LEAVING_GAP 0.06f       /* metres above the ground, for a controller that is jumping */
#define LEAVING_CLIMB 1.0f      /* metres a second, beyond what a slope would give */
#define CONTROLLER_RADIUS 0.25f /* metres within which ground may be what holds it up */
#define CONTROLLER_SKIN 0.03f   /* metres of height within which that ground touches it */
#define LEAVING_PACE 0.4f       /* metres a second away from an edge, at which that will not last */

float amb_gap_below(const Planning *p, Vec place) {
    enum {
        POINTS = 5 /* under it, and to each side */
    };
    static const Vec ways[POINTS] = {{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    Probes probes;
    probes.count = 0;
    float heights[POINTS];
    for (int i = 0; i < POINTS; i++)
        add_probe(&probes, add_scaled(eye_over(place), ways[i], CONTROLLER_RADIUS));
    amb_heights_under(p, &probes, heights);
    const Root *root = &p->gait->root;
    Course now = {
        .facing = turn_of(root->heading), .speed = root->speed.value, .strafe = root->strafe.value};
    for (int i = 1; i < POINTS; i++)
        if (absolute(heights[i] - place.y) < CONTROLLER_SKIN &&
            dot(ways[i], velocity_of(&now)) > -LEAVING_PACE)
            return 0;
    return place.y - heights[0];
}

/* Judged where the controller has really been put: on the way there it may cut a stair's corner. */
bool amb_is_carried_off(const Planning *p) {
    const Controller *controller = &p->planner->controller;
    if (!controller->in_charge)
        return false;
    float gap = amb_gap_below(p, amb_from_world(p, controller->to.position));
    float uphill = p->planner->limits.slope * root_effort(&p->gait->root) / 2;
    return !(gap < p->planner->limits.drop) ||
           (gap > LEAVING_GAP && controller->climb > LEAVING_CLIMB + uphill);
}

static void hold(Spring *spring, float value) {
    *spring = (Spring){value, 0, value};
}

static amble_placement between(amble_placement from, amble_placement to, double share) {
    return (amble_placement){place_between(from.position, to.position, share),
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

static bool has_warped(const Planning *p, float seconds) {
    const Controller *controller = &p->planner->controller;
    Vec way = subtract(amb_from_world(p, controller->to.position),
                       amb_from_world(p, controller->from.position));
    float fall = (TELEPORTING + absolute(controller->climb)) * seconds;
    return level_length(way) > TELEPORTING * greater(seconds, p->gait->tick.seconds) ||
           absolute(way.y) > greater(fall, HIGHEST_SNAP);
}

static void warp(const Subject *subject, const Planning *p, float fraction) {
    amble_placement to = p->planner->controller.to, above = to;
    float unit = p->gait->unit;
    above.position.y += (double)(LOOK_FROM * unit);
    float gap = (float)(to.position.y - amb_floor_for(subject, above.position, unit)) / unit;
    bool grounded = absolute(gap) < p->planner->limits.drop;
    if (!grounded || !amb_teleport(subject, above, fraction))
        amb_teleport_aloft(subject, to, fraction);
    p->planner->controller.from = p->planner->controller.to = to;
}

/* The body lags a controller that snaps round, turning as fast as its legs can step. */
void amb_begin_following(const Subject *subject, double seconds, float fraction) {
    Planning p;
    amb_begin_planning(&p, subject, 0);
    Controller *controller = &p.planner->controller;
    if (has_warped(&p, (float)seconds / real_second(p.body, p.gait->unit))) {
        warp(subject, &p, fraction);
        return;
    }
    float most = amb_command_limits(p.body, p.gait->unit).turn * (float)seconds;
    /* Splayed legs can work up to their fastest spin, but not start it in one frame. */
    most *= p.body->limbs[0].splay != 0 ? SUDDEN_SPIN : 1;
    float turn =
        wrap_angle((controller->wanted_heading - controller->from.heading) * RADIANS_PER_DEGREE);
    controller->to.heading =
        controller->from.heading + clamp(turn / RADIANS_PER_DEGREE, -most, most);
}

static float unless_creeping(float velocity) {
    return absolute(velocity) < CREEPING ? 0 : clamp(velocity, -TELEPORTING, TELEPORTING);
}

/* While the body catches up with a heading, the controller's path does not bend with it. */
static void foresee_end_of_turn(Root *root, Vec velocity, float wanted_heading) {
    float left = wrap_angle(wanted_heading - root->heading), turn = root->turn.value;
    Turn facing = turn_of(wanted_heading);
    root->speed.goal = unless_creeping(dot(velocity, forward_of(facing)));
    root->strafe.goal = unless_creeping(dot(velocity, left_of(facing)));
    root->speed.rate = turn * root->strafe.value;
    root->strafe.rate = -turn * root->speed.value;
    root->turn = (Spring){turn, rate_to_coast(turn, left), 0};
}

static void plan_if_needed(const Planning *p) {
    Planner *planner = p->planner;
    Controller *controller = &planner->controller;
    const Root *root = &p->gait->root;
    Vec motion = {root->speed.value, root->turn.value, root->strafe.value};
    float change = length(subtract(motion, controller->planned));
    bool stopped = length(motion) == 0, was_stopped = length(controller->planned) == 0;
    bool crept = controller->crept > NOTICED_CREEP;
    bool leaving = planner->footing == ON_FOOT && amb_is_carried_off(p);
    if (change < NOTICED_CHANGE && stopped == was_stopped && !crept && !leaving)
        return;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        planner->legs[limb].settled &= stopped && !crept;
    controller->planned = motion;
    controller->crept = 0;
    amb_request_plan(planner, p->tick);
    if (leaving || change > SUDDEN_CHANGE)
        planner->due = p->tick;
}

void amb_follow_controller(const Subject *subject, double share, double seconds, int64_t tick,
                           float fraction) {
    Planning p;
    amb_begin_planning(&p, subject, tick);
    Controller *controller = &p.planner->controller;
    Root *root = &p.gait->root;
    float per_second = real_second(p.body, p.gait->unit) / at_least((float)seconds, SHORTEST_FRAME);
    amble_placement now = between(controller->from, controller->to, share);
    amble_point from = controller->from.position, to = controller->to.position;
    Vec velocity = scaled(way_between(from, to), per_second / p.gait->unit);
    Vec place = amb_from_world(&p, now.position);
    float heading = now.heading * RADIANS_PER_DEGREE;
    float turn =
        (controller->to.heading - controller->from.heading) * RADIANS_PER_DEGREE * per_second;

    Turn facing = turn_of(heading);
    hold(&root->speed, unless_creeping(dot(velocity, forward_of(facing))));
    hold(&root->strafe, unless_creeping(dot(velocity, left_of(facing))));
    hold(&root->turn, unless_creeping(turn));
    place_root(p.gait, place, heading, fraction);
    controller->level = place.y;
    controller->climb = clamp(velocity.y, -FASTEST_CLIMB, FASTEST_CLIMB);
    if (fraction > 0)
        return;

    float wanted = controller->wanted_heading * RADIANS_PER_DEGREE;
    if (absolute(wrap_angle(wanted - controller->to.heading * RADIANS_PER_DEGREE)) > NOTICED_CREEP)
        foresee_end_of_turn(root, velocity, wanted);
    if (root_effort(root) == 0 && root->turn.value == 0)
        controller->crept += (level_length(velocity) + absolute(turn)) * p.gait->tick.seconds;
    plan_if_needed(&p);
}
