/* Jumps and runs: the body is thrown, and gravity has it until it lands. */
#include "world/bodies.h"

#define USUAL_JUMP 0.4f /* leg lengths */
#define HIGH_JUMP 1.9f
#define EDGE 10    /* from the start */
#define RUN_IN 2.3 /* before the edge, where the jump is asked for */

/* Heights are the pelvis's, in metres. */
typedef struct {
    float start, crouch, take_off, apex, touchdown, bottom;
    float gravity_error; /* the most by which its acceleration in flight was not gravity's */
    float clearance;     /* the most that its lowest foot had, in leg lengths */
    double delay;        /* seconds from the order to the take-off */
    double from_z, to_z;
} Jump;

static float gravity_error(const Trial *trial) {
    Vec change = subtract(trial->now.velocity, trial->before.velocity);
    return fabsf(change.y / (float)trial->frame_time + ONE_G) / ONE_G;
}

static Jump jump_and_land(Trial *trial, float height) {
    Jump jump = {.start = trial_pelvis(trial).y, .crouch = INFINITY, .bottom = INFINITY};
    assert_true(amble_walker_jump(trial->world, trial->walker, height * trial->leg, NULL));
    for (; !trial_state(trial).airborne; jump.delay += trial->frame_time) {
        if (jump.delay > 2 * trial->beat)
            fail_msg("it never left the ground");
        trial_frame(trial);
        jump.crouch = fminf(jump.crouch, trial_pelvis(trial).y);
    }
    jump.apex = jump.take_off = trial_pelvis(trial).y;
    jump.from_z = trial_state(trial).position.z;
    for (int frame = 0; trial_frame(trial), trial_state(trial).airborne; frame++) {
        assert_true(frame < frames_in(trial, 3));
        jump.apex = fmaxf(jump.apex, trial_pelvis(trial).y);
        jump.clearance = fmaxf(jump.clearance, trial->now.lowest_gap);
        if (frame > 0)
            jump.gravity_error = fmaxf(jump.gravity_error, gravity_error(trial));
    }
    jump.touchdown = trial->before.joints[0].origin.y;
    jump.to_z = trial_state(trial).position.z;
    assert_true(feet_down(trial) > 0);
    for (int frame = frames_in(trial, 0.3); frame > 0; frame--, trial_frame(trial))
        jump.bottom = fminf(jump.bottom, trial_pelvis(trial).y);
    return jump;
}

static void assert_ballistic(const Trial *trial, const Jump *jump, float height) {
    assert_about((jump->apex - jump->take_off) / trial->leg, height, 0.01 + 0.03 * height);
    assert_between(jump->gravity_error, 0, 0.1);
    assert_between(jump->clearance, height / 2, INFINITY);
    assert_between((jump->touchdown - jump->bottom) / trial->leg, 0.04, 0.7);
}

/* The legs are no longer for a higher jump, so they must work that much harder. */
static Figures limits_for(float height) {
    Figures limits = sudden_limits();
    limits.jolt *= fmaxf(height, 1);
    limits.snap *= fmaxf(height, 1);
    return limits;
}

static void from_a_stand_it_crouches_flies_and_absorbs(void **body) {
    const float heights[] = {0.1f, USUAL_JUMP, 1, 2};
    for (int i = 0; i < COUNT(heights); i++) {
        Trial *trial = trial_begin(*body, NULL);
        Jump jump = jump_and_land(trial, heights[i]);
        assert_ballistic(trial, &jump, heights[i]);
        assert_between((jump.start - jump.crouch) / trial->leg, 0.04, 0.45);
        assert_between(jump.delay / trial->beat, 0.15, 0.6);
        run_beats(trial, 2);
        assert_stands(trial, jump.start, 0);
        assert_about(trial_state(trial).position.z, 0, 1e-3);
        conclude(trial, limits_for(heights[i]));
    }
}

