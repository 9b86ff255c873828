/* Stepping: block by block, tick, plan whoever is due, and pose. */
#include "base/error.h"
#include "base/memory.h"
#include "ground/ground.h"
#include "world/world.h"

#define LONGEST_STEP 86400.0 /* seconds */
/* Ticks. Sums of sixtieths are not exact, so a time this near a tick is on it. */
#define ON_TICK 1e-4

void amb_place_anchor(const amble_world *world, const Planner *planner, Gait *gait) {
    gait->anchor = (Vec){(float)(planner->anchor.x - world->origin.x),
                         (float)(planner->anchor.y - world->origin.y),
                         (float)(planner->anchor.z - world->origin.z)};
}

Subject amb_open_seat(const amble_world *world, const Crowd *crowd, int seat, Gait *gait) {
    amb_crowd_read(crowd, seat, gait);
    return (Subject){crowd->body, world->ground, &crowd->planners[seat], gait};
}

static bool ground_may_change(const amble_world *world) {
    return world->ground && world->ground->kind->may_change;
}

/* NULL unless it is on a trip. A world with no trips is spared the look at its walker. */
static Pilot *pilot_in(const amble_world *world, const Crowd *crowd, int seat) {
    Pilot *pilot = world->pilots > 0 ? world->walkers[crowd->seats[seat].walker].pilot : NULL;
    return is_under_way(pilot) ? pilot : NULL;
}

static bool needs_every_tick(const Crowd *crowd, const Planner *planner) {
    return planner->controller.in_charge || amb_is_held_back(crowd->body, planner);
}

void amb_set_alarm(const amble_world *world, Crowd *crowd, int seat, int64_t tick) {
    const Planner *planner = &crowd->planners[seat];
    int64_t due =
        needs_every_tick(crowd, planner) || ground_may_change(world) ? tick + 1 : planner->due;
    for (int limb = 0; world->max_events > 0 && limb < crowd->body->limb_count; limb++)
        due = planner->legs[limb].lands_at < due ? planner->legs[limb].lands_at : due;
    const Pilot *pilot = pilot_in(world, crowd, seat);
    crowd->seats[seat].due = pilot && pilot->due < due ? pilot->due : due;
}

void amb_close_seat(const amble_world *world, Crowd *crowd, int seat, Gait *gait, int64_t tick) {
    amb_place_anchor(world, &crowd->planners[seat], gait);
    amb_crowd_write(crowd, seat, gait);
    amb_set_alarm(world, crowd, seat, tick);
}

/* One call of amble_world_step. */
typedef struct {
    int64_t from_tick;
    double from_fraction, seconds;
} Stretch;

static void report_footfalls(amble_world *world, const Subject *subject, amble_walker id,
                             int64_t tick) {
    for (int limb = 0; limb < subject->body->limb_count; limb++) {
        Leg *leg = &subject->planner->legs[limb];
        if (leg->lands_at <= tick) {
            leg->lands_at = NEVER;
            amb_add_event(world, subject, id, tick, AMBLE_EVENT_FOOTFALL, limb);
        }
    }
}

static void plan_and_report(amble_world *world, const Subject *subject, amble_walker id,
                            int64_t tick) {
    const Planner *planner = subject->planner;
    uint32_t steps[AMBLE_MAX_LEGS] = {0};
    for (int limb = 0; limb < subject->body->limb_count; limb++)
        steps[limb] = planner->legs[limb].number;
    amb_plan(subject, tick);
    for (int limb = 0; limb < subject->body->limb_count; limb++)
        if (planner->legs[limb].number != steps[limb])
            amb_add_event(world, subject, id, tick, AMBLE_EVENT_LIFT_OFF, limb);
    for (int kind = AMBLE_EVENT_BLOCKED; kind <= AMBLE_EVENT_LANDED; kind++)
        if (planner->news >> kind & 1)
            amb_add_event(world, subject, id, tick, (amble_event_kind)kind, -1);
}

static bool is_footfall_due(const amble_world *world, const Crowd *crowd, int seat, int64_t tick) {
    for (int limb = 0; world->max_events > 0 && limb < crowd->body->limb_count; limb++)
        if (crowd->planners[seat].legs[limb].lands_at <= tick)
            return true;
    return false;
}

/* All that one walker needs on one tick beyond the vector path. */
static void tend_seat(amble_world *world, Crowd *crowd, int seat, int64_t tick,
                      const Stretch *stretch) {
    Planner *planner = &crowd->planners[seat];
    Subject subject = {crowd->body, world->ground, planner, NULL};
    int index = crowd->seats[seat].walker;
    bool moved =
        ground_may_change(world) &&
        amb_ground_has_moved(&subject, crowd->body->leg_length * world->walkers[index].scale);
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
    report_footfalls(world, &subject, id, tick);
    if (planner->due <= tick)
        plan_and_report(world, &subject, id, tick);
    amb_set_tempo(&subject, tick);
    amb_close_seat(world, crowd, seat, &gait, tick);
}

