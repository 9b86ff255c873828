/* A leg that the caller takes, to kick or stomp with or to do without. */
#include "world/bodies.h"

/* A leg at the front, on the left. */
static int front_leg(const Trial *trial) {
    int front = 0;
    for (int leg = 1; leg < trial->leg_count; leg++)
        if (amble_rig_leg(trial->rig, leg)->sole_high.z >
            amble_rig_leg(trial->rig, front)->sole_high.z + 0.01f)
            front = leg;
    return front;
}

/* The point under the ankle that lies on the ground at rest. */
static Vec sole_of(const Trial *trial, int leg) {
    int foot = amble_rig_leg(trial->rig, leg)->foot;
    float height = amble_rig_joint(trial->rig, foot)->rest.m[1][3];
    return subtract(trial_foot(trial, leg), (Vec){0, height, 0});
}

/* In leg lengths from where the foot stands under the walker. */
static Vec target_for(const Trial *trial, Vec home, float ahead, float up) {
    amble_point at = trial_state(trial).position;
    return add(home, (Vec){(float)at.x, up * trial->leg, (float)at.z + ahead * trial->leg});
}

static void reach(Trial *trial, int leg, Vec target, float beats) {
    amble_point point = {target.x, target.y, target.z};
    assert_true(
        amble_walker_reach(trial->world, trial->walker, leg, point, beats * trial->beat, NULL));
}

static void restore(Trial *trial, int leg) {
    assert_true(amble_walker_restore_leg(trial->world, trial->walker, leg, NULL));
}

static void a_kick_gets_there_on_time_and_comes_back(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    int leg = front_leg(trial);
    Vec start = trial_pelvis(trial), target = target_for(trial, sole_of(trial, leg), 0.3f, 0.35f);
    reach(trial, leg, target, 0.3f);
    run_beats(trial, 0.3);
    trial_run(trial, 2 * TICK);
    assert_true(is_near(sole_of(trial, leg), target, 0.01f * trial->leg));
    run_beats(trial, 1);
    assert_true(is_near(sole_of(trial, leg), target, 0.01f * trial->leg));
    assert_false(trial_step(trial, leg).planted);
    assert_int_equal(feet_down(trial), trial->leg_count - 1);
    assert_between((start.x - trial_pelvis(trial).x) / trial->leg, 0.02, 0.3);
    restore(trial, leg);
    for (int frame = frames_in(trial, 3); frame > 0; frame--) {
        trial_frame(trial);
        assert_about(trial_state(trial).position.y, 0, 1e-3); /* a camera may be following it */
    }
    assert_stands(trial, start.y, 0);
    conclude(trial, sudden_limits());
}

static void a_stomp_lands_with_a_footfall(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    int leg = front_leg(trial), footfalls = 0, lifts = 0;
    Vec home = sole_of(trial, leg), target = target_for(trial, home, 0.2f, 0);
    for (int half = 0; half < 4; half++) {
        reach(trial, leg, half % 2 ? target : target_for(trial, home, 0.1f, 0.3f),
              half % 2 ? 0.15f : 0.4f);
        for (int frame = frames_in(trial, 0.5); frame > 0; frame--) {
            trial_frame(trial);
            footfalls += count_events(trial, AMBLE_EVENT_FOOTFALL);
            lifts += count_events(trial, AMBLE_EVENT_LIFT_OFF);
        }
        assert_int_equal(is_down(trial, leg), half % 2);
        assert_int_equal(trial_step(trial, leg).planted, half % 2);
    }
    assert_true(is_near(sole_of(trial, leg), target, 0.003f * trial->leg));
    assert_int_equal(footfalls, 2);
    assert_int_equal(lifts, 2);
    restore(trial, leg);
    run_beats(trial, 3);
    assert_true(trial_state(trial).standing);
    conclude(trial, sudden_limits());
}

static void a_target_out_of_reach_is_pointed_at(void **body) {
    const Vec ways[] = {{0, 0.5f, 5}, {5, 0.5f, 0}, {0, 0, 5}, {0, -5, 0.3f}};
    for (int i = 0; i < COUNT(ways); i++) {
        Trial *trial = trial_begin(*body, NULL);
        int leg = front_leg(trial);
        float stature = trial_pelvis(trial).y;
        Vec home = sole_of(trial, leg), way = normalized((Vec){ways[i].x, 0, ways[i].z});
        reach(trial, leg, add_scaled(home, ways[i], trial->leg), 0.4f);
        run_beats(trial, 1.5);
        assert_between(dot(subtract(sole_of(trial, leg), home), way) / trial->leg, 0.03, 1.3);
        restore(trial, leg);
        run_beats(trial, 3);
        assert_stands(trial, stature, 0);
        conclude(trial, sudden_limits());
    }
}

