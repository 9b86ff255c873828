/* Ground that cannot be crossed, and the limits that say which is which. */
#include "gait/outings.h"

#define EDGE 4.0

/* A wall, a cliff and a hole. */
static const double BARRIERS[] = {3, -3, NAN};

static int blocked_events(const Trial *trial) {
    int count = 0;
    const amble_event *event = NULL;
    for (int i = 0; (event = amble_world_event(trial->world, i)); i++)
        count += event->kind == AMBLE_EVENT_BLOCKED;
    return count;
}

/* It must come to a stand on its own level, short of the edge, and say so once. */
static void expect_to_stop(Trial *trial, double edge) {
    int reports = 0;
    while (!trial_state(trial).blocked || !trial_state(trial).standing) {
        assert_true(amble_world_time(trial->world) < 40 * trial->beat);
        trial_frame(trial);
        reports += blocked_events(trial);
    }
    run_beats(trial, 1);
    assert_int_equal(reports, 1);
    assert_true(trial_state(trial).standing && effort_of(trial) < 0.01f);
    assert_true(progress_of(trial) > edge - 2.5 && progress_of(trial) < edge);
    for (int leg = 0; leg < trial->leg_count; leg++) {
        assert_true(trial_foot(trial, leg).z < edge * trial->leg);
        assert_float_equal(trial->now.gaps[leg], 0, 0.005);
    }
}

/* It is sent on all the while, as a player who leans on the stick would. */
static void expect_to_turn_and_leave(Trial *trial) {
    float stopped_at = progress_of(trial);
    trial_command(trial, 0.6f, 50 / trial->beat, 0);
    for (int frame = 0; fabsf(trial_state(trial).heading) < 150; frame++) {
        assert_true(frame < 20 * AMBLE_TICK_RATE);
        trial_frame(trial);
    }
    trial_command(trial, 1, 0, 0);
    run_beats(trial, 4);
    assert_false(trial_state(trial).blocked);
    assert_true(progress_of(trial) < stopped_at - 1);
}

static void it_stops_at_a_wall_a_cliff_or_a_hole_and_can_leave(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int i = 0; i < 3; i++) {
            Blocks blocks;
            Trial *trial = set_off(body, step_for(body, &blocks, EDGE, BARRIERS[i]), FORWARD, 1);
            expect_to_stop(trial, EDGE);
            expect_to_turn_and_leave(trial);
            finish(trial);
        }
    }
}

static void it_stops_at_the_edge_of_a_grid(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        Trial *trial = set_off(body, plane_for(body, 6, 0, 0), FORWARD, 1);
        expect_to_stop(trial, 6);
        expect_to_turn_and_leave(trial);
        finish(trial);
    }
}

static void it_stops_going_backward_or_sideways(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int i = 0; i < 4; i++) {
            Blocks blocks;
            Trial *trial = set_off(body, step_for(body, &blocks, EDGE, BARRIERS[i % 2]),
                                   i < 2 ? BACKWARD : SIDEWAYS, 0.6f);
            expect_to_stop(trial, EDGE);
            finish(trial);
        }
    }
}

static void it_stops_at_a_shallow_angle(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int i = 0; i < 6; i++) {
            Blocks blocks;
            Trial *trial = trial_at(body, step_for(body, &blocks, EDGE, BARRIERS[i % 3]), 0,
                                    EDGE - 1.8, i < 3 ? 60 : 80);
            trial_command(trial, 1, 0, 0);
            expect_to_stop(trial, EDGE);
            expect_to_turn_and_leave(trial);
            finish(trial);
        }
    }
}

static void it_stops_from_its_top_speed(void **state) {
    (void)state;
    const double edge = 24;
    Figures limits = usual_limits();
    limits.snap *= 3;
    limits.jolt *= 2;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int i = 0; i < 3; i++) {
            Blocks blocks;
            Trial *trial = set_off(body, step_for(body, &blocks, edge, BARRIERS[i]), FORWARD, 10);
            assert_true(gets_to(trial, edge / 2));
            float top = amble_rig_command_limits(trial->rig, 0).speed;
            assert_true(trial_state(trial).velocity.speed > 0.95f * top);
            expect_to_stop(trial, edge);
            finish_within(trial, limits);
        }
    }
}

