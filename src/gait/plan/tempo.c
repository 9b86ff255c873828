/* The last word on a robot's joint speeds. Before each tick it looks at what that tick would ask of
 * the motors, and if that is too much, lets less of the gait's time pass in it. The whole robot
 * slows for a moment, along the same motion, so its feet stay planted. */
#include "gait/plan/plan.h"
#include "gait/plan/strain.h"

#define USABLE_SPEED 0.98f /* of a joint's top speed, since its peak in a tick is an estimate */
#define RECOVERY 0.08f     /* of the usual tempo, regained in a tick */
#define MOST_DRAG 0.99f    /* share of a tick, so that a jump in the pose cannot stop time */

/* One that follows a controller has no say in its speed. */
bool amb_is_held_back(const Body *body, const Planner *planner) {
    return body->strain.least_second > 0 && !planner->controller.in_charge;
}

void amb_restore_tempo(const Subject *subject) {
    subject->gait->tick = usual_tick(subject->body, subject->gait->unit);
}

static void put_off(int64_t *time, int64_t tick) {
    *time += *time > tick && *time != NEVER;
}

static void lose_a_tick(const Subject *subject, int64_t tick) {
    Planner *planner = subject->planner;
    put_off(&planner->due, tick);
    put_off(&planner->urgent_until, tick);
    put_off(&planner->absorbing_until, tick);
    put_off(&planner->take_off_at, tick);
    for (int limb = 0; limb < subject->body->limb_count; limb++) {
        put_off(&planner->legs[limb].lift_at, tick);
        put_off(&planner->legs[limb].lands_at, tick);
    }
    planner->lateness -= 1;
}

void amb_set_tempo(const Subject *subject, int64_t tick) {
    Planner *planner = subject->planner;
    Gait *gait = subject->gait;
    if (!amb_is_held_back(subject->body, planner)) {
        planner->drag = 0;
        return;
    }
    float needed = amb_motor_strain(subject->body, (const float *)gait) / USABLE_SPEED;
    float bearable = real_second(subject->body, gait->unit) / at_least(needed, TINY);
    planner->drag = clamp(greater(1 - bearable, planner->drag - RECOVERY), 0, MOST_DRAG);
    planner->lateness = (planner->planned_at == tick ? 0 : planner->lateness) + planner->drag;
    if (planner->drag > 0)
        gait->tick = interval_of(gait->tick.seconds * (1 - planner->drag));
    if (planner->lateness > 0.5f)
        lose_a_tick(subject, tick);
}
