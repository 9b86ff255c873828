/* Holds a robot's commands down to what its motors can keep up with. */
#include "gait/plan/pace.h"

#define UNLIMITED 1e9f /* metres or radians a second: more than any legs allow */

/* The greatest rate whose strain a gait second this long can bear. */
static float bearable_rate(const Strain *strain, Manoeuvre move, float second) {
    const float *rates = strain->rates[move], *strains = strain->strains[move];
    for (int i = 1; i < STRAIN_LEVELS; i++)
        if (strains[i] > second)
            return mix(rates[i - 1], rates[i],
                       clamp((second - strains[i - 1]) / (strains[i] - strains[i - 1]), 0, 1));
    return UNLIMITED;
}

static amble_command bearable_command(const Body *body, float unit, Manoeuvre way) {
    float second = real_second(body, unit);
    return (amble_command){bearable_rate(&body->strain, way, second),
                           bearable_rate(&body->strain, TURNING, second),
                           bearable_rate(&body->strain, GOING_ASIDE, second)};
}

amble_command amb_command_limits(const Body *body, float unit) {
    amble_command legs = amb_free_limits(body, unit),
                  motors = bearable_command(body, unit, GOING_AHEAD);
    float speed = real_speed(body, unit);
    return (amble_command){lesser(legs.speed, motors.speed) * speed,
                           lesser(legs.turn, motors.turn) /
                               (real_second(body, unit) * RADIANS_PER_DEGREE),
                           lesser(legs.strafe, motors.strafe) * speed};
}

/* All three slow together, so that it keeps to the same curve. */
void amb_spare_motors(Planning *p) {
    if (p->body->strain.least_second == 0)
        return;
    Root *root = &p->gait->root;
    amble_command most =
        bearable_command(p->body, p->gait->unit, root->speed.goal < 0 ? GOING_BACK : GOING_AHEAD);
    float excess = length((Vec){root->speed.goal / most.speed, root->turn.goal / most.turn,
                                root->strafe.goal / most.strafe});
    scale_goals(root, 1 / at_least(excess, 1));
}
