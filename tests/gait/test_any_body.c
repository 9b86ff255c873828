/* Any rig with two to eight legs of one to four segments walks. */
#include "gait/bodies.h"
#include "gait/outings.h"

static bool walks(uint32_t seed) {
    Build build = build_of(seed);
    amble_rig *rig = rig_of(&build);
    assert_non_null(rig);
    assert_int_equal(amble_rig_leg_count(rig), build.legs);
    amble_walker_def def = amble_walker_defaults(rig);
    def.heading = 180 * random_at(seed, 10);
    Trial *trial = trial_begin_with(rig, hills_for(2 * build.size, 1), def);

    trial_command(trial, 1, 0, 0);
    run_beats(trial, 5);
    amble_point at = trial_state(trial).position;
    assert_true(hypot(at.x, at.z) > 4 * trial->beat * trial->pace);
    trial_command(trial, 0.5f, 30 / trial->beat, 0);
    run_beats(trial, 2);
    trial_command(trial, 0, 0, 0);
    run_beats(trial, 4);
    assert_true(trial_state(trial).standing);
    for (int leg = 0; leg < build.legs; leg++)
        assert_true(trial_step(trial, leg).number >= 5);

    Figures limits = usual_limits();
    if (build.segments == 1)
        limits.stretch = 0.35f; /* a leg with no knee slides in its hip */
    bool held = is_within(trial, limits);
    trial_end(trial);
    return held;
}

static void every_build_walks_on_hills_with_planted_feet(void **state) {
    (void)state;
    int failures = 0;
    for (uint32_t seed = 0; seed < BUILD_KINDS; seed++)
        failures += !walks(seed);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_build_walks_on_hills_with_planted_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
