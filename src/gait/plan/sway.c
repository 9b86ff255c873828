/* A biped's slow waves: its sway over each foot, and the stride that its arms follow. Each is keyed
 * at its next two extremes, between which a cubic is as good as a cosine. */
#include "gait/plan/carriage.h"

/* An inverted pendulum sways 1 - 1 / cosh(w t / 2) of the way over the foot in a step of time t,
 * which is about this times the square of a cycle. */
#define SWAY_SHARE 0.25f
#define WIDEST_SWAY 1.5f       /* of its half stance: a foot that is further out counts as there */
#define LIMP_SWAY 1.5f         /* more of it, over a sore leg */
#define NEAREST_KEY 0.08f      /* seconds; an extreme that is nearer has as good as passed */
#define SWAY_ACCELERATION 4.0f /* m/s^2 at most, so that quick steps sway less */
#define STRIDE_ACCELERATION 80.0f /* m/s^2 at most, after a change of plan */
#define LONGEST_STRIDE 1.6f       /* metres, as the arms see it */
#define RUNNING_SWING 0.62f       /* of a walker's: bent arms swing less for the same stride */
#define CAREFUL_LEAN 0.12f        /* radians, on broken ground: it watches its feet */
#define UPHILL_LEAN 0.45f         /* radians for a gradient of 1 */
#define DOWNHILL_LEAN 0.1f        /* and back, going down one */
#define STAIR_LEAN 0.25f          /* radians for each metre that a step climbs */
#define HIGHEST_STAIR 0.5f        /* metres; a higher step adds no more */
#define FULL_LEAN_SPEED 0.5f      /* metres a second, under which all that lean fades out */
#define LEAN_TIME 0.5f            /* seconds to take up a new lean */

/* A foot that a controller has left far behind must not pull the body after it. */
float amb_aside_of(Planning *p, int limb, float time) {
    Course course = amb_course_at(p, time);
    Vec to_foot = subtract(foothold_of(&p->gait->steps[limb]).place, course.place);
    float furthest = p->body->half_stance + p->body->range;
    return clamp(dot(to_foot, left_of(course.facing)), -furthest, furthest);
}

static Key sway_over(Planning *p, int limb, float time) {
    float widest = WIDEST_SWAY * p->body->half_stance * p->planner->style.stance_width;
    float share = SWAY_SHARE * square(p->rhythm.cycle) * p->planner->style.sway *
                  (1 + LIMP_SWAY * soreness_of(p, limb));
    if (p->walking_limbs == 1)
        share = MOST_SWAY;
    float sway = at_most(share, MOST_SWAY) * clamp(amb_aside_of(p, limb, time), -widest, widest);
    float most = p->walking_limbs == 1
                     ? widest
                     : SWAY_ACCELERATION * square(p->rhythm.cycle) / WAVE_PEAK_ACCELERATION;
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
    float climb = foothold.place.y - planner->legs[planner->last_limb].start.foothold.place.y;
    if (p->rough)
        lean += CAREFUL_LEAN + STAIR_LEAN * clamp(climb, 0, HIGHEST_STAIR);
    lean *= smoothstep(absolute(p->gait->root.speed.goal) / FULL_LEAN_SPEED);
    Key key = {greater(LEAN_TIME, p->lifts[p->next_limb]),
               lean + planner->style.lean * RADIANS_PER_DEGREE, 0};
    amb_spline_through(&p->gait->bend, &key, 1, 0);
}

void amb_plan_sway(Planning *p) {
    plan_side_sway(p);
    plan_stride(p);
    plan_lean(p);
}
