/* Calls past a body's limits give errors and change nothing, and a storm of right ones breaks
 * nothing. tests/misuse has the nulls, the NaNs and the stale ids. */
#include "world/script.h"

static amble_error error;

#define assert_refused(call, wanted)                                                               \
    do {                                                                                           \
        error = (amble_error){AMBLE_OK, ""};                                                       \
        assert_false(call);                                                                        \
        assert_int_equal(error.status, wanted);                                                    \
        assert_true(error.message[0]);                                                             \
    } while (0)

static const amble_point HERE = {0, 1, 0};

#define assert_invalid(call) assert_refused(call, AMBLE_INVALID)

static void refuse_ranges(const Trial *trial) {
    amble_world *world = trial->world;
    amble_walker id = trial->walker;
    amble_step step = {.size = sizeof step};
    amble_placement good = {HERE, 0};
    assert_invalid(amble_world_step(world, -TICK, &error));
    assert_invalid(amble_walker_jump(world, id, 0, &error));
    assert_invalid(amble_walker_jump(world, id, 2.1f * trial->leg, &error));
    assert_invalid(amble_walker_set_gait(world, id, (amble_gait)99, &error));
    assert_invalid(amble_walker_set_gait(world, id, AMBLE_GAIT_TRIPOD, &error));
    assert_invalid(amble_walker_disable_leg(world, id, -1, &error));
    assert_invalid(amble_walker_restore_leg(world, id, trial->leg_count, &error));
    assert_invalid(amble_walker_get_step(world, id, trial->leg_count, &step, &error));
    assert_invalid(amble_walker_teleport(world, id, (amble_point){1e10, 0, 0}, 0, &error));
    assert_invalid(amble_world_move_support(world, 0, good, good, &error));
    amble_walker_def def = amble_walker_defaults(trial->rig);
    def.height = 1e-4f;
    assert_refused(amble_walker_add(world, &def, &error), AMBLE_LIMIT);
    amble_world_def world_def = amble_world_defaults();
    world_def.lanes = 5;
    assert_invalid(amble_world_create(&world_def, &error));
}

static void bad_arguments_are_refused_and_change_nothing(void **body) {
    Trial *trial = trial_begin(*body, NULL), *twin = trial_begin(*body, NULL);
    trial_command(trial, 1, 0, 0);
    trial_command(twin, 1, 0, 0);
    trial_run(trial, 1);
    refuse_ranges(trial);
    trial_run(trial, 1);
    trial_run(twin, 2);
    assert_same_bits(trial->world, trial->walker, twin->world, twin->walker);
    trial_end(trial);
    trial_end(twin);
}

static void added_astride_a_cliff_it_stands_on_top(void **body) {
    Blocks blocks = {0};
    float leg = leg_length_of(*body);
    add_slab(&blocks, -FAR, 0.02 * leg, 0);
    add_slab(&blocks, 0.02 * leg, FAR, -30 * leg);
    amble_walker_def def = amble_walker_defaults(NULL);
    def.heading = 90;
    Trial *trial = trial_begin_with(amble_rig_builtin(*body, NULL, NULL), ground_of(&blocks), def);
    for (int i = 0; i < trial->leg_count; i++)
        assert_between(trial_foot(trial, i).y / leg, -0.01, 0.3);
    assert_true(trial_pelvis(trial).y > 0.2f * leg);
    trial_end(trial);
}

/* ---- The storm ---- */

enum {
    STORMS = 36,
    RECOVERIES = 30,
    STORM_FRAMES = 500
};

static void shake_ground(Blocks *blocks, Dice *dice) {
    Block *block = &blocks->blocks[1 + roll_below(dice, blocks->count - 1)];
    block->top.position.y += 2 * roll(dice);
    block->grade = roll_below(dice, 3) ? 0 : roll(dice);
}

static void assert_sound(Trial *trial) {
    /* Matrices are floats, so a bone's length means something only near the origin. */
    assert_true(amble_world_set_origin(trial->world, trial_state(trial).position, NULL));
    trial_cut(trial);
    assert_between(trial->worst.stretch, 0, 1e-3);
    assert_between(hypotf(trial_pelvis(trial).x, trial_pelvis(trial).z) / trial->leg, 0, 5);
    assert_about(trial_pelvis(trial).y / trial->leg, 0, 10); /* a throw outruns its feet */
}

