/* Many walkers in one world, with every feature in use. */
#include "support/ledger.h"
#include "world/script.h"

#include <stdlib.h>

enum {
    BODIES = 4,
    WALKERS = 41, /* so that the last block of each crowd is part empty */
    FRAMES = 400,
    ORDER_ODDS = 25 /* frames between a walker's orders, on average */
};

typedef struct {
    amble_rig *rigs[BODIES];
    Blocks blocks;
    amble_ground *ground;
} Yard;

static int open_yard(void **state) {
    static Yard yard;
    for (int i = 0; i < BODIES; i++)
        yard.rigs[i] = amble_rig_builtin(trial_body(i), NULL, NULL);
    build_yard(&yard.blocks);
    yard.ground = ground_of(&yard.blocks);
    *state = &yard;
    return 0;
}

static int close_yard(void **state) {
    Yard *yard = *state;
    for (int i = 0; i < BODIES; i++)
        amble_rig_destroy(yard->rigs[i]);
    amble_ground_destroy(yard->ground);
    return 0;
}

static amble_world_def world_def(const Yard *yard) {
    amble_world_def def = amble_world_defaults();
    def.ground = yard->ground;
    def.max_events = 8;
    return def;
}

static amble_walker add_walker(amble_world *world, const Yard *yard, int index,
                               amble_error *error) {
    amble_walker_def def = amble_walker_defaults(yard->rigs[index % BODIES]);
    def.seed = (uint32_t)index;
    def.height = index % 3 ? 0 : 1.2f;
    def.at = (amble_point){index % 5, 1, index % 4};
    def.heading = 31 * (float)index;
    def.command.speed = 1;
    return amble_walker_add(world, &def, error);
}

/* The same orders for the same index and frame, in whatever world. */
static void order_walker(amble_world *world, amble_walker walker, int index, int frame) {
    Dice dice = {(uint32_t)(index * FRAMES + frame), 0};
    if (roll_below(&dice, ORDER_ODDS) == 0)
        give_order(world, walker, &dice, 1);
}

static double frame_time(int frame) {
    return 0.03 + 0.03 * random_at(0, (uint32_t)frame);
}

/* Plays the same game in two worlds. The second has only the walkers that are not 0 there. */
static void play_both(Yard *yard, amble_world *worlds[2], amble_walker walkers[2][WALKERS]) {
    for (int frame = 0; frame < FRAMES; frame++) {
        turn_deck(&yard->blocks, worlds, 2, frame_time(frame));
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < WALKERS; i++)
                if (walkers[side][i])
                    order_walker(worlds[side], walkers[side][i], i, frame);
            assert_true(amble_world_step(worlds[side], frame_time(frame), NULL));
        }
        for (int i = 0; i < WALKERS; i++)
            if (walkers[1][i])
                assert_same_bits(worlds[0], walkers[0][i], worlds[1], walkers[1][i]);
    }
}

static void fill(amble_world *world, const Yard *yard, amble_walker *walkers) {
    for (int i = 0; i < WALKERS; i++) {
        walkers[i] = add_walker(world, yard, i, NULL);
        assert_true(walkers[i]);
    }
}

static void four_lanes_and_eight_give_the_same_bits(void **state) {
    amble_world_def def = world_def(*state);
    def.lanes = 8;
    amble_world *worlds[2] = {amble_world_create(&def, NULL)};
    if (!worlds[0])
        skip();
    def.lanes = 4;
    worlds[1] = amble_world_create(&def, NULL);
    amble_walker walkers[2][WALKERS];
    fill(worlds[0], *state, walkers[0]);
    fill(worlds[1], *state, walkers[1]);
    play_both(*state, worlds, walkers);
    amble_world_destroy(worlds[0]);
    amble_world_destroy(worlds[1]);
}

static void a_walker_in_a_crowd_moves_as_it_does_alone(void **state) {
    amble_world_def def = world_def(*state);
    amble_world *worlds[2] = {amble_world_create(&def, NULL)};
    def.max_events = 0; /* nor do events change it */
    worlds[1] = amble_world_create(&def, NULL);
    amble_walker walkers[2][WALKERS] = {0};
    fill(worlds[0], *state, walkers[0]);
    for (int i = 20; i < 20 + BODIES; i++)
        walkers[1][i] = add_walker(worlds[1], *state, i, NULL);
    play_both(*state, worlds, walkers);
    amble_world_destroy(worlds[0]);
    amble_world_destroy(worlds[1]);
}

