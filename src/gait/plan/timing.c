/* How long steps take, and which foot lifts when. */
#include "gait/plan/planning.h"

#define STEP_TIME_AT_1 0.6f /* seconds a step at 1 m/s */
#define SHORTEST_STEP 0.33f
#define LONGEST_STEP 0.65f
#define BACKWARD_STEP 0.85f     /* of a forward one */
#define FORESIGHT 0.4f          /* seconds ahead at which the speed is taken */
#define MOST_RISE 0.19f         /* metres in one step, up or down */
#define MOST_TURN 0.65f         /* radians in one step */
#define MOST_STRAFE 0.21f       /* metres in one step */
#define SLOW_DUTY 0.68f         /* share of a stride that a foot is down, at a crawl */
#define DUTY_PER_SPEED 0.064f   /* and its fall for each metre a second */
#define NOTICE 0.15f            /* seconds that a foot needs to get ready to lift */
#define PLACE_TOLERANCE 0.04f   /* metres from its home at which a foot may stay */
#define YAW_TOLERANCE 0.09f     /* radians likewise */
#define REST_TIME 1.4f          /* seconds by which a halting root has stopped */
#define OPENING_PREFERENCE 0.5f /* seconds of sideways travel that favour the foot on that side */

/* Alexander's law has the stride grow as speed^0.6, so a step's time falls as speed^-0.4. Square
 * roots give the exponent 3/8, which is within 4% of that. */
static float natural_step(float speed) {
    float root = square_root(at_least(speed, 0.1f));
    return STEP_TIME_AT_1 * square_root(square_root(root)) / root;
}

/* Metres a second of climb or descent, judged from the ground under the planted foot. */
static float climb_rate(const Planning *p, const Root *root) {
    const Step *step = &p->gait->steps[other_limb(p->planner->last_limb)];
    Turn heading = turn_of(root->heading);
    Vec velocity = add_scaled(scaled(forward_of(heading), root->speed.value), left_of(heading),
                              root->strafe.value);
    return absolute(step->slope_x[0] * velocity.x + step->slope_z[0] * velocity.z);
}

static float limited(float step, float rate, float most) {
    return absolute(rate) * step > most ? most / absolute(rate) : step;
}

Rhythm amb_choose_rhythm(Planning *p) {
    const Root *now = &p->gait->root;
    Root soon = amb_root_at(p, FORESIGHT);
    float speed = greater(root_effort(now), root_effort(&soon));
    float step = at_most(natural_step(speed), LONGEST_STEP);
    step *= mix(1, BACKWARD_STEP, smoothstep(-2 * soon.speed.value));
    step = limited(step, climb_rate(p, &soon), MOST_RISE);
    step = limited(step, greater(absolute(now->turn.value), absolute(soon.turn.value)), MOST_TURN);
    step = at_least(limited(step, soon.strafe.value, MOST_STRAFE), SHORTEST_STEP);
    float swing = 2 * step * (1 - SLOW_DUTY + DUTY_PER_SPEED * speed);
    return (Rhythm){step, swing, step - swing};
}

static float distance_from(const Step *step, const Foothold *home) {
    return length((Vec){step->x[0] - home->place.x, 0, step->z[0] - home->place.z});
}

static bool is_home(Planning *p, int limb) {
    const Step *step = &p->gait->steps[limb];
    Root rest = amb_root_at(p, REST_TIME);
    Foothold home = amb_home_of(p, limb, &rest);
    /* Where its home has no ground, it is as near as it can get. */
    return (distance_from(step, &home) < PLACE_TOLERANCE &&
            absolute(step->yaw[0] - home.yaw) < YAW_TOLERANCE) ||
           !amb_fit_sole(p, limb, &home);
}

/* The foot that is being left behind, or else the one on the side that it is turning to. */
static int first_limb(Planning *p) {
    Root soon = amb_root_at(p, p->rhythm.step);
    float sideways = soon.strafe.goal + p->body->half_stance * soon.turn.goal;
    float urges[2];
    for (int limb = 0; limb < 2; limb++) {
        Foothold home = amb_home_of(p, limb, &soon);
        urges[limb] = distance_from(&p->gait->steps[limb], &home) +
                      OPENING_PREFERENCE * p->body->limbs[limb].side * sideways;
    }
    return urges[1] > urges[0] + PLACE_TOLERANCE / 4;
}

/* -1 if it is done stepping. */
static int limb_to_lift(Planning *p) {
    int last = p->planner->last_limb;
    if (p->halting) {
        if (!is_home(p, other_limb(last)))
            return other_limb(last);
        return is_home(p, last) ? -1 : last;
    }
    return p->gait->steps[last].landing < -SETTLE_TIME ? first_limb(p) : other_limb(last);
}

/* Lift-offs fall on ticks, so that a pose between two ticks never needs a plan. */
void amb_schedule_lift(Planning *p, int64_t tick) {
    Planner *planner = p->planner;
    float tick_seconds = p->gait->tick.seconds;
    bool committed =
        planner->lift_at != NEVER && (float)(planner->lift_at - tick) * tick_seconds <= NOTICE;
    if (!committed) {
        int limb = limb_to_lift(p);
        float landing = p->gait->steps[planner->last_limb].landing;
        float ticks = nearest_whole(at_least(landing + p->rhythm.overlap, NOTICE) / tick_seconds);
        planner->lift_at = limb < 0 ? NEVER : tick + (int64_t)at_least(ticks, 1);
        planner->next_limb = limb < 0 ? other_limb(planner->last_limb) : limb;
    }
    p->lifting = planner->lift_at != NEVER;
    p->lift = p->lifting ? (float)(planner->lift_at - tick) * tick_seconds : 0;
}