static void a_kick_in_mid_stride_stops_it_until_the_leg_is_back(void **body) {
    const float paces[] = {1, RUNNING};
    for (int i = 0; i < COUNT(paces); i++) {
        Trial *trial = trial_begin(*body, NULL);
        int leg = front_leg(trial);
        Vec home = sole_of(trial, leg);
        trial_command(trial, paces[i], 0, 0);
        for (int kick = 0; kick < 5; kick++) {
            run_beats(trial, 2.5 + 0.2 * kick);
            assert_about(trial_state(trial).velocity.speed / trial->pace, paces[i], 0.02);
            float coast = trial_state(trial).velocity.speed / trial->beat / 3;
            reach(trial, leg, target_for(trial, home, coast + 0.3f, 0.35f), 0.3f);
            run_beats(trial, 2.5);
            assert_about(trial_state(trial).velocity.speed / trial->pace, 0, 0.01);
            assert_false(is_down(trial, leg));
            restore(trial, leg);
        }
        conclude(trial, sudden_limits());
    }
}

/* Checks that the leg stays up, and gives the metres that the walker covers meanwhile. */
static double limp_on(Trial *trial, int leg, double beats) {
    double from = trial_state(trial).position.z;
    for (int frame = frames_in(trial, beats); frame > 0; frame--) {
        trial_frame(trial);
        assert_between(trial->now.gaps[leg], 0.03, 1);
        assert_true(feet_down(trial) >= trial->leg_count / 2 - 1);
    }
    return trial_state(trial).position.z - from;
}

static void it_goes_on_without_any_one_leg(void **body) {
    for (int i = 0, count = 1; i < 2 * count; i++) {
        Trial *trial = trial_begin(*body, NULL);
        int leg = i / 2;
        float stature = trial_pelvis(trial).y;
        count = trial->leg_count;
        trial_command(trial, (float)(i % 2) * (leg % 2 ? RUNNING : 1), 0, 0);
        run_beats(trial, 2.1);
        assert_true(amble_walker_disable_leg(trial->world, trial->walker, leg, NULL));
        run_beats(trial, 1.5);
        trial_command(trial, 1, 0, 0);
        assert_between(limp_on(trial, leg, 4) / (4 * trial->beat * trial->pace), 0.3, 0.8);
        trial_command(trial, 0, 0, 0);
        limp_on(trial, leg, 3);
        assert_true(trial_state(trial).standing);
        trial_command(trial, 1, 0, 0);
        limp_on(trial, leg, 1.5);
        restore(trial, leg);
        run_beats(trial, 3);
        assert_about(trial_state(trial).velocity.speed, trial->pace, 0.02 * trial->pace);
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 3.5);
        assert_stands(trial, stature, 0);
        conclude(trial, sudden_limits());
    }
}

static void it_can_do_without_half_its_legs_and_no_more(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    /* One from each pair, on alternate sides. */
    const int legs[AMBLE_MAX_LEGS] = {0, trial->leg_count == 4 ? 3 : 4, 2};
    for (int i = 0; i < trial->leg_count / 2; i++)
        assert_true(amble_walker_disable_leg(trial->world, trial->walker, legs[i], NULL));
    amble_error error;
    assert_false(amble_walker_disable_leg(trial->world, trial->walker, 1, &error));
    assert_int_equal(error.status, AMBLE_LIMIT);
    trial_command(trial, 1, 10, 0);
    run_beats(trial, 6);
    assert_between(trial_state(trial).position.z / (6 * trial->beat * trial->pace), 0.2, 0.8);
    assert_true(amble_walker_jump(trial->world, trial->walker, 0.2f * trial->leg, NULL));
    run_beats(trial, 3);
    conclude(trial, sudden_limits());
}

static void legs_can_be_swapped_at_once(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    for (int swap = 0; swap < 4; swap++) {
        restore(trial, 1 - swap % 2);
        assert_true(amble_walker_disable_leg(trial->world, trial->walker, swap % 2, NULL));
        for (int frame = frames_in(trial, 1.5); frame > 0; frame--) {
            trial_frame(trial);
            assert_true(feet_down(trial) > 0);
        }
        assert_false(is_down(trial, swap % 2));
    }
    conclude(trial, sudden_limits());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(a_kick_gets_there_on_time_and_comes_back),
        FOR_ALL(a_stomp_lands_with_a_footfall),
        FOR_ALL(a_target_out_of_reach_is_pointed_at),
        FOR_ALL(a_kick_in_mid_stride_stops_it_until_the_leg_is_back),
        FOR_ALL(it_goes_on_without_any_one_leg),
        FOR_ALL(it_can_do_without_half_its_legs_and_no_more),
        FOR_ALL(legs_can_be_swapped_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
