/* A world that is restored goes on with the same bits. */
#include "support/ledger.h"
#include "world/storm.h"

enum {
    BLOWS = 40 /* between two snapshots */
};

static void run_backward(void *context, amble_task task, void *job, int count) {
    (void)context;
    while (count > 0)
        task(job, --count);
}

static void assert_repeats(amble_world *world, const Assets *assets, Dice dice,
                           const uint64_t *appearances, Saved end) {
    assert_true(appearance_of(world) == appearances[0]);
    for (int i = 1; i <= BLOWS; i++) {
        blow(world, assets, &dice);
        assert_true(appearance_of(world) == appearances[i]);
    }
    assert_saves_as(world, end);
}

/* The other world has rigs and paths of its own, as one in another process would. */
static void a_storm_repeats_in_the_same_world_and_in_another(void **state) {
    (void)state;
    Assets assets = load_assets(), others = load_assets();
    amble_world_def def = storm_world_def(&assets), other_def = storm_world_def(&others);
    other_def.lanes = 4;
    other_def.jobs = (amble_jobs){run_backward, NULL, 3};
    amble_world *other = amble_world_create(&other_def, NULL);
    for (uint32_t seed = 1; seed <= 3; seed++) {
        amble_world *world = amble_world_create(&def, NULL);
        Dice dice = {seed, 0};
        for (uint32_t i = 0; i < 6 * (seed - 1); i++)
            add_to_storm(world, &assets, &dice);
        for (int round = 0; round < 8; round++) {
            Saved start = save(world);
            Dice dice_at_start = dice;
            uint64_t appearances[1 + BLOWS] = {appearance_of(world)};
            for (int i = 1; i <= BLOWS; i++) {
                blow(world, &assets, &dice);
                appearances[i] = appearance_of(world);
            }
            Saved end = save(world);
            restore(world, start, &assets);
            assert_saves_as(world, start);
            assert_repeats(world, &assets, dice_at_start, appearances, end);
            restore(other, start, &others);
            assert_repeats(other, &others, dice_at_start, appearances, end);
            free(start.bytes);
            free(end.bytes);
        }
        amble_world_destroy(world);
    }
    amble_world_destroy(other);
    free_assets(&assets);
    free_assets(&others);
}

typedef struct {
    Assets assets;
    Ledger ledger;
    amble_world *world;
    Dice dice;
} Game;

static int open_game(void **state) {
    Game *game = *state = calloc(1, sizeof *game);
    game->assets = load_assets();
    amble_world_def def = storm_world_def(&game->assets);
    def.allocator = (amble_allocator){allocate, release, &game->ledger};
    game->world = amble_world_create(&def, NULL);
    return 0;
}

static int close_game(void **state) {
    Game *game = *state;
    amble_world_destroy(game->world);
    int leaked = game->ledger.live;
    free_assets(&game->assets);
    free(game);
    return leaked;
}

static amble_walker add_one(Game *game) {
    return add_to_storm(game->world, &game->assets, &game->dice);
}

static void ids_go_back_with_the_world(void **state) {
    Game *game = *state;
    amble_walker removed = add_one(game);
    Saved saved = save(game->world);
    assert_true(amble_walker_remove(game->world, removed, NULL));
    amble_walker added = add_one(game);
    restore(game->world, saved, &game->assets);
    assert_non_null(amble_walker_matrices(game->world, removed));
    assert_null(amble_walker_matrices(game->world, added));
    assert_true(amble_walker_remove(game->world, removed, NULL));
    assert_true(add_one(game) == added);
    free(saved.bytes);
}

static void a_path_is_saved_once_and_outlives_its_owner(void **state) {
    Game *game = *state;
    amble_walker walkers[] = {add_one(game), add_one(game), add_one(game)};
    size_t sizes[COUNT(walkers) + 1] = {amble_world_snapshot_size(game->world)};
    for (int i = 0; i < COUNT(walkers); i++) {
        send_on_trip(game->world, walkers[i], game->assets.paths[2]);
        sizes[i + 1] = amble_world_snapshot_size(game->world);
    }
    assert_int_equal(sizes[1] - sizes[0], sizes[3] - sizes[2] + 3 * sizeof(amble_waypoint));
    Saved start = save(game->world);
    assert_true(amble_world_step(game->world, 40, NULL));
    Saved end = save(game->world);
    restore(game->world, start, &game->assets);
    amble_path_destroy(game->assets.paths[2]);
    game->assets.paths[2] = NULL;
    assert_true(amble_world_step(game->world, 40, NULL));
    assert_saves_as(game->world, end);

    amble_trip_state trip = {.size = sizeof trip};
    restore(game->world, end, &game->assets);
    assert_true(amble_world_set_avoidance(game->world, true, NULL));
    assert_true(amble_world_step(game->world, 1, NULL));
    assert_true(amble_walker_get_trip(game->world, walkers[0], &trip, NULL));
    assert_int_equal(trip.phase, AMBLE_TRIP_ARRIVED);
    free(start.bytes);
    free(end.bytes);
}

