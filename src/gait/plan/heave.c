/* Keeps the feet on ground that rises, sinks, comes or goes by itself. */
#include "gait/plan/feet.h"
#include "gait/plan/move.h"
#include "ground/ground.h"

#define NOTICED_CHANGE 1e-4f /* metres by which the ground must move under a foot */
#define FASTEST_HEAVE 4.0f   /* metres a second; ground that moves faster has come or gone */
#define EVEN_GROUND 0.03f    /* metres of unevenness, within which a sole is tilted to fit again */
#define HIGHEST_HEAVE 1.0f   /* metres that one foot may be put above the rest: a whole leg */

/* Metres that the ground has risen under each foot since it last looked, or -infinity if gone. */
static bool measure_changes(const Subject *subject, float unit, float *changes) {
    const Planner *planner = subject->planner;
    amble_vec3 points[AMBLE_MAX_LEGS];
    for (int limb = 0; limb < subject->body->limb_count; limb++)
        points[limb] = vec3_from(scaled(eye_over(planner->legs[limb].end.foothold.place), unit));
    amb_ground_heights(subject->ground, planner->anchor, points, changes,
                       subject->body->limb_count);
    bool any = false;
    for (int limb = 0; limb < subject->body->limb_count; limb++) {
        const Leg *leg = &planner->legs[limb];
        float change = changes[limb] / unit - leg->under;
        if (__builtin_isnan(changes[limb]) && !__builtin_isnan(leg->under))
            change = -__builtin_inff();
        bool bears = leg->mode == LEG_WALKING && planner->footing != CARRIED;
        changes[limb] = bears && absolute(change) > NOTICED_CHANGE ? change : 0;
        any |= changes[limb] != 0;
    }
    return any;
}

bool amb_ground_has_moved(const Subject *subject, float unit) {
    float changes[AMBLE_MAX_LEGS];
    return measure_changes(subject, unit, changes);
}

static void heave(Planning *p, int limb, float rise) {
    Step *step = &p->gait->steps[limb];
    Move move = move_about((Vec){0}, 0, (Vec){0, rise, 0});
    move_rigidly(step, &p->planner->legs[limb], &move);
    p->gait->height.start += rise / (float)p->walking_limbs;

    Foothold fitted = foothold_of(step);
    bool is_even = amb_fit_sole(p, limb, &fitted) < EVEN_GROUND;
    /* A foot that overhung an edge may now have only the floor far below it. */
    if (is_even && absolute(fitted.place.y - step->y[0]) > HIGHEST_HEAVE) {
        p->planner->legs[limb].adrift = true;
    } else if (is_even) {
        step->y[0] = fitted.place.y;
        step->slope_x[0] = fitted.slope_x;
        step->slope_z[0] = fitted.slope_z;
    }
    amb_note_ground(p, limb);
}

/* High ground that appears under every foot takes the whole walker up, by what they share of the
 * rise. A controller keeps its own height. */
static void lift_whole(const Planning *p, float *changes) {
    float rise = __builtin_inff();
    for (int limb = 0; limb < p->body->limb_count; limb++)
        rise = is_walking(p, limb) ? lesser(rise, changes[limb]) : rise;
    if (rise < HIGHEST_HEAVE || p->walking_limbs == 0 || p->planner->controller.in_charge)
        return;
    p->planner->anchor.y += (double)rise * (double)p->gait->unit;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        changes[limb] -= is_walking(p, limb) ? rise : 0;
}

/* Feet go with ground that heaves, and are put on top of any that appears under them. One that has
 * lost its ground, or the ground that it was making for, is left to the plan. So is one that would
 * be put out of the others' reach. */
void amb_follow_ground(const Subject *subject, int64_t tick) {
    Planning p;
    amb_begin_planning(&p, subject, tick);
    float changes[AMBLE_MAX_LEGS], most = FASTEST_HEAVE * p.gait->tick.seconds;
    measure_changes(subject, p.gait->unit, changes);
    lift_whole(&p, changes);
    amb_request_plan(p.planner, tick);
    for (int limb = 0; limb < p.body->limb_count; limb++) {
        bool swinging = landing_of(&p, limb) > p.gait->clock;
        if (changes[limb] < -most || changes[limb] > (swinging ? most : HIGHEST_HEAVE)) {
            p.planner->legs[limb].adrift = true;
            p.planner->due = tick;
        } else if (changes[limb] != 0) {
            heave(&p, limb, changes[limb]);
        }
    }
}
