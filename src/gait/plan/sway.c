/* A biped's slow waves: its sway over each foot, and the stride that its arms follow. Each is keyed
 * at its next two extremes, between which a cubic is as good as a cosine. And any body's rest. */
#include "base/random.h"
#include "gait/plan/planning.h"

/* An inverted pendulum sways 1 - 1 / cosh(w t / 2) of the way over the foot in a step of time t,
 * which is about this times the square of a cycle. */
#define SWAY_SHARE 0.25f
#define MOST_SWAY 0.8f
#define LIMP_SWAY 1.5f         /* more of it, over a sore leg */
#define NEAREST_KEY 0.08f      /* seconds; an extreme that is nearer has as good as passed */
#define SWAY_ACCELERATION 4.0f /* m/s^2 */
#define STRIDE_ACCELERATION 80.0f
#define LONGEST_STRIDE 1.6f /* metres, as the arms see it */
#define RUNNING_SWING 0.62f /* bent arms swing less for the same stride */
#define CAREFUL_LEAN 0.12f  /* radians, on broken ground: it watches its feet */
#define UPHILL_LEAN 0.45f   /* radians for a gradient of 1 */
#define DOWNHILL_LEAN 0.1f
#define STAIR_LEAN 0.25f /* radians for each metre that a step climbs */
#define LEAN_TIME 0.5f   /* seconds to take up a new lean */

#define COUNTER_LEAN 0.3f /* radians away from a foot, for each metre that it is held out */

#define BREATH_TIME 1.9f /* seconds in, and as long out */
#define BREATH 0.014f    /* radians of the spine */
#define IDLE_SWAY 0.35f  /* of the way to a foot */

/* Metres from the root to a foot, to the left. One that a controller has left far behind must not
 * pull the body after it. */
static float aside_of(Planning *p, int limb, float time) {
    Course course = amb_course_at(p, time);
    Vec to_foot = subtract(foothold_of(&p->gait->steps[limb]).place, course.place);
    float furthest = p->body->half_stance + p->body->range;
    return clamp(dot(to_foot, left_of(course.facing)), -furthest, furthest);
}

static Key sway_over(Planning *p, int limb, float time) {
    float widest = 1.5f * p->body->half_stance * p->planner->style.stance_width;
    float share = SWAY_SHARE * square(p->rhythm.cycle) * p->planner->style.sway *
                  (1 + LIMP_SWAY * soreness_of(p, limb));
    if (p->walking_limbs == 1)
        share = MOST_SWAY;
    float sway = at_most(share, MOST_SWAY) * clamp(aside_of(p, limb, time), -widest, widest);
    /* A cubic from one side to the other in half a cycle accelerates at 48 times its size over that
     * cycle's square. */
    float most = p->walking_limbs == 1 ? widest : SWAY_ACCELERATION * square(p->rhythm.cycle) / 48;
    return (Key){time, clamp(sway, -most, most), 0};
}

/* The leg that bears the body while this one swings. */
static int bearer_for(const Planning *p, int limb) {
    return is_walking(p, 1 - limb) ? 1 - limb : limb;
}

static void plan_side_sway(Planning *p) {
    Key keys[2];
    int count = 0;
    float next = p->lifts[p->next_limb] + MID_SWING * p->rhythm.swing;
    if (mid_swing_time(p) > NEAREST_KEY && mid_swing_time(p) < next - NEAREST_KEY &&
        is_walking(p, p->planner->last_limb))
        keys[count++] = sway_over(p, bearer_for(p, p->planner->last_limb), mid_swing_time(p));
    keys[count++] = sway_over(p, bearer_for(p, p->next_limb), next);
    amb_spline_through(&p->gait->sway, keys, count, SWAY_ACCELERATION);
}

static Key stride_key(const Planning *p, int limb, float time, float lead) {
    float swing = p->walking_limbs == 2 ? p->planner->style.arm_swing : 0;
    swing *= mix(1, RUNNING_SWING, p->rhythm.spring);
    return (Key){
        time, p->body->limbs[limb].side * clamp(swing * lead, -LONGEST_STRIDE, LONGEST_STRIDE), 0};
}