static void rolling_back_allocates_nothing(void **state) {
    Game *game = *state;
    assert_true(amble_world_set_avoidance(game->world, true, NULL));
    for (int i = 0; i < 20; i++)
        assert_true(
            amble_walker_aim(game->world, add_one(game), -1, (amble_point){3, 1, 2}, 1, NULL));
    int made = game->ledger.made;
    Saved saved = save(game->world);
    assert_true(amble_world_step(game->world, 0.2, NULL));
    assert_true(amble_world_restore(game->world, saved.bytes, saved.size, NULL, 0, NULL));
    assert_int_equal(game->ledger.made, made);
    free(saved.bytes);
}

static void any_allocation_may_fail_and_change_nothing(void **state) {
    Game *game = *state;
    assert_true(amble_world_set_avoidance(game->world, true, NULL));
    for (int i = 0; i < 10; i++) {
        amble_walker walker = add_one(game);
        send_on_trip(game->world, walker, game->assets.paths[i % STORM_PATHS]);
        assert_true(amble_walker_aim(game->world, walker, -1, (amble_point){3, 1, 2}, 1, NULL));
    }
    Saved full = save(game->world);
    amble_walker walkers[MOST_IN_STORM];
    for (int i = amble_world_walkers(game->world, walkers, MOST_IN_STORM) - 1; i > 0; i--)
        assert_true(amble_walker_remove(game->world, walkers[i], NULL));
    assert_true(amble_world_set_avoidance(game->world, false, NULL));
    Saved before = save(game->world);
    int live = game->ledger.live, failures = 0;
    for (;; failures++) {
        amble_error error;
        game->ledger.failing = game->ledger.made + 1 + failures;
        if (amble_world_restore(game->world, full.bytes, full.size, game->assets.rigs, STORM_RIGS,
                                &error))
            break;
        assert_int_equal(error.status, AMBLE_OUT_OF_MEMORY);
        assert_int_equal(game->ledger.live, live);
        assert_saves_as(game->world, before);
    }
    assert_true(failures > 20);
    assert_saves_as(game->world, full);
    free(full.bytes);
    free(before.bytes);
}

static void a_world_with_less_room_keeps_the_earliest_events(void **state) {
    Game *game = *state;
    add_one(game);
    assert_true(amble_world_step(game->world, 6, NULL));
    Saved saved = save(game->world);
    amble_world_def def = storm_world_def(&game->assets);
    int dropped = def.max_events - 2;
    def.max_events = 2;
    amble_world *small = amble_world_create(&def, NULL);
    restore(small, saved, &game->assets);
    assert_true(amble_world_event(small, 1)->time == amble_world_event(game->world, 1)->time);
    assert_null(amble_world_event(small, 2));
    assert_int_equal(amble_world_events_lost(small),
                     amble_world_events_lost(game->world) + dropped);
    amble_world_destroy(small);
    free(saved.bytes);
}

static void a_tracer_ignores_another_rig_under_its_id(void **state) {
    Game *game = *state;
    Saved empty = save(game->world);
    amble_walker_def def = amble_walker_defaults(game->assets.rigs[0]);
    amble_walker walker = amble_walker_add(game->world, &def, NULL);
    amble_tracer *tracer = amble_tracer_create(game->world, walker, NULL);
    assert_true(amble_tracer_geometry(tracer, AMBLE_OVERLAY_SKELETON).line_count > 0);
    restore(game->world, empty, &game->assets);
    def.rig = game->assets.rigs[STORM_RIGS - 1];
    assert_true(amble_walker_add(game->world, &def, NULL) == walker);
    assert_true(amble_world_step(game->world, TICK, NULL));
    amble_tracer_record(tracer);
    assert_int_equal(amble_tracer_geometry(tracer, AMBLE_OVERLAY_SKELETON).line_count, 0);
    amble_tracer_destroy(tracer);
    free(empty.bytes);
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_storm_repeats_in_the_same_world_and_in_another),
        GAME_TEST(ids_go_back_with_the_world),
        GAME_TEST(a_path_is_saved_once_and_outlives_its_owner),
        GAME_TEST(rolling_back_allocates_nothing),
        GAME_TEST(any_allocation_may_fail_and_change_nothing),
        GAME_TEST(a_world_with_less_room_keeps_the_earliest_events),
        GAME_TEST(a_tracer_ignores_another_rig_under_its_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
