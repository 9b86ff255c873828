/* The push-off: a trailing foot rolls onto its ball, which is what lets the body stay upright. */
#include "gait/plan/planning.h"
#include "gait/plan/shaping.h"

#define MOST_HEEL_UP 1.01f     /* radians at lift-off */
#define FULL_PUSH 0.45f        /* metres behind the hip at which a foot may use all of that */
#define LEAST_PUSH 0.72f       /* share of it that a foot uses even if its leg is long enough */
#define LIFT_SHORTENING 0.041f /* metres that the leg has folded by then: 38 degrees of a knee */
#define BACKWARD_TOE_UP 0.3f   /* radians, for a foot left ahead of its hip */
#define PUSH_AT_LANDING 0.26f  /* least share of the push made when the other foot lands */
#define RATE_AT_LANDING 0.85f  /* from the mean rate before it to the mean rate after */
#define PUSH_TIME 0.36f        /* share of the other foot's swing in which the heel is rising */
#define FINAL_RATE 1.3f        /* of the mean rate since then, at lift-off */
#define MOST_AT_LANDING 0.8f
#define NEAREST_KEY 0.04f        /* seconds */
#define PUSH_ACCELERATION 120.0f /* radians/s^2 */
#define PUSH_RETURN 0.3f         /* seconds to lower a heel that will not lift after all */

/* Metres that a hip has passed its foot by. A slope rising ahead flexes the ankle as passing does.
 */
static float passed_by(Frame sole, Vec hip) {
    Vec to_hip = subtract(hip, sole.origin);
    float level = dot(to_hip, normalized((Vec){sole.basis.z.x, 0, sole.basis.z.z}));
    return level > 0 ? greater(level, lesser(2 * level, dot(to_hip, sole.basis.z))) : level;
}

float amb_push_allowed(Frame sole, Vec hip) {
    return MOST_HEEL_UP * smoothstep(passed_by(sole, hip) / FULL_PUSH);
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
                   (2 * square_root(span_squared * lever_squared) + 1e-9f);
    float opening = angle_of(square_root(at_least(1 - square(cosine), 0)), cosine);
    return angle_of(to_hip.y, -to_hip.z) - opening - angle_of(above, sole->ball);
}

static Vec hip_at(Planning *p, int limb, float time) {
    Vec hip = placed(amb_pelvis_at(p, time), vec_from(p->body->limbs[limb].hip));
    hip.y += spline_at(&p->gait->height, time).value;
    return hip;
}

static float pitch_at_lift(const Limb *limb, Frame sole, Vec hip) {
    float passed = passed_by(sole, hip);
    if (passed < 0)
        return -BACKWARD_TOE_UP * smoothstep(-passed / FULL_PUSH);
    float allowed = amb_push_allowed(sole, hip);
    float reach = limb->stand_reach - LIFT_SHORTENING * allowed / MOST_HEEL_UP;
    return clamp(heel_up_for(&limb->sole, sole, hip, reach), LEAST_PUSH * allowed, allowed);
}

static float pitch_at_landing(const Limb *limb, Frame sole, Vec hip, float at_lift) {
    if (at_lift <= 0)
        return PUSH_AT_LANDING * at_lift;
    float needed = heel_up_for(&limb->sole, sole, hip, limb->stand_reach);
    return clamp(needed, PUSH_AT_LANDING * at_lift, MOST_AT_LANDING * at_lift);
}

/* Flat until the body has passed over it, then rising ever faster to the lift-off. */
static void plan_push_off(Planning *p, int limb) {
    const Limb *leg = &p->body->limbs[limb];
    Step *step = &p->gait->steps[limb];
    Frame sole = sole_at(step, 0);
    float landing = p->gait->steps[p->planner->last_limb].landing;
    float at_lift = pitch_at_lift(leg, sole, hip_at(p, limb, p->lift));

    Key keys[SPLINE_PIECES], before = {0, step->push.start, 0};
    int count = 0;
    if (limb == p->planner->last_limb) {
        if (landing > NEAREST_KEY)
            before = keys[count++] = (Key){landing, 0, 0};
    } else if (landing > NEAREST_KEY) {
        float start = landing - PUSH_TIME / p->gait->steps[p->planner->last_limb].per_swing;
        if (start > NEAREST_KEY)
            before = keys[count++] = (Key){start, 0, 0};
        float pitch = pitch_at_landing(leg, sole, hip_at(p, limb, landing), at_lift);
        float rate_in = (pitch - before.value) / (landing - before.time);
        float rate_out = (at_lift - pitch) / (p->lift - landing);
        float rate = mix(rate_in, rate_out, RATE_AT_LANDING);
        if (absolute(rate) > absolute(3 * rate_in))
            rate = 3 * rate_in; /* any more would dip the toe first */
        before = keys[count++] = (Key){landing, pitch, rate};
    }
    keys[count++] =
        (Key){p->lift, at_lift, FINAL_RATE * (at_lift - before.value) / (p->lift - before.time)};
    amb_spline_through(&step->push, keys, count, PUSH_ACCELERATION);
}

void amb_plan_push(Planning *p) {
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (p->lifting && limb == p->planner->next_limb)
            plan_push_off(p, limb);
        else
            amb_spline_through(&p->gait->steps[limb].push, &(Key){PUSH_RETURN, 0, 0}, 1, 0);
    }
}