static void removing_walkers_changes_no_other(void **state) {
    amble_world_def def = world_def(*state);
    amble_world *worlds[2] = {amble_world_create(&def, NULL), amble_world_create(&def, NULL)};
    amble_walker walkers[2][WALKERS];
    fill(worlds[0], *state, walkers[0]);
    fill(worlds[1], *state, walkers[1]);
    play_both(*state, worlds, walkers);
    for (int i = 0; i < WALKERS; i++) {
        if (i % 3 != 0 && i % BODIES != 1) {
            continue;
        }
        assert_true(amble_walker_remove(worlds[1], walkers[1][i], NULL));
        walkers[1][i] = 0;
    }
    play_both(*state, worlds, walkers);
    amble_world_destroy(worlds[0]);
    amble_world_destroy(worlds[1]);
}

/* ---- Memory ---- */

static void stepping_allocates_nothing(void **state) {
    Yard *yard = *state;
    Ledger ledger = {0};
    amble_world_def def = world_def(yard);
    def.allocator = (amble_allocator){allocate, release, &ledger};
    amble_world *world = amble_world_create(&def, NULL);
    amble_walker walkers[WALKERS];
    fill(world, yard, walkers);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < WALKERS; i++)
            order_walker(world, walkers[i], i, frame);
        int made = ledger.made;
        turn_deck(&yard->blocks, &world, 1, frame_time(frame));
        assert_true(amble_world_step(world, frame_time(frame), NULL));
        assert_int_equal(ledger.made, made);
    }
    amble_world_destroy(world);
    assert_true(ledger.made > BODIES);
    assert_int_equal(ledger.live, 0);
}

/* Each call that is refused is simply made again. */
static amble_world *build_despite(const Yard *yard, Ledger *ledger, amble_walker *walkers) {
    amble_world_def def = world_def(yard);
    def.allocator = (amble_allocator){allocate, release, ledger};
    amble_error error = {AMBLE_OK, ""};
    amble_world *world = amble_world_create(&def, &error);
    world = world ? world : amble_world_create(&def, NULL);
    for (int i = 0; i < WALKERS; i++) {
        const amble_matrix *held = i ? amble_walker_matrices(world, walkers[0]) : NULL;
        walkers[i] = add_walker(world, yard, i, &error);
        if (!walkers[i]) {
            assert_ptr_equal(i ? amble_walker_matrices(world, walkers[0]) : NULL, held);
            walkers[i] = add_walker(world, yard, i, NULL);
        }
        assert_true(amble_world_step(world, TICK, NULL));
    }
    assert_int_equal(error.status, ledger->failing ? AMBLE_OUT_OF_MEMORY : AMBLE_OK);
    return world;
}

static void a_refused_allocation_leaves_the_world_as_it_was(void **state) {
    Ledger whole = {0};
    amble_walker wanted[WALKERS], walkers[WALKERS];
    amble_world *reference = build_despite(*state, &whole, wanted);
    for (int failing = 1; failing <= whole.made; failing++) {
        Ledger ledger = {.failing = failing};
        amble_world *world = build_despite(*state, &ledger, walkers);
        for (int i = 0; i < WALKERS; i++)
            assert_same_bits(reference, wanted[i], world, walkers[i]);
        amble_world_destroy(world);
        assert_int_equal(ledger.live, 0);
    }
    amble_world_destroy(reference);
}

#define IN_YARD(test) cmocka_unit_test_setup_teardown(test, open_yard, close_yard)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_YARD(four_lanes_and_eight_give_the_same_bits),
        IN_YARD(a_walker_in_a_crowd_moves_as_it_does_alone),
        IN_YARD(removing_walkers_changes_no_other),
        IN_YARD(stepping_allocates_nothing),
        IN_YARD(a_refused_allocation_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
