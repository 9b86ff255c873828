#include "crowd.h"

#include <math.h>

#define ORDERS_SEED 1
#define CELLS_PER_HEIGHT 4 /* the proportion that the hills are made for */
#define DEGREES_PER_RADIAN (180 / G_PI)

/* Of the rig's natural pace. */
#define SLOWEST 0.6
#define FASTEST 1.2

/* Of the way from the middle of the ground to its edge. */
#define TIGHTEST_RADIUS 0.08
#define WIDEST_RADIUS 0.35
#define FURTHEST_REACH 0.9

/* Hundredths read well in a scene, and hide the last bits of the C library's sine. */
static double hundredths(double value) {
    return round(value * 100) / 100;
}

static Orders random_orders(GRand *random, double pace, double half_width) {
    double speed = pace * g_rand_double_range(random, SLOWEST, FASTEST);
    double radius = half_width * g_rand_double_range(random, TIGHTEST_RADIUS, WIDEST_RADIUS);
    double room = half_width * FURTHEST_REACH - radius;
    double center_x = g_rand_double_range(random, -room, room);
    double center_z = g_rand_double_range(random, -room, room);
    double heading = g_rand_double_range(random, -G_PI, G_PI);
    /* The circle's centre lies this far to the walker's left, which is (cos, -sin) in (x, z). */
    double leftward = g_rand_boolean(random) ? radius : -radius;
    return (Orders){
        .x = hundredths(center_x - leftward * cos(heading)),
        .z = hundredths(center_z + leftward * sin(heading)),
        .heading = (float)hundredths(heading * DEGREES_PER_RADIAN),
        .command.speed = (float)hundredths(speed),
        .command.turn = (float)hundredths(speed / leftward * DEGREES_PER_RADIAN),
    };
}

static bool add_walkers(Crowd *crowd, const CrowdDef *wanted, amble_error *error) {
    const amble_rig *rig = wanted->rig;
    g_autoptr(GRand) random = g_rand_new_with_seed(ORDERS_SEED);
    double half_width = crowd->hills.cell * (crowd->hills.samples - 1) / 2;
    double pace = amble_rig_pace(rig, 0);
    for (int i = 0; i < crowd->count; i++) {
        Orders orders = random_orders(random, pace, half_width);
        orders.seed = (uint32_t)i + 1;
        if (wanted->amend)
            wanted->amend(&orders, wanted, random);
        amble_walker_def def = amble_walker_defaults(rig);
        def.at.x = orders.x;
        def.at.z = orders.z;
        def.heading = orders.heading;
        def.command = orders.command;
        def.seed = orders.seed;
        crowd->walkers[i] = amble_walker_add(crowd->world, &def, error);
        if (!crowd->walkers[i])
            return false;
        crowd->last_orders = orders;
    }
    return true;
}

amble_hills_def crowd_hills(const amble_rig *rig) {
    amble_hills_def hills = amble_hills_defaults();
    hills.cell = (double)amble_rig_height(rig) / CELLS_PER_HEIGHT;
    return hills;
}

static bool open_world(Crowd *crowd, const CrowdDef *wanted, amble_error *error) {
    crowd->ground = wanted->ground ? NULL : amble_hills_create(&crowd->hills, error);
    amble_world_def def = amble_world_defaults();
    def.ground = wanted->ground ? wanted->ground : crowd->ground;
    crowd->pool = def.ground ? amble_pool_create(MAX(wanted->threads, 1), error) : NULL;
    def.lanes = wanted->lanes;
    def.jobs = amble_pool_jobs(crowd->pool);
    crowd->world = crowd->pool ? amble_world_create(&def, error) : NULL;
    return crowd->world;
}

Crowd *crowd_create(CrowdDef def, amble_error *error) {
    Crowd *crowd = g_new0(Crowd, 1);
    crowd->count = def.count;
    crowd->walkers = g_new(amble_walker, def.count);
    crowd->hills = crowd_hills(def.rig);
    if (open_world(crowd, &def, error) && add_walkers(crowd, &def, error))
        return crowd;
    crowd_destroy(crowd);
    return NULL;
}

void crowd_destroy(Crowd *crowd) {
    if (!crowd)
        return;
    amble_world_destroy(crowd->world);
    amble_pool_destroy(crowd->pool);
    amble_ground_destroy(crowd->ground);
    g_free(crowd->walkers);
    g_free(crowd);
}

bool crowd_tick(Crowd *crowd, amble_error *error) {
    return amble_world_step(crowd->world, 1.0 / AMBLE_TICK_RATE, error);
}

int crowd_walking(const Crowd *crowd) {
    int walking = 0;
    for (int i = 0; i < crowd->count; i++) {
        amble_walker_state state = {.size = sizeof state};
        if (amble_walker_get_state(crowd->world, crowd->walkers[i], &state, NULL))
            walking += !state.standing && !state.blocked;
    }
    return walking;
}
