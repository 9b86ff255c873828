/* Walkers that are posed less often, each beside a twin that is posed on every tick. */
#include "world/script.h"

enum {
    MOST_JOINTS = 64
};

typedef struct {
    amble_rig *rig;
    amble_ground *hills;
    amble_world *world;
    amble_walker walker, twin;
} Twins;

static Twins twins_of(const char *body, uint32_t seed) {
    Twins twins = {.rig = amble_rig_builtin(body, NULL, NULL)};
    amble_hills_def hills = amble_hills_defaults();
    hills.samples = 65;
    twins.hills = amble_hills_create(&hills, NULL);
    amble_world_def world = amble_world_defaults();
    world.ground = twins.hills;
    twins.world = amble_world_create(&world, NULL);
    amble_walker_def def = amble_walker_defaults(twins.rig);
    def.command = (amble_command){amble_rig_pace(twins.rig, 0), 20, 0};
    def.seed = seed;
    twins.walker = amble_walker_add(twins.world, &def, NULL);
    twins.twin = amble_walker_add(twins.world, &def, NULL);
    assert_true(amble_world_step(twins.world, 1, NULL));
    return twins;
}

static void part_with(Twins twins) {
    amble_world_destroy(twins.world);
    amble_ground_destroy(twins.hills);
    amble_rig_destroy(twins.rig);
}

/* A bit for each of the next eight ticks that poses it. On the others it must not change. */
static unsigned posed_ticks(Twins twins) {
    size_t bytes = (size_t)amble_rig_joint_count(twins.rig) * sizeof(amble_matrix);
    amble_matrix before[MOST_JOINTS];
    assert_true(bytes <= sizeof before);
    const void *now = amble_walker_matrices(twins.world, twins.walker);
    unsigned posed = 0;
    for (int tick = 0; tick < 8; tick++) {
        memcpy(before, now, bytes);
        assert_true(amble_world_step(twins.world, TICK, NULL));
        if (memcmp((const void *)before, now, bytes) == 0)
            continue;
        assert_same_bits(twins.world, twins.walker, twins.world, twins.twin);
        posed |= 1U << tick;
    }
    return posed;
}

static void each_detail_poses_on_its_own_ticks(void **state) {
    static const unsigned WANTED[2][4] = {{0xFF, 0xAA, 0x88, 0}, {0xFF, 0x55, 0x44, 0}};
    for (uint32_t seed = 0; seed < 2; seed++) {
        Twins twins = twins_of(*state, seed);
        for (amble_detail detail = AMBLE_DETAIL_FULL; detail <= AMBLE_DETAIL_NONE; detail++) {
            assert_true(amble_walker_set_detail(twins.world, twins.walker, detail, NULL));
            assert_int_equal(amble_walker_detail(twins.world, twins.walker), detail);
            assert_int_equal(posed_ticks(twins), WANTED[seed][detail]);
        }
        part_with(twins);
    }
}

static void it_comes_back_as_if_it_had_been_posed_all_along(void **state) {
    Twins twins = twins_of(*state, 3);
    amble_point target = {5, 3, 9};
    assert_true(amble_walker_aim(twins.world, twins.walker, -1, target, 0.5f, NULL));
    assert_true(amble_walker_aim(twins.world, twins.twin, -1, target, 0.5f, NULL));
    for (int round = 0; round < 6; round++) {
        assert_true(amble_walker_set_detail(twins.world, twins.walker, AMBLE_DETAIL_NONE, NULL));
        assert_true(amble_world_step(twins.world, 0.73, NULL));
        amble_detail detail = (amble_detail)(round % AMBLE_DETAIL_NONE);
        assert_true(amble_walker_set_detail(twins.world, twins.walker, detail, NULL));
        assert_same_bits(twins.world, twins.walker, twins.world, twins.twin);
    }
    part_with(twins);
}

static void a_detail_that_does_not_exist_is_refused(void **state) {
    Twins twins = twins_of(*state, 0);
    amble_error error = {AMBLE_OK, ""};
    assert_false(amble_walker_set_detail(twins.world, twins.walker, AMBLE_DETAIL_NONE + 1, &error));
    assert_int_equal(error.status, AMBLE_INVALID);
    assert_false(amble_walker_set_detail(twins.world, 0, AMBLE_DETAIL_HALF, &error));
    assert_int_equal(error.status, AMBLE_STALE);
    part_with(twins);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_BIPEDS(each_detail_poses_on_its_own_ticks),
        FOR_ALL(it_comes_back_as_if_it_had_been_posed_all_along),
        FOR_BODY(a_detail_that_does_not_exist_is_refused, "human"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