static int block_end(const Crowd *crowd, int first) {
    return first + crowd->lanes < crowd->count ? first + crowd->lanes : crowd->count;
}

static void begin_following(const amble_world *world, Crowd *crowd, int seat,
                            const Stretch *stretch) {
    Gait gait;
    Subject subject = amb_open_seat(world, crowd, seat, &gait);
    amb_begin_following(&subject, stretch->seconds, (float)stretch->from_fraction);
    amb_close_seat(world, crowd, seat, &gait, stretch->from_tick);
}

/* A step may end between ticks, and the walker must be where its controller is there too. */
static void end_following(const amble_world *world, Crowd *crowd, int seat,
                          const Stretch *stretch) {
    Controller *controller = &crowd->planners[seat].controller;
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

static void step_block(amble_world *world, Crowd *crowd, int first, const Stretch *stretch) {
    int end = block_end(crowd, first);
    bool following = world->followers > 0 && stretch->seconds > 0;
    for (int seat = first; following && seat < end; seat++)
        if (crowd->planners[seat].controller.in_charge)
            begin_following(world, crowd, seat, stretch);
    for (int64_t tick = stretch->from_tick + 1; tick <= world->tick; tick++) {
        world->kernel->advance(crowd_block(crowd, first));
        for (int seat = first; seat < end; seat++)
            if (crowd->seats[seat].due <= tick)
                tend_seat(world, crowd, seat, tick, stretch);
    }
    for (int seat = first; following && seat < end; seat++)
        if (crowd->planners[seat].controller.in_charge)
            end_following(world, crowd, seat, stretch);
}

static void pose_block(const amble_world *world, const Crowd *crowd, int first) {
    world->kernel->pose(crowd_block(crowd, first), crowd->body, (float)world->fraction,
                        crowd_matrices(crowd, first), first + crowd->lanes < crowd->count);
    for (int seat = first; seat < block_end(crowd, first); seat++) {
        Posture *posture = world->walkers[crowd->seats[seat].walker].posture;
        if (posture)
            amb_posture_apply(posture, amble_world_time(world), world->origin,
                              crowd_matrices(crowd, seat));
    }
}

void amb_pose_walker(amble_world *world, Walker *walker) {
    pose_block(world, walker->crowd, walker->seat & -walker->crowd->lanes);
}

/* A planner is touched once a step, so it is always cold by the time that it is due. */
static void fetch_planners(const amble_world *world, const Crowd *crowd, int first) {
    size_t bytes = offsetof(Planner, legs) + (size_t)crowd->body->limb_count * sizeof(Leg);
    for (int seat = first; seat < block_end(crowd, first); seat++)
        for (size_t offset = 0; crowd->seats[seat].due <= world->tick && offset < bytes;
             offset += CACHE_LINE)
            __builtin_prefetch((const char *)&crowd->planners[seat] + offset, 1);
}

/* Walkers do not affect one another, so each block runs all its ticks while it is in the cache. */
static void catch_up(amble_world *world, const Stretch *stretch) {
    for (int i = 0; i < world->crowd_count; i++) {
        Crowd *crowd = world->crowds[i];
        for (int first = 0; first < crowd->count; first += crowd->lanes) {
            step_block(world, crowd, first, stretch);
            fetch_planners(world, crowd, first + crowd->lanes);
            pose_block(world, crowd, first);
        }
    }
}

bool amble_world_step(amble_world *world, double seconds, amble_error *error) {
    if (!world)
        return amb_fail(error, AMBLE_INVALID, "the world is null");
    if (!(seconds >= 0 && seconds <= LONGEST_STEP))
        return amb_fail(error, AMBLE_INVALID, "a step of %g seconds is not from 0 to %g", seconds,
                        LONGEST_STEP);
    Stretch stretch = {world->tick, world->fraction, seconds};
    double ticks = world->fraction + seconds * AMBLE_TICK_RATE;
    int64_t whole = seconds > 0 ? (int64_t)(ticks + ON_TICK) : 0;
    double fraction = ticks - (double)whole;
    world->tick += whole;
    world->fraction = whole > 0 && fraction < ON_TICK ? 0 : fraction;
    world->event_count = world->events_lost = 0;
    catch_up(world, &stretch);
    amb_sort_events(world);
    return true;
}

bool amble_world_set_origin(amble_world *world, amble_point origin, amble_error *error) {
    if (!world)
        return amb_fail(error, AMBLE_INVALID, "the world is null");
    if (!amb_check_place(origin, "the origin", error))
        return false;
    world->origin = origin;
    for (int i = 0; i < world->crowd_count; i++) {
        Crowd *crowd = world->crowds[i];
        for (int seat = 0; seat < crowd->count; seat++) {
            Gait gait;
            amb_crowd_read(crowd, seat, &gait);
            amb_close_seat(world, crowd, seat, &gait, world->tick);
        }
    }
    catch_up(world, &(Stretch){world->tick, world->fraction, 0});
    return true;
}
