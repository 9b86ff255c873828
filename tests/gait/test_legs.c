/* Legs stay apart, untwisted, planted and in time. */
#include "gait/outings.h"

/* Quick steps are allowed to be abrupt, but not to slide or to collide. */
static Figures hurried_limits(void) {
    Figures limits = usual_limits();
    limits.snap *= 4;
    limits.jolt *= 2;
    return limits;
}

static void legs_do_not_cross_in_a_full_turn_a_second(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        Trial *trial = trial_begin(body, NULL);
        for (int way = -1; way <= 1; way += 2) {
            trial_command(trial, 0, 360 * (float)way, 0);
            run_beats(trial, 3);
            assert_float_equal(trial_state(trial).velocity.turn, 360 * way, 1);
        }
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 3.5);
        assert_true(trial_state(trial).standing);
        finish_within(trial, hurried_limits());
    }
}

/* Degrees between the axes across a leg's shin and across its foot, as seen from above. */
static float shin_twist(const Trial *trial, int index) {
    const amble_leg *leg = amble_rig_leg(trial->rig, index);
    Vec shin = trial->now.joints[leg->joints[leg->joint_count - 2]].basis.x;
    Vec foot = trial->now.joints[leg->foot].basis.x;
    return fabsf(atan2f(cross(shin, foot).y, shin.x * foot.x + shin.z * foot.z)) /
           RADIANS_PER_DEGREE;
}

static void a_strafe_neither_crosses_legs_nor_twists_shins(void **state) {
    (void)state;
    const float strafes[] = {0.3f, -0.3f, 2, -2, 0};
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        Trial *trial = trial_begin(body, NULL);
        bool upright = trial->leg_count <= 4; /* a splayed leg turns on its ball as it goes */
        for (int i = 0; i < 5; i++) {
            trial_command(trial, 0, 0, strafes[i]);
            for (int frame = 0; frame < 3 * trial->beat * AMBLE_TICK_RATE; frame++) {
                trial_frame(trial);
                for (int leg = 0; leg < trial->leg_count && upright; leg++)
                    assert_true(shin_twist(trial, leg) < 15);
            }
        }
        finish_within(trial, hurried_limits());
    }
}

/* The longest strides, on the level and downhill, are where legs are nearest to straight. */
static void feet_do_not_float_nor_knees_snap_near_full_reach(void **state) {
    (void)state;
    amble_style style = amble_style_defaults();
    style.stride = 1.3f;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int downhill = 0; downhill < 2; downhill++) {
            Trial *trial = trial_begin(body, plane_for(body, FAR, 0, -0.4f * (float)downhill));
            assert_true(amble_walker_set_style(trial->world, trial->walker, &style, NULL));
            trial_command(trial, 1.3f, 0, 0);
            run_beats(trial, 8);
            finish(trial);
        }
    }
}

typedef struct {
    double cycle, stride; /* seconds and metres */
} Cadence;

static Cadence cadence_of(Trial *trial) {
    const int cycles = 10;
    amble_event first = {0}, last = {0};
    for (int count = 0; count <= cycles; count++) {
        while ((last = next_footfall(trial)).leg != 0) {
        }
        first = count == 0 ? last : first;
    }
    return (Cadence){(last.time - first.time) / cycles, (last.place.z - first.place.z) / cycles};
}

static void the_rhythm_is_the_same_after_ten_minutes(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        Trial *trial = set_off(body, NULL, FORWARD, 1);
        run_beats(trial, 5);
        Cadence early = cadence_of(trial);
        for (int second = 0; second < 600; second++)
            assert_true(amble_world_step(trial->world, 1, NULL));
        assert_true(amble_world_set_origin(trial->world, trial_state(trial).position, NULL));
        trial_cut(trial);
        Cadence late = cadence_of(trial);
        assert_float_equal(late.cycle / early.cycle, 1, 0.005);
        assert_float_equal(late.stride / early.stride, 1, 0.005);
        finish(trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legs_do_not_cross_in_a_full_turn_a_second),
        cmocka_unit_test(a_strafe_neither_crosses_legs_nor_twists_shins),
        cmocka_unit_test(feet_do_not_float_nor_knees_snap_near_full_reach),
        cmocka_unit_test(the_rhythm_is_the_same_after_ten_minutes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
