/* A world of mixed walkers under a seeded storm of calls, for the tests of snapshots. */
#ifndef AMBLE_TESTS_WORLD_STORM_H
#define AMBLE_TESTS_WORLD_STORM_H

#include "base/digest.h"
#include "world/script.h"

#include <amble/snapshot.h>
#include <amble/steer.h>
#include <stdlib.h>

enum {
    STORM_RIGS = 4,
    STORM_PATHS = 3,
    MOST_IN_STORM = 24
};

/* What a game loads for itself. */
typedef struct {
    const amble_rig *rigs[STORM_RIGS];
    amble_path *paths[STORM_PATHS];
    amble_ground *ground;
} Assets;

static inline Assets load_assets(void) {
    amble_hills_def hills = amble_hills_defaults();
    hills.samples = 65;
    hills.passes = 6;
    Assets assets = {.ground = amble_hills_create(&hills, NULL)};
    for (int i = 0; i < STORM_RIGS; i++)
        assets.rigs[i] = amble_rig_builtin(trial_body(i), NULL, NULL);
    for (int i = 0; i < STORM_PATHS; i++) {
        amble_waypoint points[] = {{.at = {i, NAN, 1}, .pause = 0.2f * (float)i},
                                   {.at = {i, NAN, 3}, .speed = 1},
                                   {.at = {i + 0.2, NAN, -1}}};
        amble_path_def def = amble_path_defaults(points, 1 + i);
        assets.paths[i] = amble_path_create(&def, NULL);
    }
    return assets;
}

static inline void free_assets(Assets *assets) {
    for (int i = 0; i < STORM_RIGS; i++)
        amble_rig_destroy((amble_rig *)assets->rigs[i]);
    for (int i = 0; i < STORM_PATHS; i++)
        amble_path_destroy(assets->paths[i]);
    amble_ground_destroy(assets->ground);
}

static inline amble_world_def storm_world_def(const Assets *assets) {
    amble_world_def def = amble_world_defaults();
    def.ground = assets->ground;
    def.max_events = 6;
    return def;
}

static inline amble_walker add_to_storm(amble_world *world, const Assets *assets, Dice *dice) {
    amble_walker_def def = amble_walker_defaults(assets->rigs[roll_below(dice, STORM_RIGS)]);
    def.at.x = 5 * roll(dice);
    def.at.z = 5 * roll(dice);
    def.height = 1.5f + roll(dice) / 2;
    def.command.speed = 1;
    def.seed = dice->drawn;
    return amble_walker_add(world, &def, NULL);
}

static inline void send_on_trip(amble_world *world, amble_walker walker, const amble_path *path) {
    amble_trip_def trip = amble_trip_defaults(path);
    assert_true(amble_walker_travel(world, walker, &trip, NULL));
}

static inline void order_in_storm(amble_world *world, amble_walker walker, const Assets *assets,
                                  Dice *dice) {
    amble_walker_record record = {.size = sizeof record};
    amble_edit edit = {.scale = {1, 1.2f, 1}};
    int joint = roll_below(dice, amble_rig_joint_count(amble_walker_rig(world, walker)));
    float amount = fabsf(roll(dice));
    switch (roll_below(dice, 16)) {
    case 0:
    case 1:
        send_on_trip(world, walker, assets->paths[roll_below(dice, STORM_PATHS)]);
        break;
    case 2:
        amble_walker_set_detail(world, walker, (amble_detail)roll_below(dice, 4), NULL);
        break;
    case 3:
        amble_walker_pose(world, walker, joint, (amble_vec3){20, 5, 0}, amount, NULL);
        break;
    case 4:
        amble_walker_release(world, walker, -1, amount, NULL);
        break;
    case 5:
        amble_walker_edit(world, walker, joint, amount < 0.5f ? &edit : NULL, NULL);
        break;
    case 6:
        amble_walker_keep_time(world, walker, 1, amount, NULL);
        break;
    case 7:
        assert_true(amble_walker_get_record(world, walker, &record, NULL));
        record.velocity.speed += amount / 2;
        amble_walker_set_record(world, walker, &record, NULL);
        break;
    default:
        give_order(world, walker, dice, 1);
    }
}

/* One call of any kind, and then a step that ends anywhere between two ticks. */
static inline void blow(amble_world *world, const Assets *assets, Dice *dice) {
    amble_walker walkers[MOST_IN_STORM];
    int count = amble_world_walkers(world, walkers, MOST_IN_STORM), kind = roll_below(dice, 20);
    if (count < 3 || (kind < 2 && count < MOST_IN_STORM))
        add_to_storm(world, assets, dice);
    else if (kind < 4)
        assert_true(amble_walker_remove(world, walkers[roll_below(dice, count)], NULL));
    else if (kind == 4)
        amble_world_set_avoidance(world, roll(dice) > -0.4f, NULL);
    else if (kind == 5)
        assert_true(amble_world_set_origin(world, (amble_point){9 * roll(dice), 1, 2}, NULL));
    else
        order_in_storm(world, walkers[roll_below(dice, count)], assets, dice);
    assert_true(amble_world_step(world, 0.1 * fabsf(roll(dice)), NULL));
}

/* Of what a caller can see, by other calls than the snapshot's. */
static inline uint64_t appearance_of(const amble_world *world) {
    amble_walker walkers[MOST_IN_STORM];
    int count = amble_world_walkers(world, walkers, MOST_IN_STORM);
    double figures[] = {amble_world_time(world), amble_world_origin(world).x,
                        amble_world_events_lost(world)};
    uint64_t digest = amb_digest(figures, sizeof figures, 0);
    for (int i = 0; i < count; i++) {
        amble_trip_state trip = {.size = sizeof trip};
        assert_true(amble_walker_get_trip(world, walkers[i], &trip, NULL));
        double own[] = {trip.phase, trip.distance, trip.position.x,
                        amble_walker_detail(world, walkers[i])};
        size_t joints = (size_t)amble_rig_joint_count(amble_walker_rig(world, walkers[i]));
        digest = amb_digest(amble_walker_matrices(world, walkers[i]), joints * sizeof(amble_matrix),
                            amb_digest(own, sizeof own, digest ^ walkers[i]));
    }
    const amble_event *event;
    for (int i = 0; (event = amble_world_event(world, i)); i++) {
        double own[] = {event->kind,     event->time,  event->leg, event->place.z,
                        event->normal.x, event->speed, event->tag};
        digest = amb_digest(own, sizeof own, digest ^ event->walker);
    }
    return digest;
}

typedef struct {
    unsigned char *bytes;
    size_t size;
} Saved;

static inline Saved save(const amble_world *world) {
    Saved saved = {.size = amble_world_snapshot_size(world)};
    saved.bytes = malloc(saved.size);
    assert_int_equal(amble_world_save(world, saved.bytes, saved.size, NULL), saved.size);
    return saved;
}

static inline void assert_saves_as(const amble_world *world, Saved expected) {
    Saved now = save(world);
    assert_int_equal(now.size, expected.size);
    assert_true(memcmp(now.bytes, expected.bytes, now.size) == 0);
    free(now.bytes);
}

static inline void restore(amble_world *world, Saved saved, const Assets *assets) {
    amble_error error;
    if (!amble_world_restore(world, saved.bytes, saved.size, assets->rigs, STORM_RIGS, &error))
        fail_msg("%s", error.message);
}

#endif
