/* Which foot lifts when. Each leg counts down its share of the cycle, and lifts sooner or later
 * than that only to keep the body on its feet. */
#include "base/random.h"
#include "gait/plan/feet.h"
#include "gait/plan/footing.h"
#include "gait/plan/pace.h"

#define NOTICE 0.15f              /* seconds that a foot likes to have, to get ready to lift */
#define SHORT_NOTICE (NOTICE / 2) /* that it gets when it would be out of range */
#define URGENT_NOTICE 0.03f       /* and that it can make do with, at speed or in a stagger */
#define LEAST_OVERLAP 0.6f        /* of the usual time with both of a biped's feet down */
#define LEAST_STANCE 0.45f        /* of the usual time on the ground */
#define HASTY 1.5f /* metres a second, from which a biped would rather fly than be dragged */
#define RUNNING_SPRING 0.5f     /* of a rhythm's spring, from which it is more run than walk */
#define PHASE_ROUNDING 0.499f   /* cycles; under a half, so that a whole number wraps to 0 */
#define MOST_REPHASE 0.2f       /* of a cycle, that a leg's turn moves in one step */
#define PLACE_TOLERANCE 0.04f   /* metres from its home at which a foot may stay */
#define YAW_TOLERANCE 0.09f     /* radians likewise */
#define REST_TIME 1.4f          /* seconds by which a halting root has stopped */
#define OPENING_PREFERENCE 0.5f /* seconds of sideways travel that favour the feet on that side */
#define LEFT_FOOT_FIRST (PLACE_TOLERANCE / 4) /* metres of favour, for a walker with no seed */
#define FEWEST_BEARERS 3 /* legs; with no more than these, only one may be in the air */

/* How far a planted foot may be from its home, in the body's range, before it lifts early. */
#define RANGE_AHEAD 0.55f   /* for a biped */
#define RANGE_BEHIND 0.66f  /* further, since the heel rises */
#define LEVEL_RANGE 0.72f   /* any way, for more legs than two */
#define RANGE_ASIDE 0.5f    /* for a biped */
#define RUNNING_RANGE 0.94f /* of those, since a runner leaves from higher up */
#define MOST_TWIST 1.2f     /* radians from the body's heading, likewise */
enum {
    RANGE_HALVINGS = 4 /* of a stance, to find when that is */
};

bool amb_limbs_conflict(const Planning *p, int limb, int other) {
    const Limb *a = &p->body->limbs[limb], *b = &p->body->limbs[other];
    if (limb == other || p->planner->duty < FLIGHT_DUTY || !is_walking(p, other))
        return false;
    bool beside = a->opposite == other ||
                  (a->side == b->side && (a->rank - b->rank) * (a->rank - b->rank) == 1);
    return beside || p->walking_limbs <= FEWEST_BEARERS;
}

static bool is_in_range(Planning *p, int limb, float time) {
    const Limb *leg = &p->body->limbs[limb];
    const Step *step = &p->gait->steps[limb];
    Course course = amb_course_at(p, time);
    Vec foot = subtract(foothold_of(step).place, course.place);
    float ahead = dot(foot, forward_of(course.facing)) - leg->home.z;
    float aside = dot(foot, left_of(course.facing)) - leg->home.x;
    float lengthwise = !is_biped(p->body) ? LEVEL_RANGE : ahead > 0 ? RANGE_AHEAD : RANGE_BEHIND;
    lengthwise *= is_biped(p->body) ? mix(1, RUNNING_RANGE, p->rhythm.spring) : 1;
    float sideways = is_biped(p->body) ? RANGE_ASIDE : LEVEL_RANGE;
    return square(ahead / lengthwise) + square(aside / sideways) < square(p->body->range) &&
           absolute(step->yaw[0] - course.heading) < MOST_TWIST;
}

float amb_time_in_range(Planning *p, int limb, float until) {
    float from = at_least(landing_of(p, limb), 0);
    if (until <= from || is_in_range(p, limb, until))
        return until;
    for (int i = 0; i < RANGE_HALVINGS; i++) {
        float middle = (from + until) / 2;
        *(is_in_range(p, limb, middle) ? &from : &until) = middle;
    }
    return from;
}

static float fraction_of(float cycles) {
    return cycles - nearest_whole(cycles - PHASE_ROUNDING);
}

void amb_start_cycle(Planning *p, int first_limb, float wait) {
    Planner *planner = p->planner;
    float delay = wait / p->rhythm.cycle, first = amb_lift_phase(p, first_limb);
    planner->phase = first - delay;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        planner->legs[limb].ahead = fraction_of(amb_lift_phase(p, limb) - first) + delay;
}

/* If a leg lifts early or late, the whole rhythm moves with it. */
void amb_count_lift(Planning *p, int limb) {
    Planner *planner = p->planner;
    float early = planner->legs[limb].ahead;
    for (int other = 0; other < p->body->limb_count; other++)
        planner->legs[other].ahead -= early;
    planner->phase = fraction_of(planner->phase + early);
    float error = amb_lift_phase(p, limb) - planner->phase;
    planner->legs[limb].ahead =
        1 + clamp(error - nearest_whole(error), -MOST_REPHASE, MOST_REPHASE);
}

static float foot_from_home(Planning *p, int limb, const Course *course) {
    return distance_from_home(p, limb, foothold_of(&p->gait->steps[limb]).place, course);
}

