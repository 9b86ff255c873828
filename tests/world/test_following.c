/* Follow mode: a controller owns the place and the heading, and the legs keep up. */
#include "world/controller.h"

static const double FRAME_RATES[] = {60, 15, 144};

static Pawn pawn_at_rate(const char *body, amble_ground *ground, int rate) {
    Pawn pawn = {.trial = trial_begin(body, ground)};
    pawn.trial->frame_time = 1 / FRAME_RATES[rate];
    return pawn;
}

/* A velocity that changes within one frame shows as an acceleration in proportion to the rate. */
static Figures limits_at(int rate) {
    Figures limits = driven_limits();
    limits.snap *= fmaxf((float)FRAME_RATES[rate] / AMBLE_TICK_RATE, 1);
    return limits;
}

static void it_keeps_up_with_instant_starts_reversals_and_stops(void **body) {
    const double paces[] = {1, RUNNING};
    for (int i = 0; i < COUNT(paces) * COUNT(FRAME_RATES); i++) {
        Pawn pawn = pawn_at_rate(*body, NULL, i / 2);
        float stature = trial_pelvis(pawn.trial).y;
        drive(&pawn, paces[i % 2], 0, 2);
        for (int turn = 0; turn < 4; turn++)
            drive(&pawn, turn % 2 ? paces[i % 2] : -1, 0, 1.3 + 0.13 * turn);
        drive(&pawn, 0, 0, 3);
        assert_stands(pawn.trial, stature, 0);
        assert_int_equal(pawn.jumps + pawn.landings, 0);
        Figures limits = limits_at(i / 2);
        if (paces[i % 2] ==
            RUNNING) { /* a foot that was about to land is left behind for a moment */
            limits.floating = 0.06f;
            limits.snap *= 3;
        }
        conclude(pawn.trial, limits);
    }
}

static void it_keeps_up_sideways(void **body) {
    Pawn pawn = pawn_at_rate(*body, NULL, 0);
    drive(&pawn, 0, 0.7, 2);
    drive(&pawn, 0, -0.7, 2);
    drive(&pawn, 0.7, 0.7, 2);
    drive(&pawn, 0, 0, 3);
    assert_true(trial_state(pawn.trial).standing);
    conclude(pawn.trial, driven_limits());
}

static void it_comes_round_after_a_heading_that_flips(void **body) {
    for (int pace = 0; pace < 3; pace++) {
        Pawn pawn = pawn_at_rate(*body, NULL, 0);
        for (int flip = 0; flip < 4; flip++) {
            double speed = (flip % 2 ? -pace : pace) * RUNNING / 2;
            pawn.at.heading = 179 * (float)(flip % 2);
            drive(&pawn, speed, 0, 1.6 + 0.13 * flip);
            assert_about(trial_state(pawn.trial).heading, pawn.at.heading, 0.01);
        }
        /* The feet hold, but the legs scramble. */
        Figures limits = driven_limits();
        limits.snap = 7000;
        limits.overlap = 0.1f;
        conclude(pawn.trial, limits);
    }
}

static void it_climbs_the_stairs_that_its_controller_snaps_up(void **body) {
    for (int rate = 0; rate < COUNT(FRAME_RATES); rate++) {
        amble_stairs_def stairs = amble_stairs_defaults();
        stairs.scale = leg_length_of(*body);
        Pawn pawn = pawn_at_rate(*body, amble_stairs_create(&stairs, NULL), rate);
        float stature = trial_pelvis(pawn.trial).y;
        double highest = 0;
        pawn.speed = 0.6;
        while (highest == 0 || pawn.at.position.y > 0) {
            drive_frame(&pawn);
            highest = fmax(highest, pawn.at.position.y);
        }
        drive(&pawn, 0.6, 0, 3);
        drive(&pawn, 0, 0, 3);
        assert_stands(pawn.trial, stature, 0);
        assert_int_equal(pawn.jumps + pawn.landings, 0);
        conclude(pawn.trial, limits_at(rate));
    }
}

/* Until the controller is down again. The body must stay with it, and the feet off the ground. */
static void fall_with(Pawn *pawn, float stature) {
    const Trial *trial = pawn->trial;
    double clear = 0;
    do {
        drive_frame(pawn);
        double above = (trial_pelvis(trial).y - pawn->at.position.y - stature) / trial->leg;
        assert_between(above, -0.4, 0.4);
        clear = fmax(clear, trial_state(trial).airborne ? trial->now.lowest_gap : 0);
    } while (pawn->falling);
    assert_between(clear, 0.3, INFINITY);
}

static void it_jumps_with_its_controller(void **body) {
    for (int i = 0; i < 3 * COUNT(FRAME_RATES); i++) {
        Pawn pawn = pawn_at_rate(*body, NULL, i / 3);
        float stature = trial_pelvis(pawn.trial).y;
        for (int jump = 0; jump < 3; jump++) {
            drive(&pawn, i % 3 * RUNNING / 2, 0, 2 + 0.2 * jump);
            pawn.falling = true;
            pawn.climb = sqrt(2 * ONE_G * 0.8 * pawn.trial->leg);
            fall_with(&pawn, stature);
        }
        drive(&pawn, pawn.speed, 0, 1);
        drive(&pawn, 0, 0, 3);
        assert_stands(pawn.trial, stature, 0);
        assert_int_equal(pawn.jumps, 3);
        assert_int_equal(pawn.landings, 3);
        conclude(pawn.trial, limits_at(i / 3));
    }
}

