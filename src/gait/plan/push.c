/* The push-off: a trailing foot rolls onto its ball, which is what lets the body stay upright. */
#include "gait/plan/carriage.h"

/* Fitted to measured human gait. */
#define FULL_PUSH 0.45f  /* of the body's range, behind the hip, at which a foot uses it all */
#define LEAST_PUSH 0.95f /* share of that which it uses even if its leg is long enough */
#define LIFT_SHORTENING 0.032f /* metres that the leg has folded by then: 35 degrees of a knee */
#define PUSH_TIME 0.32f        /* share of the other foot's swing in which the heel is rising */
#define SLOPE_PUSH_TIME 0.8f   /* and more on a climb, for the sine of its angle */
#define PUSH_AT_LANDING 0.21f  /* least share of the push made when the other foot lands */
#define MOST_AT_LANDING 0.8f   /* and the greatest, however short the leg falls */
#define RATE_AT_LANDING 0.41f  /* from the mean rate before that to the mean rate after */
#define FINAL_RATE 1.67f       /* of the mean rate since the last key, at lift-off */

#define BACKWARD_TOE_UP 0.3f /* share of the most push, for a foot left ahead of its hip */
#define PUSH_SHARE 0.55f     /* of a stance, for a push with no other landing to wait for */
#define SHORTEST_PUSH 0.13f  /* seconds, however short that stance is */
#define JUMP_PUSH 0.6f       /* least share of the most push, in a take-off */
#define LATE_PUSH 0.6f       /* share that is left if it must wait for the other foot */
#define LIMP_PUSH 0.5f       /* share that a sore leg leaves out */
#define NEAREST_KEY 0.04f    /* seconds between two keys, or the cubic between them would jerk */
#define PUSH_ACCELERATION 120.0f /* radians/s^2 at most, after a change of plan */
#define QUICKEST_PUSH 8.0f       /* radians a second at most, so that a short stance pushes less */
#define PUSH_RETURN 0.3f         /* seconds to lower a heel that will not lift after all */
#define MOST_SLOPE_GAIN 2        /* times as far past its foot as a slope may make a hip seem */

/* Metres that a hip has passed its foot by. A rising slope flexes the ankle as passing does. */
static float passed_by(Frame sole, Vec hip) {
    Vec to_hip = subtract(hip, sole.origin);
    float level = dot(to_hip, normalized((Vec){sole.basis.z.x, 0, sole.basis.z.z}));
    return level > 0 ? greater(level, lesser(MOST_SLOPE_GAIN * level, dot(to_hip, sole.basis.z)))
                     : level;
}

static float push_share(const Planning *p, Frame sole, Vec hip) {
    return smoothstep(passed_by(sole, hip) / (FULL_PUSH * p->body->range));
}

float amb_push_allowed(const Planning *p, int limb, Frame sole, Vec hip) {
    if (p->planner->legs[limb].ball_in_air)
        return 0;
    float share = push_share(p, sole, hip) * (1 - LIMP_PUSH * soreness_of(p, limb));
    if (p->planner->legs[limb].ball_hovers)
        share *= LATE_PUSH;
    if (p->planner->footing == CROUCHING)
        share = at_least(share, JUMP_PUSH);
    return p->body->limbs[limb].most_heel_up * share;
}

/* The heel-up that brings the ankle within `reach` of the hip: where the circle that the ankle
 * makes about the ball meets the one of that radius about the hip. */
static float heel_up_for(const Sole *sole, Frame frame, Vec hip, float reach) {
    Vec to_hip = subtract(unrotated(frame.basis, subtract(hip, frame.origin)),
                          (Vec){0, sole->ball_height, sole->ball});
    float above = sole->ankle_height - sole->ball_height;
    float lever_squared = square(above) + square(sole->ball);
    float span_squared = square(to_hip.y) + square(to_hip.z);
    float cosine = (dot(to_hip, to_hip) + lever_squared - square(reach)) /
                   (2 * square_root(span_squared * lever_squared) + TINY);
    float opening = angle_of(square_root(at_least(1 - square(cosine), 0)), cosine);
    return angle_of(to_hip.y, -to_hip.z) - opening - angle_of(above, sole->ball);
}

