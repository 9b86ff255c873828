/* What moves a body that has been told nothing: a shove, and its own breath. */
#include "world/bodies.h"

#define FIRM_SHOVE 1.5f /* metres a second, for legs 1 m long */

enum {
    SIDES = 8
};

static Vec shove(Trial *trial, int side, float speed) {
    Turn turn = turn_of(2 * PI * (float)side / SIDES);
    Vec way = {turn.sin, 0, turn.cos};
    assert_true(amble_walker_shove(trial->world, trial->walker,
                                   vec3_from(scaled(way, speed * trial->beat)), NULL));
    return way;
}

/* A shove is a jolt by its nature, so that one figure is left out of its first frames. */
static void feel_the_blow(Trial *trial) {
    float jolt = trial->worst.jolt;
    trial_run(trial, 5 * TICK);
    trial->worst.jolt = jolt;
}

static void shoved_from_any_side_it_staggers_and_recovers(void **body) {
    for (int side = 0; side < SIDES; side++) {
        Trial *trial = trial_begin(*body, NULL);
        Vec start = trial_pelvis(trial), way = shove(trial, side, FIRM_SHOVE);
        feel_the_blow(trial);
        run_beats(trial, 0.25);
        assert_true(steps_taken(trial) > 0);
        run_beats(trial, 3.5);
        Vec moved = scaled(subtract(trial_pelvis(trial), start), 1 / trial->leg);
        assert_between(dot(moved, way), 0.3, 1.2);
        assert_between(length(cross(moved, way)), 0, 0.1);
        assert_between(steps_taken(trial), 2, 4 * trial->leg_count);
        assert_stands(trial, start.y, 0);
        conclude(trial, sudden_limits());
    }
}

static void shoved_on_the_move_it_carries_on(void **body) {
    const float paces[] = {1, RUNNING};
    for (int i = 0; i < COUNT(paces); i++) {
        Trial *trial = trial_begin(*body, NULL);
        trial_command(trial, paces[i], 0, 0);
        run_beats(trial, 2);
        for (int side = 0; side < SIDES; side++) {
            shove(trial, side, FIRM_SHOVE * 2 / 3);
            feel_the_blow(trial);
            run_beats(trial, 2.3);
            assert_about(trial_state(trial).velocity.speed / trial->pace, paces[i], 0.02);
        }
        conclude(trial, sudden_limits());
    }
}

static void the_hardest_shove_leaves_its_feet_under_it(void **body) {
    for (int side = 0; side < SIDES; side += 2) {
        Trial *trial = trial_begin(*body, NULL);
        float stature = trial_pelvis(trial).y;
        shove(trial, side, 1000);
        feel_the_blow(trial);
        run_beats(trial, 4);
        assert_stands(trial, stature, 0);
        conclude(trial, sudden_limits());
    }
}

static void a_shove_does_not_push_it_off_a_cliff_or_into_a_wall(void **body) {
    for (int wall = 0; wall < 2; wall++) {
        double leg = leg_length_of(*body);
        Blocks blocks = {0};
        add_slab(&blocks, -FAR, 1.5 * leg, 0);
        add_slab(&blocks, 1.5 * leg, FAR, wall ? 5 * leg : -5 * leg);
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        float stature = trial_pelvis(trial).y;
        for (int again = 0; again < 5; again++) {
            shove(trial, 0, FIRM_SHOVE);
            feel_the_blow(trial);
            run_beats(trial, 3.5);
        }
        assert_stands(trial, stature, 0);
        conclude(trial, sudden_limits());
    }
}

static void idling_moves_the_body_and_not_the_feet(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    amble_style style = amble_style_defaults();
    style.idle = 1;
    assert_true(amble_walker_set_style(trial->world, trial->walker, &style, NULL));
    Vec pelvis = trial_pelvis(trial), foot = trial_foot(trial, 0);
    float shift = 0, foot_shift = 0;
    trial->frame_time = 6 * TICK;
    for (int frame = frames_in(trial, 30); frame > 0; frame--) {
        trial_frame(trial);
        shift = fmaxf(shift, length(subtract(trial_pelvis(trial), pelvis)));
        foot_shift = fmaxf(foot_shift, length(subtract(trial_foot(trial, 0), foot)));
        assert_true(trial_state(trial).standing);
    }
    assert_between(shift / trial->leg, 0.008, 0.1);
    assert_between(foot_shift / trial->leg, 0, 1e-5);
    assert_int_equal(steps_taken(trial), 0);
    conclude(trial, usual_limits());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(shoved_from_any_side_it_staggers_and_recovers),
        FOR_ALL(shoved_on_the_move_it_carries_on),
        FOR_ALL(the_hardest_shove_leaves_its_feet_under_it),
        FOR_ALL(a_shove_does_not_push_it_off_a_cliff_or_into_a_wall),
        FOR_ALL(idling_moves_the_body_and_not_the_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
