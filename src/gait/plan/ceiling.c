/* How high the legs let the pelvis be. */
#include "gait/plan/carriage.h"

#define STRETCH_SHARE 0.8f     /* of the reach that a bent leg has to spare, that it may use */
#define KNEE_RESERVE 0.003f    /* metres of full reach that it leaves even then */
#define REACHING_STRETCH 0.93f /* of a reaching leg's greatest, past which the body stoops */
#define DEEPEST_STOOP 0.15f    /* of the hips' height: the most that it sinks for a reaching foot */
#define LANDING_SLACK 0.008f   /* metres shorter than standing that a runner's leg lands */
#define RUNNING_FOLD 0.04f     /* of the hips' height: the most that a landing leg is folded */
#define HIGHEST_CLIMB 0.25f    /* metres between its feet that add to that on a slope */
#define SHORTEST_FALL 0.02f    /* seconds; landings closer together than this are one */

float amb_leg_ceiling(Planning *p, int limb, Frame trunk, float pitch, float reach) {
    const Limb *leg = &p->body->limbs[limb];
    Vec ankle = {0, leg->sole.ankle_height, 0};
    if (pitch != 0)
        ankle = rolled_ankle(&leg->sole, small_turn(pitch), 0);
    return headroom(placed(trunk, vec_from(leg->hip)), on_sole(sole_of(p, limb), ankle), reach);
}

float amb_rolling_ceiling(Planning *p, int limb, Frame trunk, float time, float slack) {
    return amb_leg_ceiling(p, limb, trunk, pitch_at(&p->gait->steps[limb], time),
                           p->reaches[limb] - slack);
}

/* How far beyond standing a leg may extend between the keys. */
static float stretch_of(const Planning *p, int limb) {
    float spare = p->body->limbs[limb].max_reach - p->reaches[limb];
    return lesser(spare - KNEE_RESERVE, STRETCH_SHARE * spare);
}

/* A level trunk keeps its height over its feet, and stretches any leg that is not at home. */
float amb_standing_height(Planning *p, float time) {
    Frame trunk = amb_trunk_at(p, time);
    float standing = __builtin_inff(), reaching = __builtin_inff(), level = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        LegMode mode = p->planner->legs[limb].mode;
        float reach = p->reaches[limb] + (is_biped(p->body) ? 0 : stretch_of(p, limb));
        level += p->gait->steps[limb].y[0] * (float)is_walking(p, limb) / (float)p->walking_limbs;
        if (mode == LEG_WALKING)
            standing = lesser(standing, amb_leg_ceiling(p, limb, trunk, 0, reach));
        else if (mode == LEG_REACHING)
            reaching = lesser(reaching,
                              amb_leg_ceiling(p, limb, trunk, 0,
                                              REACHING_STRETCH * p->body->limbs[limb].max_reach));
    }
    if (!is_biped(p->body))
        standing = lesser(standing, level + p->stature);
    return clamp(reaching, standing - DEEPEST_STOOP * p->body->hip_height, standing);
}

void amb_accept_height(Planning *p) {
    Frame trunk = amb_trunk_at(p, 0);
    Spline *height = &p->gait->height;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        const Step *step = &p->gait->steps[limb];
        if (step->landing > 0 || step->freed[0] > 0)
            continue;
        float ceiling =
            amb_leg_ceiling(p, limb, trunk, pitch_at(step, 0), p->body->limbs[limb].max_reach);
        if (ceiling < height->start) {
            height->start = ceiling;
            height->pieces[0].linear = at_most(height->pieces[0].linear, 0);
        }
    }
}

float amb_excess_height(Planning *p, float time) {
    Frame trunk = amb_trunk_at(p, time);
    float height = spline_at(&p->gait->height, time).value, excess = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) && time >= landing_of(p, limb) && time <= p->lifts[limb])
            excess = greater(
                excess, height - amb_rolling_ceiling(p, limb, trunk, time, -stretch_of(p, limb)));
    return excess;
}

/* It falls freely, unless that would leave its legs short of the ground or folded up on it. */
bool amb_touchdown_key(Planning *p, Key *key) {
    float time = __builtin_inff();
    for (int limb = 0; limb < p->body->limb_count; limb++)
        time = is_walking(p, limb) ? lesser(time, landing_of(p, limb)) : time;
    if (time < SHORTEST_FALL)
        return false;

    Frame trunk = amb_trunk_at(p, time);
    float ceiling = __builtin_inff();
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) && landing_of(p, limb) < time + SHORTEST_FALL)
            ceiling = lesser(ceiling, amb_rolling_ceiling(p, limb, trunk, time, LANDING_SLACK));
    Motion now = spline_at(&p->gait->height, 0);
    float fallen = height_in_fall(now, time);
    float climb = at_most(absolute(p->gait->steps[0].y[0] - p->gait->steps[1].y[0]), HIGHEST_CLIMB);
    float height =
        clamp(fallen, ceiling - RUNNING_FOLD * p->body->hip_height - climb * p->body->hip_height,
              ceiling);
    *key = (Key){time, height, final_rate(now.value, now.rate, height, time)};
    return true;
}
