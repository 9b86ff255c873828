/* Any body that has stopped: it settles, breathes and shifts its weight. */
#include "base/random.h"
#include "gait/plan/carriage.h"

#define COUNTER_LEAN 0.3f   /* radians away from a foot, for each metre that it is held out */
#define BREATH_TIME 1.9f    /* seconds in, and as long out */
#define BREATH 0.014f       /* radians of the spine, each way */
#define IDLE_SWAY 0.35f     /* of the way to a foot, that it shifts its weight */
#define WIDEST_IDLE 0.15f   /* metres to that foot at most, or a wide body would lurch */
#define BREATHS_PER_SHIFT 3 /* in or out, before it shifts again */
#define FURTHEST_HELD 1     /* metres; a foot that is further out is offset no more */

float amb_balancing_sway(Planning *p, float time) {
    float sway = 0;
    for (int limb = 0; limb < p->body->limb_count && is_lame(p); limb++)
        if (is_walking(p, limb))
            sway += MOST_SWAY * amb_aside_of(p, limb, time) / (float)p->walking_limbs;
    return sway;
}

/* Metres ahead of the body that a foot is being held out, which its trunk and arms must offset. */
static float held_out(Planning *p, float *stride) {
    Course course = amb_course_at(p, p->rest);
    for (int limb = 0; is_biped(p->body) && limb < p->body->limb_count; limb++) {
        if (p->planner->legs[limb].mode != LEG_REACHING)
            continue;
        Vec foot = subtract(foothold_of(&p->gait->steps[limb]).place, course.place);
        float ahead = clamp(dot(foot, forward_of(course.facing)), -FURTHEST_HELD, FURTHEST_HELD);
        *stride = p->body->limbs[limb].side * ahead;
        return ahead;
    }
    return 0;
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
    float shift = random_at(planner->seed, FIRST_IDLE_DRAW + planner->breaths / BREATHS_PER_SHIFT);
    float widest = at_most(p->body->half_stance, WIDEST_IDLE);
    float lean = is_biped(p->body) ? planner->style.lean * RADIANS_PER_DEGREE : 0;
    float stride = 0;
    lean -= COUNTER_LEAN * held_out(p, &stride);
    ease_to(&p->gait->sway, p->rest,
            amb_balancing_sway(p, p->rest) + idle * IDLE_SWAY * widest * shift);
    ease_to(&p->gait->bend, p->rest, lean + idle * (planner->breaths % 2 ? -BREATH : BREATH));
    ease_to(&p->gait->stride, p->rest, stride);
    ease_to(&p->gait->bounce, p->rest, 0);
}
