/* Marching in step. Each walker listens to the world's clock and never to its neighbours, so it
 * walks the same in a crowd as alone. */
#include "gait/plan/pace.h"

#define SLOWEST_BEAT 1.4f      /* of the cycle that suits its speed and the ground */
#define QUICKEST_BEAT 0.4f     /* likewise; it ignores a beat outside these two */
#define MOST_CATCHING_UP 0.12f /* of a cycle, in one plan */

static float beat_cycle(const Planning *p) {
    return p->planner->beat / real_second(p->body, p->gait->unit);
}

static bool keeps_time(const Planning *p) {
    return p->planner->beat > 0 && !p->halting && p->rhythm.cycle == beat_cycle(p);
}

float amb_cycle_to_beat(const Planning *p, float cycle) {
    if (p->planner->beat == 0 || p->halting || is_lame(p))
        return cycle;
    float beat = beat_cycle(p);
    return beat >= QUICKEST_BEAT * cycle && beat <= SLOWEST_BEAT * cycle ? beat : cycle;
}

/* The phase that the gait should have now. The beat is for landings, which come a swing after the
 * lift-offs that the phase counts. */
static float phase_of_beat(const Planning *p) {
    double cycles = (double)p->tick / (AMBLE_TICK_RATE * (double)p->planner->beat);
    float swing = p->rhythm.swing / p->rhythm.cycle * (p->rough ? ROUGH_SWING : 1);
    return (float)(cycles - __builtin_trunc(cycles)) - p->planner->beat_lag + swing;
}

int amb_first_on_beat(const Planning *p, float notice, int otherwise) {
    if (!keeps_time(p))
        return otherwise;
    float phase = phase_of_beat(p) + notice / p->rhythm.cycle, least = 1;
    int first = otherwise;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        float wait = amb_lift_phase(p, limb) - phase;
        wait = absolute(wait - nearest_whole(wait));
        first = wait < least ? limb : first;
        least = lesser(least, wait);
    }
    return first;
}

void amb_catch_beat(Planning *p) {
    if (!keeps_time(p) || is_urgent(p))
        return;
    float behind = phase_of_beat(p) - p->planner->phase;
    behind = clamp(behind - nearest_whole(behind), -MOST_CATCHING_UP, MOST_CATCHING_UP);
    p->planner->phase += behind;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        p->planner->legs[limb].ahead -= behind;
}