static void after_a_storm_poses_are_finite_and_bones_whole(void **body) {
    const double frame_times[] = {TICK, TICK, 0.004, 0.07, 0.5, 0, 1e-9, 1e-300};
    const uint32_t hard_seeds[] = {80, 212}; /* controllers that warp over a far lower floor */
    for (int i = 0; i < STORMS + COUNT(hard_seeds); i++) {
        uint32_t seed = i < STORMS ? (uint32_t)i : hard_seeds[i - STORMS];
        Dice dice = {seed, 0};
        Blocks blocks;
        build_yard(&blocks);
        amble_walker_def def = amble_walker_defaults(NULL);
        def.seed = seed;
        def.height = (float[]){0, 0.2f, 9}[seed % 3];
        Trial *trial =
            trial_begin_with(amble_rig_builtin(*body, NULL, NULL), ground_of(&blocks), def);
        for (int frame = 0; frame < STORM_FRAMES; frame++) {
            double seconds = frame_times[roll_below(&dice, COUNT(frame_times))];
            if (roll_below(&dice, 4) == 0)
                give_order(trial->world, trial->walker, &dice, roll_below(&dice, 8) ? 1 : 300);
            if (roll_below(&dice, 60) == 0)
                shake_ground(&blocks, &dice);
            turn_deck(&blocks, &trial->world, 1, seconds);
            assert_true(amble_world_step(trial->world, seconds, NULL));
            if (frame % 5 == 0)
                assert_sound(trial);
        }
        trial_end(trial);
    }
}

/* Whatever state it has been left in, a game can always get it back. */
static void after_a_storm_it_walks_again(void **body) {
    for (uint32_t seed = 0; seed < RECOVERIES; seed++) {
        Dice dice = {seed, 0};
        Trial *trial = trial_begin(*body, NULL);
        for (int order = 0; order < 100; order++) {
            give_order(trial->world, trial->walker, &dice, 2);
            assert_true(amble_world_step(trial->world, 0.3 * fabsf(roll(&dice)), NULL));
        }
        amble_style style = amble_style_defaults();
        assert_true(amble_walker_set_style(trial->world, trial->walker, &style, NULL));
        assert_true(amble_walker_set_gait(trial->world, trial->walker, AMBLE_GAIT_AUTO, NULL));
        assert_true(amble_walker_release(trial->world, trial->walker, -1, 0, NULL));
        for (int leg = 0; leg < trial->leg_count; leg++)
            assert_true(amble_walker_restore_leg(trial->world, trial->walker, leg, NULL));
        trial_command(trial, 1, 0, 0);
        assert_true(amble_world_step(trial->world, 8 * trial->beat, NULL));
        trial_cut(trial);
        trial->worst = (Figures){0};
        run_beats(trial, 1);
        assert_about(trial_state(trial).velocity.speed / trial->pace, 1, 0.01);
        conclude(trial, usual_limits());
    }
}

/* Limits are kept in other units, and come back rounded. */
static void limits_at_the_ends_of_their_ranges_can_be_read_and_set_again(void **body) {
    amble_rig *rig = amble_rig_builtin(*body, NULL, NULL);
    amble_world_def world_def = amble_world_defaults();
    amble_world *world = amble_world_create(&world_def, NULL);
    for (int size = 1; size <= 20; size++) {
        amble_walker_def def = amble_walker_defaults(rig);
        def.height = 0.3f * (float)size;
        amble_walker id = amble_walker_add(world, &def, NULL);
        amble_limits given = {.size = sizeof given}, read = given;
        assert_true(amble_walker_get_limits(world, id, &given, NULL));
        given.step_up *= 1.5f;
        given.drop *= 1.5f;
        given.slope = size % 2 ? 1 : 50;
        assert_true(amble_walker_set_limits(world, id, &given, NULL));
        assert_true(amble_walker_get_limits(world, id, &read, NULL));
        assert_about(read.step_up, given.step_up, 1e-5);
        assert_about(read.drop, given.drop, 1e-5);
        assert_about(read.slope, given.slope, 1e-4);
        assert_true(amble_walker_set_limits(world, id, &read, NULL));
    }
    amble_world_destroy(world);
    amble_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_BODY(bad_arguments_are_refused_and_change_nothing, "human"),
        FOR_ALL(limits_at_the_ends_of_their_ranges_can_be_read_and_set_again),
        FOR_ALL(added_astride_a_cliff_it_stands_on_top),
        FOR_ALL(after_a_storm_poses_are_finite_and_bones_whole),
        FOR_ALL(after_a_storm_it_walks_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