static void a_pillar_between_its_feet_stops_it(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        double leg = leg_length_of(body);
        Blocks blocks = {0};
        add_slab(&blocks, -FAR * leg, FAR * leg, 0);
        add_slab(&blocks, EDGE * leg, (EDGE + 0.2) * leg, 2 * leg)->width = 0.2 * leg;
        Trial *trial = set_off(body, ground_of(&blocks), FORWARD, 1);
        expect_to_stop(trial, EDGE);
        finish(trial);
    }
}

static void a_gap_too_wide_to_step_across_stops_it(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        Blocks blocks;
        Trial *trial = set_off(body, step_for(body, &blocks, EDGE, NAN), FORWARD, 1);
        add_slab(&blocks, (EDGE + 0.55) * trial->leg, FAR * trial->leg, 0);
        expect_to_stop(trial, EDGE);
        finish(trial);
    }
}

static amble_limits limits_of(const Trial *trial) {
    amble_limits limits = {.size = sizeof limits};
    assert_true(amble_walker_get_limits(trial->world, trial->walker, &limits, NULL));
    return limits;
}

/* Whether it gets past a change of level of this share of its limit, with that limit scaled. */
static bool passes_step(const char *body, float share, float scale) {
    Blocks blocks;
    Trial *trial = trial_begin(body, step_for(body, &blocks, EDGE, 0));
    amble_limits limits = limits_of(trial);
    float *limit = share > 0 ? &limits.step_up : &limits.drop;
    *limit *= scale;
    blocks.blocks[1].top.position.y = share * *limit;
    assert_true(amble_walker_set_limits(trial->world, trial->walker, &limits, NULL));
    trial_command(trial, 1, 0, 0);
    bool passed = gets_to(trial, EDGE + 2);
    run_beats(trial, 2);
    finish(trial);
    return passed;
}

static void step_and_drop_limits_are_obeyed(void **state) {
    (void)state;
    const float scales[] = {0.5f, 1, 1.25f};
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int i = 0; i < 3; i++) {
            assert_true(passes_step(body, 0.95f, scales[i]));
            assert_true(passes_step(body, -0.95f, scales[i]));
            assert_false(passes_step(body, 1.05f, scales[i]));
            assert_false(passes_step(body, -1.05f, scales[i]));
        }
    }
}

static bool passes_ramp(const char *body, double degrees, float limit) {
    Trial *trial = set_off(body, ramp_for(body, degrees), FORWARD, 1);
    amble_limits limits = limits_of(trial);
    limits.slope = limit;
    assert_true(amble_walker_set_limits(trial->world, trial->walker, &limits, NULL));
    bool passed = gets_to(trial, 13);
    run_beats(trial, 2);
    finish(trial);
    return passed;
}

static void the_slope_limit_is_obeyed(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        assert_true(passes_ramp(body, 13, 15));
        assert_false(passes_ramp(body, 17, 15));
        assert_true(passes_ramp(body, 35, 38));
        assert_false(passes_ramp(body, 41, 38));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stops_at_a_wall_a_cliff_or_a_hole_and_can_leave),
        cmocka_unit_test(it_stops_at_the_edge_of_a_grid),
        cmocka_unit_test(it_stops_going_backward_or_sideways),
        cmocka_unit_test(it_stops_at_a_shallow_angle),
        cmocka_unit_test(it_stops_from_its_top_speed),
        cmocka_unit_test(a_pillar_between_its_feet_stops_it),
        cmocka_unit_test(a_gap_too_wide_to_step_across_stops_it),
        cmocka_unit_test(step_and_drop_limits_are_obeyed),
        cmocka_unit_test(the_slope_limit_is_obeyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
