/* Standing, starting, steering and halting on ordinary ground, in every style and at any size. */
#include "base/random.h"
#include "gait/outings.h"

#define LONGEST_WAIT (2 * TICK) /* for a command that comes just after a plan */

static Vec hip_of(const Trial *trial, int leg) {
    return trial->now.joints[amble_rig_leg(trial->rig, leg)->joints[0]].origin;
}

/* Hip to ankle, in leg lengths. */
static float extension_of(const Trial *trial, int leg) {
    return length(subtract(hip_of(trial, leg), trial_foot(trial, leg))) / trial->leg;
}

static void assert_stands_on_slope(const Trial *trial, float level_extension, Vec normal) {
    int lower = trial_foot(trial, 1).y < trial_foot(trial, 0).y;
    assert_float_equal(extension_of(trial, lower), level_extension, 1e-3);
    assert_true(extension_of(trial, 1 - lower) < level_extension - 0.02f);
    for (int leg = 0; leg < 2; leg++) {
        Vec up = normalized(trial->now.joints[amble_rig_leg(trial->rig, leg)->foot].basis.y);
        assert_true(length(subtract(up, normal)) < 1e-3f);
        assert_true(fabsf(trial->now.gaps[leg]) < 1e-3f);
    }
}

static void on_a_slope_the_lower_leg_is_as_straight_as_on_the_level(void **state) {
    (void)state;
    const char *bipeds[] = {"mech", "human", "robot"};
    for (int i = 0; i < 3; i++) {
        Trial *level = trial_begin(bipeds[i], NULL);
        for (int side = -1; side <= 1; side += 2) {
            Vec normal = normalized((Vec){-0.35f * (float)side, 1, -0.2f});
            Trial *trial =
                trial_begin(bipeds[i], plane_for(bipeds[i], 30, 0.35f * (float)side, 0.2f));
            assert_stands_on_slope(trial, extension_of(level, 0), normal);
            trial_command(trial, 0.7f, 0, 0);
            run_beats(trial, 2);
            trial_command(trial, 0, 0, 0);
            run_beats(trial, 4);
            assert_stands_on_slope(trial, extension_of(level, 0), normal);
            finish(trial);
        }
        trial_end(level);
    }
}

/* A foot from the pelvis, in the walker's own axes and in leg lengths. */
static Vec stance_of(const Trial *trial, int leg) {
    Turn heading = turn_of(trial_state(trial).heading * RADIANS_PER_DEGREE);
    Vec offset = subtract(trial_foot(trial, leg), trial_pelvis(trial));
    return scaled(unrotated(turned_y(identity_basis(), heading), offset), 1 / trial->leg);
}

static void a_halt_at_any_moment_ends_with_the_feet_under_the_body(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int moment = 0; moment < 6; moment++) {
            Trial *trial = trial_begin(body, NULL);
            Vec at_rest[AMBLE_MAX_LEGS];
            for (int leg = 0; leg < trial->leg_count; leg++)
                at_rest[leg] = stance_of(trial, leg);
            trial_command(trial, moment % 2 ? 1 : -0.6f, 20 * (float)(moment - 2), 0);
            run_beats(trial, 1.5 + 0.17 * moment);
            trial_command(trial, 0, 0, 0);
            run_beats(trial, 3.5);
            assert_true(trial_state(trial).standing);
            for (int leg = 0; leg < trial->leg_count; leg++)
                assert_true(length(subtract(stance_of(trial, leg), at_rest[leg])) < 0.05f);
            finish(trial);
        }
    }
}

static void it_goes_where_its_commands_lead(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        Trial *trial = trial_begin(body, NULL);
        trial_command(trial, 0, 30, 0); /* on the spot, to face +X */
        trial_run(trial, 3);
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 3);
        assert_float_equal(trial_state(trial).heading, 90, 30 * LONGEST_WAIT + 0.01);
        assert_float_equal(hypot(trial_state(trial).position.x, trial_state(trial).position.z), 0,
                           1e-3);

        Turn way = turn_of(trial_state(trial).heading * RADIANS_PER_DEGREE);
        trial_command(trial, 1, 0, 0);
        trial_run(trial, 4);
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 3);
        amble_point end = trial_state(trial).position;
        assert_float_equal(end.x * way.sin + end.z * way.cos, 4 * trial->pace,
                           trial->pace * LONGEST_WAIT + 1e-3);
        assert_float_equal(end.x * way.cos - end.z * way.sin, 0, 1e-3);
        finish(trial);
    }
}

static void drive_at_random(Trial *trial, uint32_t seed) {
    for (uint32_t i = 0; i < 40; i += 4) {
        trial_command(trial, 0.25f + 0.85f * random_at(seed, i),
                      50 * random_at(seed, i + 1) / trial->beat, 0.25f * random_at(seed, i + 2));
        run_beats(trial, 0.7 + 0.6 * random_at(seed, i + 3));
    }
}

static void any_style_takes_any_mix_of_commands_on_hills(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int preset = 0; amble_style_name(preset); preset++) {
            amble_rig *rig = amble_rig_builtin(body, NULL, NULL);
            Trial *trial =
                trial_begin_with(rig, hills_for(amble_rig_height(rig), (uint32_t)preset + 1),
                                 amble_walker_defaults(rig));
            amble_style style = amble_style_defaults();
            assert_true(amble_style_preset(amble_style_name(preset), &style, NULL));
            assert_true(amble_walker_set_style(trial->world, trial->walker, &style, NULL));
            drive_at_random(trial, (uint32_t)(preset + 10 * body_index));
            finish(trial);
        }
    }
}

static void a_body_walks_as_well_at_any_size(void **state) {
    (void)state;
    const float heights[] = {0.3f, 1, 12, 40};
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (uint32_t i = 0; i < 4; i++) {
            amble_rig *rig = amble_rig_builtin(body, NULL, NULL);
            amble_walker_def def = amble_walker_defaults(rig);
            def.height = heights[i];
            Trial *trial = trial_begin_with(rig, hills_for(def.height, i + 1), def);
            drive_at_random(trial, i + 100);
            finish(trial);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_slope_the_lower_leg_is_as_straight_as_on_the_level),
        cmocka_unit_test(a_halt_at_any_moment_ends_with_the_feet_under_the_body),
        cmocka_unit_test(it_goes_where_its_commands_lead),
        cmocka_unit_test(any_style_takes_any_mix_of_commands_on_hills),
        cmocka_unit_test(a_body_walks_as_well_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
