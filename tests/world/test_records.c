/* A walker that is given a record is at its place, moving, and walks on cleanly. */
#include "world/bodies.h"

#include <amble/snapshot.h>

static amble_ground *hills_for(const char *body) {
    amble_hills_def def = amble_hills_defaults();
    def.samples = 65;
    def.passes = 10;
    def.cell = leg_length_of(body);
    return amble_hills_create(&def, NULL);
}

static amble_walker_record record_of(const Trial *trial) {
    amble_walker_record record = {.size = sizeof record};
    assert_true(amble_walker_get_record(trial->world, trial->walker, &record, NULL));
    return record;
}

static void give(Trial *trial, const amble_walker_record *record) {
    assert_true(amble_walker_set_record(trial->world, trial->walker, record, NULL));
    trial_cut(trial);
}

static void assert_alike(const Trial *trial, amble_walker_record wanted, double leeway) {
    amble_walker_record now = record_of(trial);
    assert_about(now.position.x, wanted.position.x, leeway * trial->leg);
    assert_about(now.position.z, wanted.position.z, leeway * trial->leg);
    assert_about(now.position.y, wanted.position.y, 0.25 * trial->leg);
    assert_about(remainder(now.heading - wanted.heading, 360), 0, 30 * leeway);
    assert_about(now.velocity.speed, wanted.velocity.speed, leeway * trial->pace);
    assert_about(now.velocity.strafe, wanted.velocity.strafe, leeway * trial->pace);
    assert_about(now.velocity.turn, wanted.velocity.turn, 30 * leeway);
    assert_memory_equal(&now.command, &wanted.command, sizeof now.command);
    assert_true(now.lean == wanted.lean && now.stride == wanted.stride);
}

/* The copy is in a new world at time 0, as after loading a game. */
static void compare_with_copy(const char *body, bool hilly, amble_command command) {
    Trial *original = trial_begin(body, hilly ? hills_for(body) : NULL);
    Trial *copy = trial_begin(body, hilly ? hills_for(body) : NULL);
    amble_style style = amble_style_defaults();
    style.lean = 8;
    assert_true(amble_walker_set_style(original->world, original->walker, &style, NULL));
    trial_command(original, command.speed, command.turn, command.strafe);
    assert_true(amble_world_step(original->world, 3.7 * original->beat, NULL));
    amble_walker_record record = record_of(original);
    give(copy, &record);
    assert_alike(copy, record, 0.001);
    assert_int_equal(trial_state(copy).standing, trial_state(original).standing);
    assert_int_equal(trial_state(copy).gait, trial_state(original).gait);
    run_beats(copy, 0.8);
    assert_true(amble_world_step(original->world, amble_world_time(copy->world), NULL));
    assert_alike(copy, record_of(original), 0.05);
    trial_end(original);
    conclude(copy, command.speed > 1 ? sudden_limits() : usual_limits());
}

static void a_copy_carries_on_where_the_original_was(void **state) {
    compare_with_copy(*state, false, (amble_command){0, 0, 0});
    compare_with_copy(*state, false, (amble_command){RUNNING, 0, 0});
    compare_with_copy(*state, false, (amble_command){-0.5f, 0, 0.2f});
    compare_with_copy(*state, true, (amble_command){1, 20, 0});
}

/* As a replica is, many times a second. */
static void a_walker_that_is_corrected_keeps_its_rhythm(void **state) {
    Trial *trial = trial_begin(*state, NULL);
    trial_command(trial, 1, 10, 0);
    assert_true(amble_world_step(trial->world, 3 * trial->beat + TICK / 3, NULL));
    for (int i = 0; i < 10; i++) {
        amble_walker_record record = record_of(trial);
        record.position.x += 0.001 * trial->leg;
        trial_cut(trial);
        Vec foot = trial_foot(trial, 0);
        give(trial, &record);
        assert_between(length(subtract(trial_foot(trial, 0), foot)), 0, 0.002 * trial->leg);
        run_beats(trial, 0.1);
    }
    conclude(trial, usual_limits());
}

/* Written out by hand, since these bytes must stay good. */
static void the_first_releases_bytes_are_read(void **state) {
    (void)state;
    static const struct {
        uint32_t size;
        float heading;
        double position[3];
        float rest[16];
    } STORED = {96, 90, {5, 0, -3}, {1, 0, 0, 1.25f, 4, 0, 0.75f, 2, 1, 0, 1, 1, 12, 1, 0, 0.5f}};
    amble_walker_record record = {0};
    memcpy(&record, &STORED, sizeof STORED);
    Trial *trial = trial_begin("human", NULL);
    assert_true(amble_walker_follow(trial->world, trial->walker, (amble_point){0, 2, 0}, 0, NULL));
    trial_run(trial, 0.2);
    give(trial, &record);
    amble_walker_state walker = trial_state(trial);
    amble_style style = amble_style_defaults();
    assert_true(amble_walker_get_style(trial->world, trial->walker, &style, NULL));
    assert_about(walker.position.z, -3, 1e-3);
    assert_about(walker.heading, 90, 1e-3);
    assert_about(walker.velocity.speed, 1, 1e-3);
    assert_true(walker.command.speed == 1.25f && walker.command.turn == 4 && !walker.airborne);
    assert_true(style.stride == 0.75f && style.lean == 12 && style.idle == 0.5f);
    trial_run(trial, 1);
    assert_between(trial_state(trial).position.x, 6, 6.25);
    trial_end(trial);
}

static void a_bad_record_changes_nothing(void **state) {
    (void)state;
    Trial *trial = trial_begin("human", hills_for("human"));
    amble_walker_record good = record_of(trial);
    amble_walker_record bad[] = {good, good, good, good, good, good, good, good};
    const char *words[] = {"size 0",   "size 104", "heading", "position",
                           "velocity", "command",  "crouch",  "no ground"};
    bad[0].size = 0;
    bad[1].size = 104;
    bad[2].heading = bad[4].velocity.turn = bad[5].command.speed = NAN;
    bad[3].position.y = INFINITY;
    bad[6].crouch = 1;
    bad[7].position.x = FAR;
    bad[7].lean = 5;
    for (int i = 0; i < COUNT(bad); i++) {
        amble_error error;
        assert_false(amble_walker_set_record(trial->world, trial->walker, &bad[i], &error));
        assert_non_null(strstr(error.message, words[i]));
        assert_alike(trial, good, 0);
    }
    assert_false(amble_walker_set_record(trial->world, trial->walker, NULL, NULL));
    assert_false(amble_walker_set_record(trial->world, 0, &good, NULL));
    assert_false(amble_walker_get_record(trial->world, trial->walker, &bad[0], NULL));

    good.velocity = (amble_command){3e38f, -3e38f, 3e38f};
    give(trial, &good);
    assert_true(isfinite(trial_pelvis(trial).y));
    trial_end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(a_copy_carries_on_where_the_original_was),
        FOR_ALL(a_walker_that_is_corrected_keeps_its_rhythm),
        cmocka_unit_test(the_first_releases_bytes_are_read),
        cmocka_unit_test(a_bad_record_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
