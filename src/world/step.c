/* Stepping: block by block, tick, plan whoever is due, and pose. */
#include "base/error.h"
#include "world/world.h"

#define LONGEST_STEP 86400.0 /* seconds */
/* Ticks. Sums of sixtieths are not exact, so a time this near a tick is on it. */
#define ON_TICK 1e-4

void amb_place_anchor(const amble_world *world, const Planner *planner, Gait *gait) {
    gait->anchor = (Vec){(float)(planner->anchor.x - world->origin.x),
                         (float)(planner->anchor.y - world->origin.y),
                         (float)(planner->anchor.z - world->origin.z)};
}

static void plan_seat(const amble_world *world, Crowd *crowd, int seat, int64_t tick) {
    Gait gait;
    Planner *planner = &crowd->planners[seat];
    amb_crowd_read(crowd, seat, &gait);
    amb_plan(&(Subject){crowd->body, world->ground, planner, &gait}, tick);
    amb_place_anchor(world, planner, &gait);
    amb_crowd_write(crowd, seat, &gait);
    crowd->seats[seat].due = planner->lift_at;
}

static int block_end(const Crowd *crowd, int first) {
    return first + crowd->lanes < crowd->count ? first + crowd->lanes : crowd->count;
}

static void tick_block(const amble_world *world, Crowd *crowd, int first, int64_t tick) {
    world->kernel->advance(crowd_block(crowd, first));
    for (int seat = first; seat < block_end(crowd, first); seat++)
        if (crowd->seats[seat].due <= tick)
            plan_seat(world, crowd, seat, tick);
}

static void pose_block(const amble_world *world, const Crowd *crowd, int first) {
    world->kernel->pose(crowd_block(crowd, first), crowd->body, (float)world->fraction,
                        crowd_matrices(crowd, first));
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

/* Walkers do not affect one another, so each block runs all its ticks while it is in the cache. */
static void catch_up(const amble_world *world, int64_t from_tick) {
    for (int i = 0; i < world->crowd_count; i++) {
        Crowd *crowd = world->crowds[i];
        for (int first = 0; first < crowd->count; first += crowd->lanes) {
            for (int64_t tick = from_tick + 1; tick <= world->tick; tick++)
                tick_block(world, crowd, first, tick);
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
    int64_t from_tick = world->tick;
    double ticks = world->fraction + seconds * AMBLE_TICK_RATE;
    int64_t whole = (int64_t)(ticks + ON_TICK);
    double fraction = ticks - (double)whole;
    world->tick += whole;
    world->fraction = whole > 0 && fraction < ON_TICK ? 0 : fraction;
    catch_up(world, from_tick);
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
            amb_place_anchor(world, &crowd->planners[seat], &gait);
            amb_crowd_write(crowd, seat, &gait);
        }
    }
    catch_up(world, world->tick);
    return true;
}