static void on_the_move_it_jumps_from_any_point_of_its_stride(void **body) {
    const float paces[] = {0.4f, 1, RUNNING, -0.7f};
    for (int i = 0; i < COUNT(paces); i++) {
        Trial *trial = trial_begin(*body, NULL);
        trial_command(trial, paces[i], 0, 0);
        for (int turn = 0; turn < 5; turn++) {
            run_beats(trial, 2.5 + 0.17 * turn);
            float speed = trial_state(trial).velocity.speed;
            Jump jump = jump_and_land(trial, USUAL_JUMP);
            assert_ballistic(trial, &jump, USUAL_JUMP);
            assert_between(jump.delay / trial->beat, 0, 0.9);
            double flight = 2 * sqrt(2 * USUAL_JUMP * trial->leg / ONE_G);
            assert_about((jump.to_z - jump.from_z) / (speed * flight), 1, 0.25);
        }
        run_beats(trial, 2);
        assert_about(trial_state(trial).velocity.speed / trial->pace, paces[i], 0.05);
        Figures limits = sudden_limits();
        limits.jolt = 12; /* a trotting foot is down very briefly */
        conclude(trial, limits);
    }
}

/* In leg lengths: the ground ends at an edge, and begins again after a gap. */
typedef struct {
    double gap, rise;
} Hurdle;

static void lay_hurdle(Blocks *blocks, double edge, double leg, Hurdle hurdle) {
    blocks->count = 0;
    add_slab(blocks, -FAR, edge, 0);
    add_slab(blocks, edge + hurdle.gap * leg, FAR, hurdle.rise * leg);
}

/* A long body that an edge has slowed cannot jump its own length, so it gets no warning. */
static void it_jumps_up_down_and_across(void **body) {
    const Hurdle hurdles[] = {{0, 0.6}, {0, -1}, {0.6, 0}};
    for (int i = 0; i < COUNT(hurdles); i++) {
        Blocks blocks = {0};
        add_slab(&blocks, -FAR, FAR, 0);
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        float stature = trial_pelvis(trial).y;
        double edge = EDGE * trial->leg;
        bool warned = trial->leg_count == 2;
        trial_command(trial, warned ? RUNNING : 3.6f, 0, 0);
        while (trial_state(trial).position.z < edge - RUN_IN * trial->leg) {
            if (warned)
                lay_hurdle(&blocks, edge, trial->leg, hurdles[i]);
            trial_frame(trial);
        }
        lay_hurdle(&blocks, edge, trial->leg, hurdles[i]);
        Jump jump = jump_and_land(trial, HIGH_JUMP);
        assert_about((jump.apex - jump.take_off) / trial->leg, HIGH_JUMP, 0.08);
        assert_between(jump.to_z, edge + hurdles[i].gap * trial->leg, FAR);
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 4);
        assert_stands(trial, stature, hurdles[i].rise * trial->leg);
        conclude(trial, limits_for(HIGH_JUMP - fminf((float)hurdles[i].rise, 0)));
    }
}

static void with_nowhere_to_land_it_holds_back(void **body) {
    const Hurdle hurdles[] = {{0, 5}, {30, 0}};
    for (int i = 0; i < COUNT(hurdles); i++) {
        Blocks blocks = {0};
        double leg = leg_length_of(*body);
        lay_hurdle(&blocks, EDGE * leg, leg, hurdles[i]);
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        float stature = trial_pelvis(trial).y;
        trial_command(trial, RUNNING, 0, 0);
        while (trial_state(trial).position.z < (EDGE - RUN_IN) * leg)
            trial_frame(trial);
        for (int again = 0; again < 2; again++) {
            assert_true(amble_walker_jump(trial->world, trial->walker, trial->leg, NULL));
            run_beats(trial, 5);
        }
        assert_between(trial_state(trial).position.z / leg, 0, EDGE);
        assert_stands(trial, stature, 0);
        if (hurdles[i].rise > 0) /* a hand that is thrown forward may meet the wall */
            trial->worst.penetration = 0;
        conclude(trial, sudden_limits());
    }
}

static void it_lands_on_a_slope(void **body) {
    const double grades[] = {0.35, -0.35};
    for (int i = 0; i < 2 * COUNT(grades); i++) {
        Blocks blocks = {0};
        add_slab(&blocks, -FAR, FAR, 0)->grade = grades[i / 2];
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        trial_command(trial, (float)(i % 2), 0, 0);
        run_beats(trial, 3);
        Jump jump = jump_and_land(trial, USUAL_JUMP);
        assert_about((jump.apex - jump.take_off) / trial->leg, USUAL_JUMP, 0.03);
        assert_between(jump.gravity_error, 0, 0.1);
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 4);
        assert_int_equal(feet_down(trial), trial->leg_count);
        Figures limits = sudden_limits();
        limits.penetration = 0.02f; /* a deep crouch brings a backward knee near the slope */
        conclude(trial, limits);
    }
}