static float pitch_at_lift(Planning *p, int limb, Frame sole) {
    const Limb *leg = &p->body->limbs[limb];
    Vec hip = amb_hip_at(p, limb, p->lifts[limb]);
    float allowed = amb_push_allowed(p, limb, sole, hip), passed = passed_by(sole, hip);
    if (allowed == 0 && p->planner->legs[limb].heel_in_air)
        return 0;
    if (allowed == 0)
        return -BACKWARD_TOE_UP * leg->most_heel_up * smoothstep(-passed / FULL_PUSH);
    if (!is_biped(p->body) || p->planner->footing == CROUCHING)
        return allowed;
    float reach = p->reaches[limb] - LIFT_SHORTENING * push_share(p, sole, hip);
    return clamp(heel_up_for(&leg->sole, sole, hip, reach), LEAST_PUSH * allowed, allowed);
}

/* Where a walking biped's trailing foot has got to when its other foot lands. */
static Key key_at_landing(Planning *p, int limb, Frame sole, Key before, Key lift) {
    float time = landing_of(p, 1 - limb), pitch = PUSH_AT_LANDING * lift.value;
    if (lift.value > 0) {
        float needed = heel_up_for(&p->body->limbs[limb].sole, sole, amb_hip_at(p, limb, time),
                                   p->reaches[limb]);
        pitch = clamp(needed, pitch, MOST_AT_LANDING * lift.value);
    }
    float rate_in = (pitch - before.value) / (time - before.time);
    float rate = mix(rate_in, (lift.value - pitch) / (lift.time - time), RATE_AT_LANDING);
    /* Any more than three times the mean rate would dip the toe first. */
    return (Key){time, pitch, absolute(rate) > absolute(3 * rate_in) ? 3 * rate_in : rate};
}

static float push_time(const Planning *p) {
    return at_least(PUSH_SHARE * p->rhythm.stance, SHORTEST_PUSH);
}

static bool waits_for_landing(const Planning *p, int limb) {
    if (!is_biped(p->body) || !is_walking(p, 1 - limb))
        return false;
    float landing = landing_of(p, 1 - limb);
    return landing > at_least(landing_of(p, limb), 0) + NEAREST_KEY &&
           landing < p->lifts[limb] - NEAREST_KEY;
}

/* Flat until the body has passed over it, then rising ever faster to the lift-off. */
static void plan_push_off(Planning *p, int limb) {
    Step *step = &p->gait->steps[limb];
    Frame sole = sole_of(p, limb);
    Key lift = {p->lifts[limb], pitch_at_lift(p, limb, sole), 0};
    bool waits = waits_for_landing(p, limb);
    float early = at_most(PUSH_TIME + SLOPE_PUSH_TIME * at_least(sole.basis.z.y, 0), 1);
    float start = waits ? landing_of(p, 1 - limb) - early / p->gait->steps[1 - limb].per_swing
                        : lift.time - push_time(p);
    if (waits && p->planner->legs[limb].ball_hovers) {
        start = landing_of(p, 1 - limb);
        waits = false;
    }
    start = greater(start, step->landing);

    Key keys[SPLINE_PIECES], before = {0, step->push.start, 0};
    int count = 0;
    if (start > NEAREST_KEY && start < lift.time)
        before = keys[count++] = (Key){start, 0, 0};
    float most = QUICKEST_PUSH * (lift.time - before.time);
    lift.value = clamp(lift.value, before.value - most, before.value + most);
    if (waits) {
        keys[count] = key_at_landing(p, limb, sole, before, lift);
        before = keys[count++];
    }
    lift.rate = clamp(FINAL_RATE * (lift.value - before.value) / (lift.time - before.time),
                      -QUICKEST_PUSH, QUICKEST_PUSH);
    keys[count++] = lift;
    amb_spline_through(&step->push, keys, count, PUSH_ACCELERATION);
}

void amb_plan_push(Planning *p) {
    /* A leg whose push begins after the next plan can leave it to that. */
    float horizon = p->next_limb < 0 ? 0 : p->lifts[p->next_limb] + push_time(p);
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (p->lifts[limb] <= horizon && p->body->limbs[limb].most_heel_up > 0)
            plan_push_off(p, limb);
        else
            ease_to(&p->gait->steps[limb].push, PUSH_RETURN, 0);
    }
}
