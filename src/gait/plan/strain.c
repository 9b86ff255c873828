/* Poses a robot at four moments of a tick at once, with a different one in each lane. */
#define AMB_LANES 4

#include "gait/plan/strain.h"

#include "gait/pose/joint.h"

static lane positions_of(const Link *link, const Targets *targets, const Positions *legs) {
    if (link->kind == LINK_AXLE)
        return axle_position(link, legs);
    return link->swivel_count > 0 ? swivel_angle(&link->swivels[0], targets->signals) : splat(0);
}

/* For each tick: the slope of the parabola through the three at each end, or between the two.
 * The samples are a third of a tick apart and the rates are doubled, hence the 3/2. */
static float peak_rate(lane positions) {
    float first = positions[1] - positions[0], middle = positions[2] - positions[1];
    float last = positions[3] - positions[2];
    lane rates = absolute((lane){3 * first - middle, 2 * middle, 3 * last - middle, 0});
    float peak = rates[0] > rates[1] ? rates[0] : rates[1];
    return 1.5f * (rates[2] > peak ? rates[2] : peak);
}

float amb_motor_strain(const Body *body, const float *fields) {
    Gait gait;
    for (size_t i = 0; i < gait_field_count(body->limb_count); i++)
        ((lane *)&gait)[i] = splat(fields[i]);
    float seconds = gait.tick.seconds[0], strain = 0;
    gait.tick.seconds *= (lane){0, 1 / 3.0f, 2 / 3.0f, 1};
    Targets targets;
    Positions legs[AMBLE_MAX_LEGS];
    gait_targets(&gait, body, 1, &targets);
    solve_linkages(body, &targets, legs);
    for (const Link *link = body->links; link < body->links + body->link_count; link++) {
        float own =
            link->top_rate > 0 ? peak_rate(positions_of(link, &targets, legs)) / link->top_rate : 0;
        strain = own > strain ? own : strain;
    }
    return strain / seconds;
}