static bool is_home(Planning *p, int limb) {
    Course rest = amb_course_at(p, REST_TIME);
    float turned = p->gait->steps[limb].yaw[0] - amb_home_of(p, limb, &rest).yaw;
    return p->planner->legs[limb].settled ||
           (foot_from_home(p, limb, &rest) < PLACE_TOLERANCE && absolute(turned) < YAW_TOLERANCE);
}

/* The foot that is being left behind, or else one on the side that it is moving to. */
static int first_limb(Planning *p) {
    Course soon = amb_course_at(p, p->rhythm.cycle / 2), now = amb_course_at(p, NOTICE);
    float sideways = now.strafe + soon.strafe + p->body->half_stance * soon.turn;
    float habit = p->planner->seed ? PLACE_TOLERANCE * random_at(p->planner->seed, FIRST_FOOT_DRAW)
                                   : LEFT_FOOT_FIRST;
    int first = 0;
    float most = -__builtin_inff();
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        const Limb *leg = &p->body->limbs[limb];
        float urge = foot_from_home(p, limb, &soon) +
                     leg->side * (OPENING_PREFERENCE * sideways + habit) -
                     PLACE_TOLERANCE * (float)leg->rank;
        if (is_walking(p, limb) && landing_of(p, limb) <= 0 && urge > most) {
            most = urge;
            first = limb;
        }
    }
    return first;
}

/* A biped whose last foot is still in the air can set off with the other as if it were. */
static bool is_at_rest(const Planning *p) {
    if (is_biped(p->body) && p->walking_limbs == 2 && p->planner->cycle == 0 && !is_urgent(p) &&
        p->planner->footing == ON_FOOT && amb_first_landing(p) <= 0)
        return true;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) &&
            (p->planner->legs[limb].lift_at != NEVER || landing_of(p, limb) > 0))
            return false;
    return true;
}

/* When the feet that it must wait for are down. */
static float time_supported(const Planning *p, int limb, float overlap) {
    float time = 0;
    for (int other = 0; other < p->body->limb_count; other++)
        if (amb_limbs_conflict(p, limb, other))
            time = greater(time, landing_of(p, other) + overlap);
    return time;
}

static float lift_time(Planning *p, int limb) {
    const Leg *leg = &p->planner->legs[limb];
    float tick = p->gait->tick.seconds, landing = landing_of(p, limb);
    float promised = leg->lift_at == NEVER ? NO_LIFT : time_until(p, leg->lift_at);
    float overlap =
        is_biped(p->body) ? LEAST_OVERLAP * (p->rhythm.stance - p->rhythm.cycle / 2) : 0;

    float time = greater(at_least(leg->ahead * p->rhythm.cycle, NOTICE),
                         landing + LEAST_STANCE * p->rhythm.stance);
    /* A push-off that has begun is not put off, and a runner's begins as it lands. */
    if (promised <= NOTICE || (p->rhythm.spring > RUNNING_SPRING && landing <= 0))
        time = promised <= NOTICE ? promised : lesser(time, promised);
    time = greater(time, time_supported(p, limb, greater(overlap, tick / 2)));
    if (landing > p->rhythm.swing / 2)
        return time;
    /* At speed, a moment in the air is better than being dragged down by a foot left behind. */
    bool hasty = is_urgent(p) || (is_biped(p->body) && root_effort(&p->gait->root) > HASTY);
    float earliest = hasty ? lesser(URGENT_NOTICE, promised)
                           : greater(lesser(SHORT_NOTICE, promised),
                                     time_supported(p, limb, greater(overlap / 2, tick / 2)));
    earliest = greater(earliest, landing + SHORT_NOTICE);
    return greater(amb_time_in_range(p, limb, time), lesser(earliest, time));
}

/* Lift-offs fall on ticks, so that a pose between two ticks never needs a plan. */
void amb_set_lift(Planning *p, int limb, float time) {
    Leg *leg = &p->planner->legs[limb];
    leg->lift_at = time < NO_LIFT ? amb_tick_at(p, time) : NEVER;
    p->lifts[limb] = time < NO_LIFT ? time_until(p, leg->lift_at) : NO_LIFT;
    p->next_limb = -1;
    for (int i = 0; i < p->body->limb_count; i++)
        if (p->lifts[i] < (p->next_limb < 0 ? NO_LIFT : p->lifts[p->next_limb]))
            p->next_limb = i;
}

void amb_schedule_lifts(Planning *p) {
    Planner *planner = p->planner;
    bool steps[AMBLE_MAX_LEGS] = {false}, any = false;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        steps[limb] = is_walking(p, limb) && !(p->halting && is_home(p, limb));
        any |= steps[limb];
    }
    if (any && is_at_rest(p))
        amb_start_cycle(p, amb_first_on_beat(p, NOTICE, first_limb(p)), NOTICE);
    planner->cycle = any ? p->rhythm.cycle : 0;
    if (is_crawling(p)) {
        amb_schedule_crawl(p, steps);
        return;
    }
    amb_catch_beat(p);
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        Leg *leg = &planner->legs[limb];
        /* A leg that has sat out its turn waits for the next. */
        if (leg->lift_at == NEVER && leg->ahead < 0)
            leg->ahead = fraction_of(leg->ahead);
        amb_set_lift(p, limb, steps[limb] ? lift_time(p, limb) : NO_LIFT);
    }
}