static void it_is_carried_off_a_ledge(void **body) {
    const double drops[] = {1, 3, 40}; /* leg lengths */
    for (int i = 0; i < 2 * COUNT(drops); i++) {
        double leg = leg_length_of(*body), drop = drops[i / 2] * leg;
        Blocks blocks = {0};
        add_slab(&blocks, -FAR, (4 + 0.2 * i) * leg, 0);
        add_slab(&blocks, -FAR, FAR, -drop);
        Pawn pawn = pawn_at_rate(*body, ground_of(&blocks), 0);
        float stature = trial_pelvis(pawn.trial).y;
        pawn.speed = i % 2 ? RUNNING : 1;
        pawn.radius = pawn.trial->leg_count == 2 ? 0.3 : 1;
        while (!pawn.falling)
            drive_frame(&pawn);
        fall_with(&pawn, stature);
        drive(&pawn, pawn.speed, 0, 2);
        drive(&pawn, 0, 0, 3);
        assert_stands(pawn.trial, stature, -drop);
        assert_int_equal(pawn.jumps, 0);
        assert_int_equal(pawn.landings, 1);
        Figures limits = driven_limits();
        limits.snap *= (float)fmax(drops[i / 2] / 2, 1);
        limits.overlap = 0.1f; /* many feet crowd onto the last of the ledge */
        conclude(pawn.trial, limits);
    }
}

static void a_controller_that_warps_takes_the_feet_along(void **body) {
    const double heights[] = {0, 5};
    for (int i = 0; i < COUNT(heights); i++) {
        Pawn pawn = pawn_at_rate(*body, NULL, 0);
        float stature = trial_pelvis(pawn.trial).y;
        drive(&pawn, 1, 0, 2);
        Figures before = pawn.trial->worst;
        pawn.at.position = (amble_point){100, heights[i] * pawn.trial->leg, -50};
        drive_frame(&pawn);
        pawn.trial->worst = before;
        trial_cut(pawn.trial);
        assert_about(trial_pelvis(pawn.trial).y - pawn.at.position.y, stature, 0.1 * stature);
        drive(&pawn, 1, 0, 3);
        drive(&pawn, 0, 0, 3);
        assert_stands(pawn.trial, stature, 0);
        conclude(pawn.trial, driven_limits());
    }
}

/* Its middle is past the edge, where the floor is far below. */
static void a_controller_that_warps_onto_a_ledge_keeps_the_body_up(void **body) {
    Blocks blocks = {0};
    float leg = leg_length_of(*body);
    add_slab(&blocks, -FAR, 50, 0);
    add_slab(&blocks, 50, FAR, -30 * leg);
    Pawn pawn = pawn_at_rate(*body, ground_of(&blocks), 0);
    float stature = trial_pelvis(pawn.trial).y;
    amble_point ledge = {0, 0, 50 + 0.2 * leg};
    assert_true(amble_walker_follow(pawn.trial->world, pawn.trial->walker, ledge, 0, NULL));
    assert_true(amble_world_step(pawn.trial->world, TICK, NULL));
    trial_cut(pawn.trial);
    assert_about(trial_pelvis(pawn.trial).y, stature, 0.3 * stature);
    trial_end(pawn.trial);
}

static void a_command_ends_the_mode_without_a_hitch(void **body) {
    Pawn pawn = pawn_at_rate(*body, NULL, 0);
    drive(&pawn, 1, 0, 3);
    pawn.trial->worst = (Figures){0};
    trial_command(pawn.trial, 1, 0, 0);
    run_beats(pawn.trial, 2);
    amble_walker_state state = trial_state(pawn.trial);
    assert_about((state.position.z - pawn.at.position.z) / (pawn.trial->pace * pawn.trial->beat), 2,
                 0.05);
    pawn.at.position = state.position;
    drive(&pawn, 1, 0, 2);
    conclude(pawn.trial, usual_limits());
}

static void let_go_in_the_air_it_falls_and_lands(void **body) {
    const double heights[] = {0.5, 2, 10};
    for (int i = 0; i < COUNT(heights); i++) {
        Pawn pawn = pawn_at_rate(*body, NULL, 0);
        float stature = trial_pelvis(pawn.trial).y;
        pawn.falling = true;
        pawn.climb = sqrt(2 * ONE_G * heights[i] * pawn.trial->leg);
        while (pawn.climb > 0)
            drive_frame(&pawn);
        pawn.trial->worst = (Figures){0};
        trial_command(pawn.trial, 0, 0, 0);
        run_beats(pawn.trial, 5);
        assert_stands(pawn.trial, stature, 0);
        Figures limits = driven_limits();
        limits.snap *= fmaxf((float)heights[i], 1);
        conclude(pawn.trial, limits);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(it_keeps_up_with_instant_starts_reversals_and_stops),
        FOR_ALL(it_keeps_up_sideways),
        FOR_ALL(it_comes_round_after_a_heading_that_flips),
        FOR_ALL(it_climbs_the_stairs_that_its_controller_snaps_up),
        FOR_ALL(it_jumps_with_its_controller),
        FOR_ALL(it_is_carried_off_a_ledge),
        FOR_ALL(a_controller_that_warps_takes_the_feet_along),
        FOR_ALL(a_controller_that_warps_onto_a_ledge_keeps_the_body_up),
        FOR_ALL(a_command_ends_the_mode_without_a_hitch),
        FOR_ALL(let_go_in_the_air_it_falls_and_lands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
