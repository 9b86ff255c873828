/* The slow waves of a walk: the body's sway over each foot, and the stride that the arms follow.
 * Each is keyed at its next two extremes, between which a cubic is as good as a cosine. */
#include "gait/plan/planning.h"
#include "gait/plan/shaping.h"

/* An inverted pendulum sways 1 - 1 / cosh(w t / 2) of the way over the foot in a step of time t,
 * which is about this times t squared. */
#define SWAY_SHARE 1.0f
#define NEAREST_KEY 0.08f      /* seconds; an extreme that is nearer has as good as passed */
#define SWAY_ACCELERATION 4.0f /* m/s^2 */
#define STRIDE_ACCELERATION 60.0f
#define UPHILL_LEAN 0.45f /* radians for a gradient of 1 */
#define DOWNHILL_LEAN 0.1f

static Key sway_over(Planning *p, int limb, float time) {
    Root root = amb_root_at(p, time);
    Vec to_foot = subtract(foothold_of(&p->gait->steps[limb]).place, (Vec){root.x, 0, root.z});
    float aside = dot(to_foot, left_of(turn_of(root.heading)));
    float widest = 1.5f * p->body->half_stance;
    return (Key){time, SWAY_SHARE * square(p->rhythm.step) * clamp(aside, -widest, widest), 0};
}

static Key settled(const Planning *p) {
    return (Key){at_least(p->gait->steps[p->planner->last_limb].landing, 0) + SETTLE_TIME, 0, 0};
}

static void plan_side_sway(Planning *p) {
    Key keys[2];
    int count = 0;
    if (mid_swing_time(p) > NEAREST_KEY)
        keys[count++] = sway_over(p, other_limb(p->planner->last_limb), mid_swing_time(p));
    keys[count++] = p->lifting ? sway_over(p, other_limb(p->planner->next_limb),
                                           p->lift + MID_SWING * p->rhythm.swing)
                               : settled(p);
    amb_spline_through(&p->gait->sway, keys, count, SWAY_ACCELERATION);
}

static Key stride_at_landing(Planning *p, int limb) {
    const Step *step = &p->gait->steps[limb];
    Vec lead =
        subtract(foothold_of(step).place, foothold_of(&p->gait->steps[other_limb(limb)]).place);
    float heading = amb_root_at(p, step->landing).heading;
    return (Key){step->landing, p->body->limbs[limb].side * dot(lead, forward_of(turn_of(heading))),
                 0};
}

static Key stride_at_next_landing(Planning *p) {
    float time = p->lift + p->rhythm.swing;
    float lead = amb_root_at(p, time).speed.value * p->rhythm.step;
    return (Key){time, p->body->limbs[p->planner->next_limb].side * lead, 0};
}

static void plan_stride(Planning *p) {
    Key keys[2];
    int count = 0;
    if (p->gait->steps[p->planner->last_limb].landing > NEAREST_KEY)
        keys[count++] = stride_at_landing(p, p->planner->last_limb);
    keys[count++] = p->lifting ? stride_at_next_landing(p) : settled(p);
    amb_spline_through(&p->gait->stride, keys, count, STRIDE_ACCELERATION);
}

/* The trunk leans into a climb and a little back from a descent, but only while it walks. */
static void plan_lean(Planning *p) {
    const Step *step = &p->gait->steps[p->planner->last_limb];
    Vec forward = forward_of(turn_of(p->gait->root.heading));
    float rise = step->slope_x[0] * forward.x + step->slope_z[0] * forward.z;
    float walking = smoothstep(2 * absolute(p->gait->root.speed.goal));
    p->gait->lean.goal = walking * rise * (rise > 0 ? UPHILL_LEAN : DOWNHILL_LEAN);
}

void amb_plan_sway(Planning *p) {
    plan_side_sway(p);
    plan_stride(p);
    plan_lean(p);
}
