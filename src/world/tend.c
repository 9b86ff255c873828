/* One walker at a time: taking it out of its block, and giving it the plans that fall due. */
#include "ground/ground.h"
#include "world/world.h"

void amb_place_anchor(const amble_world *world, const Planner *planner, Gait *gait) {
    gait->anchor = way_between(world->origin, planner->anchor);
}

Subject amb_open_seat(const amble_world *world, const Crowd *crowd, int seat, Gait *gait) {
    amb_crowd_read(crowd, seat, gait);
    return (Subject){crowd->body, world->ground, crowd_planner(crowd, seat), gait};
}

static bool ground_may_change(const amble_world *world) {
    return world->ground && world->ground->kind->may_change;
}

/* NULL unless it is on a trip. A world with no trips is spared the look at its walker. */
static Pilot *pilot_in(const amble_world *world, const Crowd *crowd, int seat) {
    Pilot *pilot =
        world->pilots > 0 ? walker_at(world, crowd_seat(crowd, seat)->walker)->pilot : NULL;
    return is_under_way(pilot) ? pilot : NULL;
}

static bool needs_every_tick(const Crowd *crowd, const Planner *planner) {
    return planner->controller.in_charge || amb_is_held_back(crowd->body, planner);
}

void amb_set_alarm(const amble_world *world, Crowd *crowd, int seat, int64_t tick) {
    const Planner *planner = crowd_planner(crowd, seat);
    int64_t due =
        needs_every_tick(crowd, planner) || ground_may_change(world) ? tick + 1 : planner->due;
    for (int limb = 0; world->max_events > 0 && limb < crowd->body->limb_count; limb++)
        due = planner->legs[limb].lands_at < due ? planner->legs[limb].lands_at : due;
    const Pilot *pilot = pilot_in(world, crowd, seat);
    crowd_seat(crowd, seat)->due = pilot && pilot->due < due ? pilot->due : due;
}

void amb_close_seat(const amble_world *world, Crowd *crowd, int seat, Gait *gait, int64_t tick) {
    amb_place_anchor(world, crowd_planner(crowd, seat), gait);
    amb_crowd_write(crowd, seat, gait);
    amb_set_alarm(world, crowd, seat, tick);
}

static void report_footfalls(EventLog *log, const Subject *subject, amble_walker id, int64_t tick) {
    for (int limb = 0; limb < subject->body->limb_count; limb++) {
        Leg *leg = &subject->planner->legs[limb];
        if (leg->lands_at <= tick) {
            leg->lands_at = NEVER;
            amb_log_event(log, subject, id, tick, AMBLE_EVENT_FOOTFALL, limb);
        }
    }
}

static void plan_and_report(EventLog *log, const Subject *subject, amble_walker id, int64_t tick) {
    const Planner *planner = subject->planner;
    uint32_t steps[AMBLE_MAX_LEGS] = {0};
    for (int limb = 0; limb < subject->body->limb_count; limb++)
        steps[limb] = planner->legs[limb].number;
    amb_plan(subject, tick);
    for (int limb = 0; limb < subject->body->limb_count; limb++)
        if (planner->legs[limb].number != steps[limb])
            amb_log_event(log, subject, id, tick, AMBLE_EVENT_LIFT_OFF, limb);
    for (int kind = AMBLE_EVENT_BLOCKED; kind <= AMBLE_EVENT_LANDED; kind++)
        if (planner->news >> kind & 1)
            amb_log_event(log, subject, id, tick, (amble_event_kind)kind, -1);
}

static bool is_footfall_due(const amble_world *world, const Crowd *crowd, int seat, int64_t tick) {
    for (int limb = 0; world->max_events > 0 && limb < crowd->body->limb_count; limb++)
        if (crowd_planner(crowd, seat)->legs[limb].lands_at <= tick)
            return true;
    return false;
}

void amb_tend_seat(const amble_world *world, Crowd *crowd, int seat, int64_t tick,
                   const Stretch *stretch, EventLog *log) {
    Planner *planner = crowd_planner(crowd, seat);
    Subject subject = {crowd->body, world->ground, planner, NULL};
    int index = crowd_seat(crowd, seat)->walker;
    bool moved = ground_may_change(world) &&
                 amb_ground_has_moved(&subject, unit_of(walker_at(world, index)));
    Pilot *pilot = pilot_in(world, crowd, seat);
    bool steers = pilot && (pilot->due <= tick || planner->due <= tick);
    if (!moved && !steers && planner->due > tick && !needs_every_tick(crowd, planner) &&
        !is_footfall_due(world, crowd, seat, tick))
        return;

    Gait gait;
    subject = amb_open_seat(world, crowd, seat, &gait);
    if (planner->drag > 0)
        amb_restore_tempo(&subject);
    if (planner->controller.in_charge) {
        double elapsed =
            ((double)(tick - stretch->from_tick) - stretch->from_fraction) / AMBLE_TICK_RATE;
        double share = elapsed < stretch->seconds ? elapsed / stretch->seconds : 1;
        amb_follow_controller(&subject, share, stretch->seconds, tick, 0);
    }
    if (moved)
        amb_follow_ground(&subject, tick);
    if (steers)
        amb_steer(pilot, &subject, tick);
    amble_walker id = world->max_events > 0 ? walker_id(world, index) : 0;
    report_footfalls(log, &subject, id, tick);
    if (planner->due <= tick)
        plan_and_report(log, &subject, id, tick);
    amb_set_tempo(&subject, tick);
    amb_close_seat(world, crowd, seat, &gait, tick);
}

void amb_open_following(const amble_world *world, Crowd *crowd, int seat, const Stretch *stretch) {
    Gait gait;
    Subject subject = amb_open_seat(world, crowd, seat, &gait);
    amb_begin_following(&subject, stretch->seconds, (float)stretch->from_fraction);
    amb_close_seat(world, crowd, seat, &gait, stretch->from_tick);
}

/* A step may end between ticks, and the walker must be where its controller is there too. */
void amb_close_following(const amble_world *world, Crowd *crowd, int seat, const Stretch *stretch) {
    Controller *controller = &crowd_planner(crowd, seat)->controller;
    if (world->fraction > 0) {
        Gait gait;
        Subject subject = amb_open_seat(world, crowd, seat, &gait);
        amb_follow_controller(&subject, 1, stretch->seconds, world->tick, (float)world->fraction);
        amb_close_seat(world, crowd, seat, &gait, world->tick);
    }
    controller->to.heading = tidy_heading(controller->to.heading);
    controller->from = controller->to;
    controller->is_fresh = false;
}
