/* A walker's state and steps, back in the caller's units. */
#include "gait/plan/planning.h"
#include "gait/pose/leg.h"

amble_walker_state amb_report_state(const Subject *subject, float fraction) {
    const Gait *gait = subject->gait;
    const Planner *planner = subject->planner;
    Root root = gait->root;
    Interval extra = interval_of(fraction * gait->tick.seconds);
    root_advance(&root, extra);
    float time = gait->clock + extra.seconds, beat = square_root(gait->unit);

    /* The feet's mean level, which rises smoothly with each step. */
    float level = 0;
    for (int i = 0; i < subject->body->limb_count; i++) {
        float from = planner->records[i].start.foothold.place.y;
        float left = smoothstep(swing_left(&gait->steps[i], time));
        level += mix(gait->steps[i].y[0], from, left) / (float)subject->body->limb_count;
    }
    return (amble_walker_state){
        .size = sizeof(amble_walker_state),
        .position = {planner->anchor.x + (double)(root.x * gait->unit),
                     planner->anchor.y + (double)(level * gait->unit),
                     planner->anchor.z + (double)(root.z * gait->unit)},
        .heading = wrap_angle(root.heading) / RADIANS_PER_DEGREE,
        .scale = gait->scale,
        .command = planner->command,
        .velocity = {root.speed.value * beat, root.turn.value / (beat * RADIANS_PER_DEGREE),
                     root.strafe.value * beat},
        .standing = planner->lift_at == NEVER && time >= gait->steps[planner->last_limb].landing,
        .blocked = planner->blocked};
}

static amble_step_end report_end(const Gait *gait, const Limb *limb, const StepEnd *end) {
    Frame sole = frame_of(&end->foothold);
    Vec knee = solve_leg(limb, end->hip, end->ankle, left_of(turn_of(end->foothold.yaw)), 0).knee;
    sole.origin = add_scaled(gait->anchor, sole.origin, gait->unit);
    return (amble_step_end){vec3_from(add_scaled(gait->anchor, end->hip, gait->unit)),
                            vec3_from(add_scaled(gait->anchor, knee, gait->unit)),
                            vec3_from(add_scaled(gait->anchor, end->ankle, gait->unit)),
                            matrix_from(sole)};
}

amble_step amb_report_step(const Subject *subject, int limb, float fraction) {
    const Gait *gait = subject->gait;
    const StepRecord *record = &subject->planner->records[limb];
    const Limb *leg = &subject->body->limbs[limb];
    const Step *step = &gait->steps[limb];
    float left = swing_left(step, gait->clock + fraction * gait->tick.seconds);
    return (amble_step){.size = sizeof(amble_step),
                        .number = record->number,
                        .planted = left == 0,
                        .progress = 1 - left,
                        .duration = record->number ? square_root(gait->unit) / step->per_swing : 0,
                        .start = report_end(gait, leg, &record->start),
                        .end = report_end(gait, leg, &record->end)};
}
