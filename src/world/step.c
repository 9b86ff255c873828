/* Stepping: block by block, tick, plan whoever is due, and pose. */
#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

#define LONGEST_STEP 86400.0 /* seconds */
/* Ticks. Sums of sixtieths are not exact, so a time this near a tick is on it. */
#define ON_TICK 1e-4

/* Ticks of a step through which no walker needs to know of another. */
typedef struct {
    const amble_world *world;
    Stretch stretch;
    int64_t after, until;
} Lap;

/* The taken seats of one block. */
typedef struct {
    Crowd *crowd;
    int first, count;
    float *gaits;
    const Seat *seats;
} Block;

static Block block_at(Crowd *crowd, int first) {
    int left = crowd->count - first;
    return (Block){crowd, first, left < crowd->lanes ? left : crowd->lanes,
                   crowd_block(crowd, first), crowd_seat(crowd, first)};
}

typedef void Following(const amble_world *world, Crowd *crowd, int seat, const Stretch *stretch);

static void tend_followers(const Lap *lap, const Block *block, Following *tend) {
    if (lap->world->followers == 0 || lap->stretch.seconds == 0)
        return;
    for (int seat = block->first; seat < block->first + block->count; seat++)
        if (crowd_planner(block->crowd, seat)->controller.in_charge)
            tend(lap->world, block->crowd, seat, &lap->stretch);
}

static void tick_block(const Lap *lap, const Block *block, EventLog *log) {
    const amble_world *world = lap->world;
    if (lap->after == lap->stretch.from_tick)
        tend_followers(lap, block, amb_open_following);
    for (int64_t tick = lap->after + 1; tick <= lap->until; tick++) {
        world->kernel->advance(block->gaits);
        for (int i = 0; i < block->count; i++)
            if (block->seats[i].due <= tick)
                amb_tend_seat(world, block->crowd, block->first + i, tick, &lap->stretch, log);
    }
    if (lap->until == world->tick)
        tend_followers(lap, block, amb_close_following);
}

static void apply_posture(const amble_world *world, const Walker *walker) {
    amb_posture_apply(walker->posture, amble_world_time(world), world->origin,
                      crowd_matrices(walker->crowd, walker->seat));
}

static void pose_block(const amble_world *world, const Block *block, bool more_follow) {
    world->kernel->pose(block->gaits, block->crowd->body, (float)world->fraction,
                        crowd_matrices(block->crowd, block->first), more_follow);
    for (int i = 0; i < block->count; i++)
        if (block->seats[i].has_posture)
            apply_posture(world, walker_at(world, block->seats[i].walker));
}

/* Its neighbours may not be due for a pose, so their matrices go where nobody looks. */
void amb_pose_walker(amble_world *world, Walker *walker) {
    Crowd *crowd = walker->crowd;
    world->kernel->pose(crowd_block(crowd, walker->seat), crowd->body, (float)world->fraction,
                        crowd->spare_poses, false);
    size_t own = (size_t)(walker->seat % crowd->lanes) * (size_t)crowd->body->link_count;
    memcpy(crowd_matrices(crowd, walker->seat), &crowd->spare_poses[own],
           crowd->bytes[PART_MATRICES]);
    if (walker->posture)
        apply_posture(world, walker);
}

/* A planner is touched once a step, so it is always cold by the time that it is due. */
static void fetch_planners(const Block *block, int64_t tick) {
    for (int i = 0; i < block->count; i++) {
        if (block->seats[i].due > tick)
            continue;
        const char *planner = (const char *)crowd_planner(block->crowd, block->first + i);
        for (size_t offset = 0; offset < block->crowd->bytes[PART_PLANNERS]; offset += CACHE_LINE)
            __builtin_prefetch(planner + offset, 1);
    }
}

/* Each block runs all its ticks and its pose while it is in the cache. */
static void run_lap(void *context, int worker, Crowd *crowd, int first, int end) {
    const Lap *lap = context;
    const amble_world *world = lap->world;
    bool poses = lap->until == world->tick &&
                 amb_is_pose_due(crowd->cadence, lap->stretch.from_tick, world->tick);
    Block next = block_at(crowd, first);
    for (int after = first + crowd->lanes; after - crowd->lanes < end; after += crowd->lanes) {
        Block block = next;
        tick_block(lap, &block, &world->logs[worker]);
        if (after < end) {
            next = block_at(crowd, after);
            fetch_planners(&next, lap->until);
        }
        if (poses)
            pose_block(world, &block, after < end && place_in_pages(after).index > 0);
    }
}

/* With avoidance, a lap ends on each tick at which the walkers look round. */
static void run_laps(amble_world *world, Stretch stretch) {
    Lap lap = {world, stretch, .until = stretch.from_tick};
    do {
        lap.after = lap.until;
        int64_t look = world->avoids ? (lap.after / DODGE_TICKS + 1) * DODGE_TICKS : NEVER;
        lap.until = look < world->tick ? look : world->tick;
        amb_share_seats(world, run_lap, &lap);
        if (lap.until == look)
            amb_avoid(world, look);
    } while (lap.until < world->tick);
}

bool amble_world_step(amble_world *world, double seconds, amble_error *error) {
    if (!world)
        return amb_fail(error, AMBLE_INVALID, "the world is null");
    if (!amb_check_range("a step", seconds, 0, LONGEST_STEP, "seconds", error))
        return false;
    Stretch stretch = {world->tick, world->fraction, seconds};
    double ticks = world->fraction + seconds * AMBLE_TICK_RATE;
    int64_t whole = seconds > 0 ? (int64_t)(ticks + ON_TICK) : 0;
    double fraction = ticks - (double)whole;
    world->tick += whole;
    world->fraction = whole > 0 && fraction < ON_TICK ? 0 : fraction;
    amb_logs_clear(world->logs, world->jobs.threads);
    run_laps(world, stretch);
    amb_logs_merge(world->logs, world->jobs.threads);
    return true;
}

static void move_anchors(void *context, int worker, Crowd *crowd, int first, int end) {
    (void)worker;
    const amble_world *world = context;
    for (; first < end; first += crowd->lanes) {
        Block block = block_at(crowd, first);
        for (int seat = first; seat < first + block.count; seat++) {
            Gait gait;
            amb_crowd_read(crowd, seat, &gait);
            amb_close_seat(world, crowd, seat, &gait, world->tick);
        }
        pose_block(world, &block, false);
    }
}

bool amble_world_set_origin(amble_world *world, amble_point origin, amble_error *error) {
    if (!world)
        return amb_fail(error, AMBLE_INVALID, "the world is null");
    if (!amb_check_place(origin, "the origin", error))
        return false;
    world->origin = origin;
    amb_share_seats(world, move_anchors, world);
    return true;
}
