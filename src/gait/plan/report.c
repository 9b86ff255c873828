/* A walker's state, steps and events, back in the caller's units. */
#include "gait/plan/planning.h"
#include "gait/pose/leg.h"

static amble_point in_world(const Subject *subject, Vec place) {
    return shifted(subject->planner->anchor, place, subject->gait->unit);
}

/* The mean level of its feet, which changes smoothly with each step. */
static float level_at(const Subject *subject, float time) {
    const Planner *planner = subject->planner;
    if (planner->controller.in_charge)
        return planner->controller.level;
    if (planner->footing == CARRIED)
        return spline_at(&subject->gait->height, time).value - subject->body->pelvis.y;
    float sum = 0, count = 0;
    for (int limb = 0; limb < subject->body->limb_count; limb++) {
        const Step *step = &subject->gait->steps[limb];
        if (planner->legs[limb].mode != LEG_WALKING)
            continue;
        sum += level_of_step(step, &planner->legs[limb], time);
        count++;
    }
    return sum / count;
}

static bool is_standing(const Subject *subject, float time) {
    for (int limb = 0; limb < subject->body->limb_count; limb++)
        if (subject->planner->legs[limb].lift_at != NEVER ||
            time < subject->gait->steps[limb].landing)
            return false;
    return subject->planner->footing == ON_FOOT;
}

amble_walker_state amb_report_state(const Subject *subject, float fraction) {
    const Gait *gait = subject->gait;
    const Planner *planner = subject->planner;
    Root root = gait->root;
    Interval extra = interval_of(fraction * gait->tick.seconds);
    root_advance(&root, extra);
    float time = gait->clock + extra.seconds, speed = real_speed(subject->body, gait->unit);
    float second = real_second(subject->body, gait->unit);
    return (amble_walker_state){
        .size = sizeof(amble_walker_state),
        .position = in_world(subject, (Vec){root.x, level_at(subject, time), root.z}),
        .heading = wrap_angle(root.heading) / RADIANS_PER_DEGREE,
        .scale = gait->scale,
        .command = planner->command,
        .velocity = {root.speed.value * speed, root.turn.value / (second * RADIANS_PER_DEGREE),
                     root.strafe.value * speed},
        .standing = is_standing(subject, time),
        .blocked = planner->blocked,
        .airborne = is_aloft(planner),
        .gait = planner->gait};
}

static amble_step_end report_end(const Gait *gait, const Limb *limb, const StepEnd *end) {
    Frame sole = frame_of(end->foothold);
    Vec axis =
        rotated(turned_y(identity_basis(), turn_of(end->foothold.yaw)), vec_from(limb->axis));
    SolvedLeg leg = solve_leg(limb, end->hip, end->ankle, axis, 0);
    Vec knee = add_scaled(end->hip, leg.thigh.y, -limb->thigh);
    sole.origin = add_scaled(gait->anchor, sole.origin, gait->unit);
    return (amble_step_end){vec3_from(add_scaled(gait->anchor, end->hip, gait->unit)),
                            vec3_from(add_scaled(gait->anchor, knee, gait->unit)),
                            vec3_from(add_scaled(gait->anchor, end->ankle, gait->unit)),
                            matrix_from(sole)};
}

amble_step amb_report_step(const Subject *subject, int limb, float fraction) {
    const Gait *gait = subject->gait;
    const Leg *leg = &subject->planner->legs[limb];
    const Step *step = &gait->steps[limb];
    float left = swing_left(step, gait->clock + fraction * gait->tick.seconds);
    return (amble_step){
        .size = sizeof(amble_step),
        .number = leg->number,
        .planted = left == 0 && step->freed[0] == 0,
        .progress = 1 - left,
        .duration = leg->number ? real_second(subject->body, gait->unit) / step->per_swing : 0,
        .start = report_end(gait, &subject->body->limbs[limb], &leg->start),
        .end = report_end(gait, &subject->body->limbs[limb], &leg->end)};
}

amble_event amb_report_event(const Subject *subject, amble_event_kind kind, int limb) {
    const Gait *gait = subject->gait;
    float fall = spline_at(&gait->height, gait->clock).rate;
    amble_event event = {.kind = kind,
                         .leg = limb,
                         .place = amb_report_state(subject, 0).position,
                         .normal = {0, 1, 0},
                         .speed = square_root(square(root_effort(&gait->root)) + square(fall)) *
                                  real_speed(subject->body, gait->unit),
                         .tag = subject->planner->legs[subject->planner->last_limb].tag};
    if (limb >= 0) {
        const Leg *leg = &subject->planner->legs[limb];
        Frame sole =
            frame_of(kind == AMBLE_EVENT_FOOTFALL ? leg->end.foothold : leg->start.foothold);
        event.place = in_world(subject, sole.origin);
        event.normal = vec3_from(sole.basis.y);
        event.tag = kind == AMBLE_EVENT_FOOTFALL ? leg->tag : leg->last_tag;
    }
    return event;
}