/* The legs are widest apart as one lands, or in a run as the other lifts. */
static void plan_stride(Planning *p) {
    Key keys[2];
    int count = 0, last = p->planner->last_limb;
    float lift = p->lifts[p->next_limb], time = lesser(landing_of(p, last), lift);
    if (time > NEAREST_KEY && last != p->next_limb) {
        Vec lead = subtract(foothold_of(&p->gait->steps[last]).place,
                            foothold_of(&p->gait->steps[1 - last]).place);
        keys[count++] =
            stride_key(p, last, time, dot(lead, forward_of(amb_course_at(p, time).facing)));
    }
    time = lift + lesser(p->rhythm.swing, p->rhythm.cycle / 2);
    keys[count++] =
        stride_key(p, p->next_limb, time, amb_course_at(p, time).speed * p->rhythm.cycle / 2);
    amb_spline_through(&p->gait->stride, keys, count, STRIDE_ACCELERATION);
}

/* The trunk leans into a climb, and a little back from a descent. */
static void plan_lean(Planning *p) {
    const Planner *planner = p->planner;
    Foothold foothold = foothold_of(&p->gait->steps[planner->last_limb]);
    float rise = rise_along(&foothold, forward_of(amb_course_at(p, 0).facing));
    float lean = rise * (rise > 0 ? UPHILL_LEAN : DOWNHILL_LEAN);
    if (p->rough)
        lean += CAREFUL_LEAN +
                STAIR_LEAN * clamp(foothold.place.y -
                                       planner->legs[planner->last_limb].start.foothold.place.y,
                                   0, 0.5f);
    lean *= smoothstep(2 * absolute(p->gait->root.speed.goal));
    Key key = {greater(LEAN_TIME, p->lifts[p->next_limb]),
               lean + planner->style.lean * RADIANS_PER_DEGREE, 0};
    amb_spline_through(&p->gait->bend, &key, 1, 0);
}

void amb_plan_sway(Planning *p) {
    plan_side_sway(p);
    plan_stride(p);
    plan_lean(p);
}

/* With a leg out of use, the body stands over the rest. */
static float balancing_sway(Planning *p) {
    float sway = 0;
    for (int limb = 0; limb < p->body->limb_count && p->walking_limbs < p->body->limb_count; limb++)
        if (is_walking(p, limb))
            sway += MOST_SWAY * aside_of(p, limb, p->rest) / (float)p->walking_limbs;
    return sway;
}

/* Metres ahead of the body that a foot is being held out, which its trunk and arms must offset. */
static float held_out(Planning *p, float *stride) {
    Course course = amb_course_at(p, p->rest);
    for (int limb = 0; is_biped(p->body) && limb < p->body->limb_count; limb++) {
        if (p->planner->legs[limb].mode != LEG_REACHING)
            continue;
        Vec foot = subtract(foothold_of(&p->gait->steps[limb]).place, course.place);
        float ahead = clamp(dot(foot, forward_of(course.facing)), -1, 1);
        *stride = p->body->limbs[limb].side * ahead;
        return ahead;
    }
    return 0;
}

static void settle(Spline *spline, float time, float value) {
    amb_spline_through(spline, &(Key){time, value, 0}, 1, 0);
}

void amb_plan_rest(Planning *p) {
    Planner *planner = p->planner;
    float landing = -SETTLE_TIME;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        landing = greater(landing, is_walking(p, limb) ? landing_of(p, limb)
                                                       : at_most(landing_of(p, limb), 0));
    float idle = landing <= -SETTLE_TIME && p->walking_limbs == p->body->limb_count
                     ? planner->style.idle
                     : 0;
    p->rest = idle > 0 ? BREATH_TIME : at_least(landing, 0) + SETTLE_TIME;

    planner->breaths += idle > 0;
    float shift = random_at(planner->seed, 1000 + planner->breaths / 3);
    float widest = at_most(p->body->half_stance, 0.15f);
    float lean = is_biped(p->body) ? planner->style.lean * RADIANS_PER_DEGREE : 0;
    float stride = 0;
    lean -= COUNTER_LEAN * held_out(p, &stride);
    settle(&p->gait->sway, p->rest, balancing_sway(p) + idle * IDLE_SWAY * widest * shift);
    settle(&p->gait->bend, p->rest, lean + idle * (planner->breaths % 2 ? -BREATH : BREATH));
    settle(&p->gait->stride, p->rest, stride);
    settle(&p->gait->bounce, p->rest, 0);
}