static void a_jump_in_the_air_is_ignored(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    int jumps = 0, landings = 0;
    assert_true(amble_walker_jump(trial->world, trial->walker, USUAL_JUMP * trial->leg, NULL));
    for (int frame = frames_in(trial, 4); frame > 0; frame--) {
        trial_frame(trial);
        jumps += count_events(trial, AMBLE_EVENT_JUMPED);
        landings += count_events(trial, AMBLE_EVENT_LANDED);
        if (trial_state(trial).airborne)
            assert_true(amble_walker_jump(trial->world, trial->walker, trial->leg, NULL));
    }
    assert_int_equal(jumps, 1);
    assert_int_equal(landings, 1);
    conclude(trial, sudden_limits());
}

static void it_can_jump_again_as_it_lands(void **body) {
    for (int pace = 0; pace < 3; pace++) {
        Trial *trial = trial_begin(*body, NULL);
        int jumps = 0;
        trial_command(trial, (float)pace * RUNNING / 2, 0, 0);
        for (int frame = frames_in(trial, 8); frame > 0; frame--) {
            assert_true(
                amble_walker_jump(trial->world, trial->walker, USUAL_JUMP * trial->leg, NULL));
            trial_frame(trial);
            jumps += count_events(trial, AMBLE_EVENT_JUMPED);
        }
        assert_between(jumps, 5, 12);
        conclude(trial, sudden_limits());
    }
}

/* ---- Running ---- */

static void a_run_has_flights_under_gravity(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    trial_command(trial, 3.2f, 0, 0);
    run_beats(trial, 4);
    int flying = 0, in_a_row = 0, frames = frames_in(trial, 3);
    for (int frame = 0; frame < frames; frame++) {
        trial_frame(trial);
        in_a_row = feet_down(trial) == 0 ? in_a_row + 1 : 0;
        flying += in_a_row > 0;
        if (in_a_row >= 3)
            assert_between(gravity_error(trial), 0, 0.25);
    }
    assert_between((double)flying / frames, 0.15, 0.6);
    conclude(trial, sudden_limits());
}

/* The mean tilt of the line from the pelvis to the top of the spine, in the walker's own axes. */
static Vec mean_lean(Trial *trial, double beats) {
    Vec sum = {0};
    for (int frame = frames_in(trial, beats); frame > 0; frame--) {
        trial_frame(trial);
        Vec up =
            subtract(trial->now.joints[amble_rig_head(trial->rig)].origin, trial_pelvis(trial));
        Turn heading = turn_of(trial_state(trial).heading * RADIANS_PER_DEGREE);
        sum = add(sum, unrotated(turned_y(identity_basis(), heading), up));
    }
    return normalized(sum);
}

static void it_leans_into_acceleration_and_turns(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    trial_command(trial, RUNNING, 0, 0);
    float starting = mean_lean(trial, 0.6).z;
    run_beats(trial, 2);
    float steady = mean_lean(trial, 2).z;
    trial_command(trial, RUNNING, 70 / trial->beat, 0);
    run_beats(trial, 1);
    float leftward = mean_lean(trial, 2).x;
    trial_command(trial, 0, 0, 0);
    float stopping = mean_lean(trial, 0.6).z;
    assert_between(starting, 0.05, 0.4);
    assert_between(starting - stopping, 0.05, 0.5);
    assert_between(steady - stopping, 0.05, 0.5);
    assert_between(leftward, 0.08, 0.4);
    conclude(trial, sudden_limits());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(from_a_stand_it_crouches_flies_and_absorbs),
        FOR_ALL(on_the_move_it_jumps_from_any_point_of_its_stride),
        FOR_BIPEDS(it_jumps_up_down_and_across),
        FOR_BODY(it_jumps_up_down_and_across, "quadruped"),
        FOR_ALL(with_nowhere_to_land_it_holds_back),
        FOR_ALL(it_lands_on_a_slope),
        FOR_ALL(a_jump_in_the_air_is_ignored),
        FOR_ALL(it_can_jump_again_as_it_lands),
        FOR_BIPEDS(a_run_has_flights_under_gravity),
        FOR_BODY(it_leans_into_acceleration_and_turns, "human"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
