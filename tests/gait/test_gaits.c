/* Which gait is used when, told by the feet that touch the ground. */
#include "gait/outings.h"

#define TOUCHING 0.004f /* legs above the ground */

typedef struct {
    const char *body;
    amble_gait gait;
    float pace;              /* at which it is chosen, as a share of the natural one */
    float fewest, most_down; /* feet on the ground, on average */
} Expected;

/* Each body's, from slow to fast. */
static const Expected GAITS[] = {
    {"human", AMBLE_GAIT_WALK, 1, 1.1f, 1.5f},
    {"human", AMBLE_GAIT_RUN, 2.5f, 0.5f, 0.95f},
    {"quadruped", AMBLE_GAIT_WALK, 0.7f, 2.6f, 3.3f},
    {"quadruped", AMBLE_GAIT_TROT, 2, 1.6f, 2.6f},
    {"quadruped", AMBLE_GAIT_GALLOP, 4.5f, 0.8f, 1.6f},
    {"hexapod", AMBLE_GAIT_WAVE, 0.15f, 4.7f, 5.5f},
    {"hexapod", AMBLE_GAIT_RIPPLE, 0.45f, 3.9f, 4.7f},
    {"hexapod", AMBLE_GAIT_TRIPOD, 1.2f, 3, 3.9f},
};
enum {
    GAIT_COUNT = sizeof GAITS / sizeof *GAITS
};

static Figures running_limits(void) {
    Figures limits = usual_limits();
    limits.snap *= 2;
    return limits;
}

static void expect_gait(Trial *trial, const Expected *expected) {
    run_beats(trial, 4);
    int frames = (int)(4 * trial->beat * AMBLE_TICK_RATE), down = 0;
    for (int frame = 0; frame < frames; frame++) {
        trial_frame(trial);
        assert_int_equal(trial_state(trial).gait, expected->gait);
        for (int leg = 0; leg < trial->leg_count; leg++)
            down += trial->now.gaps[leg] < TOUCHING;
    }
    assert_float_equal((float)down / (float)frames, (expected->fewest + expected->most_down) / 2,
                       (expected->most_down - expected->fewest) / 2);
}

/* Up through a body's gaits and down again, in one go. */
static void run_through_gaits(const char *body, float height) {
    amble_walker_def def = amble_walker_defaults(NULL);
    def.height = height;
    Trial *trial = trial_begin_with(amble_rig_builtin(body, NULL, NULL), NULL, def);
    for (int i = 1 - GAIT_COUNT; i < GAIT_COUNT; i++) {
        const Expected *expected = &GAITS[GAIT_COUNT - 1 - abs(i)];
        if (strcmp(expected->body, body) != 0)
            continue;
        trial_command(trial, expected->pace, 0, 0);
        expect_gait(trial, expected);
    }
    finish_within(trial, running_limits());
}

static void gaits_follow_speed_without_a_hitch_at_any_size(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        run_through_gaits("human", i ? 6 : 0);
        run_through_gaits("quadruped", i ? 3 : 0);
        run_through_gaits("hexapod", i ? 3 : 0);
    }
}

static void a_small_body_runs_at_a_speed_that_a_large_one_walks_at(void **state) {
    (void)state;
    for (int small = 0; small < 2; small++) {
        amble_walker_def def = amble_walker_defaults(NULL);
        def.height = small ? 0.9f : 3.6f;
        def.command.speed = 2;
        Trial *trial = trial_begin_with(amble_rig_builtin("human", NULL, NULL), NULL, def);
        expect_gait(trial, &GAITS[small]);
        finish_within(trial, running_limits());
    }
}

/* At the speed of a neighbouring gait. */
static void a_fixed_gait_holds(void **state) {
    (void)state;
    for (int i = 0; i < GAIT_COUNT; i++) {
        bool is_slowest = i == 0 || strcmp(GAITS[i - 1].body, GAITS[i].body) != 0;
        Trial *trial = trial_begin(GAITS[i].body, NULL);
        assert_true(amble_walker_set_gait(trial->world, trial->walker, GAITS[i].gait, NULL));
        trial_command(trial, GAITS[is_slowest ? i + 1 : i - 1].pace, 0, 0);
        expect_gait(trial, &GAITS[i]);
        finish_within(trial, running_limits());
    }
}

/* The gradient of the plane through the hips, along a level axis. */
static float rise_of_hips(const Trial *trial, Vec axis) {
    Vec hips[AMBLE_MAX_LEGS], middle = {0};
    for (int leg = 0; leg < trial->leg_count; leg++) {
        hips[leg] = trial->now.joints[amble_rig_leg(trial->rig, leg)->joints[0]].origin;
        middle = add_scaled(middle, hips[leg], 1 / (float)trial->leg_count);
    }
    float moment = 0, inertia = 0;
    for (int leg = 0; leg < trial->leg_count; leg++) {
        Vec arm = subtract(hips[leg], middle);
        moment += dot(arm, axis) * arm.y;
        inertia += square(dot(arm, axis));
    }
    return moment / inertia;
}

static void many_legged_bodies_pitch_and_roll_with_the_ground(void **state) {
    (void)state;
    const Vec uphills[] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}};
    const float grade = 0.35f;
    for (int i = 0; i < 8; i++) {
        const char *body = i < 4 ? "quadruped" : "hexapod";
        Vec uphill = uphills[i % 4];
        Trial *trial =
            set_off(body, plane_for(body, FAR, grade * uphill.x, grade * uphill.z), FORWARD, 0.7f);
        for (int beat = 0; beat < 6; beat++) {
            float share = rise_of_hips(trial, uphill) / grade;
            assert_true(share > 0.4f && share < 1.1f);
            run_beats(trial, 1);
        }
        finish(trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaits_follow_speed_without_a_hitch_at_any_size),
        cmocka_unit_test(a_small_body_runs_at_a_speed_that_a_large_one_walks_at),
        cmocka_unit_test(a_fixed_gait_holds),
        cmocka_unit_test(many_legged_bodies_pitch_and_roll_with_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
