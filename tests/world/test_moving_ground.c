/* Ground that a game answers for: roofs, ground that changes, platforms, and teleports. */
#include "world/controller.h"

enum {
    DECK = 7 /* the platform's support */
};

static Trial *trial_at(const char *body, Blocks *blocks, amble_point at) {
    amble_walker_def def = amble_walker_defaults(NULL);
    def.at = at;
    return trial_begin_with(amble_rig_builtin(body, NULL, NULL), ground_of(blocks), def);
}

static void it_finds_the_floor_under_a_roof(void **body) {
    amble_rig *rig = amble_rig_builtin(*body, NULL, NULL);
    double leg = amble_rig_leg_length(rig), roof = amble_rig_height(rig) + 0.5 * leg;
    amble_rig_destroy(rig);
    Blocks blocks = {0};
    add_slab(&blocks, -FAR, FAR, 0);
    add_slab(&blocks, 2 * leg, FAR, roof)->depth = 0.1 * leg;
    const amble_point starts[] = {{0, 1e3, 0}, {0, leg / 2, 5 * leg}, {0, 1e3, 5 * leg}};
    for (int i = 0; i < COUNT(starts); i++) {
        Trial *trial = trial_at(*body, &blocks, starts[i]);
        trial_command(trial, 1, 0, 0);
        run_beats(trial, 8);
        assert_between(trial_state(trial).position.z - starts[i].z, 7 * trial->beat * trial->pace,
                       FAR);
        assert_true(amble_walker_jump(trial->world, trial->walker, 0.2f * trial->leg, NULL));
        run_beats(trial, 2);
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 3);
        assert_stands(trial, stature_of(*body), i == 2 ? roof : 0);
        conclude(trial, sudden_limits());
    }
}

static void the_ground_is_asked_in_batches(void **body) {
    Blocks blocks = {0};
    add_slab(&blocks, -FAR, FAR, 0);
    Trial *trial = trial_begin(*body, ground_of(&blocks));
    trial_command(trial, 1, 0, 0);
    blocks.calls = blocks.points = blocks.largest_batch = 0;
    assert_true(amble_world_step(trial->world, 10, NULL));
    assert_between((double)blocks.calls / (10 * AMBLE_TICK_RATE), 1, 3);
    assert_between((double)blocks.points / (double)blocks.calls, 3, AMBLE_GROUND_BATCH);
    assert_between(blocks.largest_batch, 15, AMBLE_GROUND_BATCH);
    trial_end(trial);
}

static void feet_stay_on_ground_that_heaves_and_tilts(void **body) {
    for (int pace = 0; pace < 2; pace++) {
        Blocks blocks = {0};
        Block *sea = add_slab(&blocks, -FAR, FAR, 0);
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        trial_command(trial, 0.6f * (float)pace, 0, 0);
        for (int frame = 0; frame < frames_in(trial, 8); frame++) {
            double phase = frame * TICK / trial->beat;
            sea->top.position.y = 0.3 * trial->leg * (1 - cos(1.5 * phase));
            sea->grade = 0.08 * (1 - cos(phase));
            trial_frame(trial);
        }
        Figures limits = usual_limits();
        limits.slide +=
            trial->leg_count == 6 ? 0.09f : 0; /* its ball feet roll as the ground tilts */
        conclude(trial, limits);
    }
}

static void when_the_ground_goes_from_under_one_foot_it_steps(void **body) {
    double leg = leg_length_of(*body);
    Blocks blocks = {0};
    add_slab(&blocks, -FAR, FAR, 0);
    Trial *trial = trial_begin(*body, ground_of(&blocks));
    float stature = trial_pelvis(trial).y;
    /* What is left of the floor ends just inside the first foot. */
    Vec foot = trial_foot(trial, 0);
    blocks.blocks[0].top.position.x = copysign(blocks.blocks[0].width / 2, -foot.x) + 0.6 * foot.x;
    add_slab(&blocks, -FAR, FAR, -3 * leg);
    for (int frame = frames_in(trial, 4); frame > 0; frame--) {
        trial_frame(trial);
        assert_between(trial_pelvis(trial).y / stature, 0.7, 1.1);
    }
    assert_int_equal(feet_down(trial), trial->leg_count);
    conclude(trial, driven_limits()); /* it is thrown aside at once, as by a shove */
}

static void when_the_floor_goes_it_falls_to_the_next(void **body) {
    double leg = leg_length_of(*body);
    for (int pace = 0; pace < 2; pace++) {
        Blocks blocks = {0};
        Block *floor = add_slab(&blocks, -FAR, FAR, 0);
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        float stature = trial_pelvis(trial).y;
        trial_command(trial, (float)pace, 0, 0);
        run_beats(trial, 2);
        floor->top.position.y = -leg;
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 4);
        assert_stands(trial, stature, -leg);
        conclude(trial, sudden_limits());
    }
}

/* ---- Platforms ---- */

/* For legs 1 m long: metres and degrees a second. */
typedef struct {
    Vec velocity;
    float turn;
} Drift;

static const Drift DRIFTS[] = {
    {{2, 0, 1}, 0}, {{0, 0, 0}, 60}, {{0, 1.5f, 0}, 0}, {{0, -1.5f, 0}, 0}, {{-1, 0.5f, 2}, -40}};

static Block *add_deck(Blocks *blocks, double start, double end, double height) {
    Block *deck = add_slab(blocks, start, end, height);
    deck->support = DECK;
    return deck;
}

static void drift_deck(Trial *trial, Block *deck, Drift drift) {
    amble_placement from = deck->top;
    double share = trial->frame_time * trial->beat;
    deck->top.position.x += drift.velocity.x * share;
    deck->top.position.y += drift.velocity.y * share;
    deck->top.position.z += drift.velocity.z * share;
    deck->top.heading += drift.turn * (float)trial->frame_time / trial->beat;
    trial_move_support(trial, DECK, from, deck->top);
}

static void ride(Trial *trial, Block *deck, Drift drift, double beats) {
    for (int frame = frames_in(trial, beats); frame > 0; frame--) {
        drift_deck(trial, deck, drift);
        trial_frame(trial);
    }
}

static Vec on_deck(const Block *deck, Vec point) {
    amble_point top = deck->top.position;
    return unrotated(turned_y(identity_basis(), turn_of(deck->top.heading * RADIANS_PER_DEGREE)),
                     subtract(point, (Vec){(float)top.x, (float)top.y, (float)top.z}));
}

static void on_a_platform_it_moves_as_on_still_ground(void **body) {
    for (int i = 0; i < 2 * COUNT(DRIFTS); i++) {
        Blocks blocks = {0};
        Block *deck = add_deck(&blocks, -FAR, FAR, 0);
        Trial *trial = trial_begin(*body, ground_of(&blocks)), *still = trial_begin(*body, NULL);
        still->frame_time = trial->frame_time = i < COUNT(DRIFTS) ? TICK : 1.0 / 45;
        for (int pace = 0; pace < 3; pace++) {
            trial_command(trial, (float)(pace % 2), 0, 0);
            trial_command(still, (float)(pace % 2), 0, 0);
            ride(trial, deck, DRIFTS[i % COUNT(DRIFTS)], 3);
            run_beats(still, 3);
            for (int joint = 0; joint < amble_rig_joint_count(trial->rig); joint++)
                assert_true(is_near(on_deck(deck, trial->now.joints[joint].origin),
                                    still->now.joints[joint].origin, 0.002f * trial->leg));
        }
        trial_end(still);
        conclude(trial, usual_limits());
    }
}

static void it_steps_on_and_off_a_moving_platform(void **body) {
    const Drift drifts[] = {
        {{0.3f, 0, 0}, 0}, {{0, 0, 0.3f}, 0}, {{0, 0, -0.2f}, 0}, {{0, 0, 0}, 4}};
    for (int i = 0; i < COUNT(drifts); i++) {
        double leg = leg_length_of(*body);
        Blocks blocks = {0};
        /* An edge that moves toward a foot would run it over, so such a deck lies flush. */
        double height = drifts[i].velocity.z != 0 ? 0.002 : 0.1;
        Block *deck = add_deck(&blocks, 2 * leg, 6 * leg, height * leg);
        add_slab(&blocks, -FAR, FAR, 0);
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        float stature = trial_pelvis(trial).y;
        double highest = 0;
        trial_command(trial, 1, 0, 0);
        for (int frame = 0; on_deck(deck, trial_pelvis(trial)).z < 4 * leg; frame++) {
            if (frame > frames_in(trial, 60))
                fail_msg("it never got across");
            drift_deck(trial, deck, drifts[i]);
            trial_frame(trial);
            highest = fmax(highest, trial_state(trial).position.y);
        }
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 3);
        assert_about(highest / leg, height, 5e-4);
        assert_stands(trial, stature, 0);
        Figures limits = sudden_limits();
        limits.slide = 0.15f; /* a sole that lies across a flush joint can go with only one side */
        conclude(trial, drifts[i].velocity.z != 0 ? limits : sudden_limits());
    }
}

static void its_front_feet_come_off_a_lift_that_leaves(void **body) {
    for (int i = 0; i < 2; i++) {
        double leg = leg_length_of(*body);
        Blocks blocks = {0};
        Block *deck = add_deck(&blocks, 0.35 * leg, FAR, 0);
        deck->depth = 0.1 * leg;
        add_slab(&blocks, -FAR, 0.35 * leg, 0);
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        ride(trial, deck, (Drift){{0, i % 2 ? 0.5f : -0.5f, 0}, 0}, 8);
        double level = trial_state(trial).position.y;
        assert_between(fmin(fabs(level), fabs(level - deck->top.position.y)) / leg, 0, 1e-3);
        assert_int_equal(feet_down(trial), trial->leg_count);
        Figures limits = sudden_limits();
        limits.penetration = 0.11f; /* the deck passes through whatever is over it */
        conclude(trial, limits);
    }
}

static void it_jumps_on_a_moving_platform_and_lands_where_it_left(void **body) {
    for (int i = 0; i < COUNT(DRIFTS); i++) {
        Blocks blocks = {0};
        Block *deck = add_deck(&blocks, -FAR, FAR, 0);
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        Vec start = trial_pelvis(trial);
        ride(trial, deck, DRIFTS[i], 1);
        assert_true(amble_walker_jump(trial->world, trial->walker, 0.4f * trial->leg, NULL));
        ride(trial, deck, DRIFTS[i], 3);
        assert_true(is_near(on_deck(deck, trial_pelvis(trial)), start, 0.02f * trial->leg));
        conclude(trial, sudden_limits());
    }
}

static void a_follower_that_rides_a_platform_takes_no_steps(void **body) {
    for (int i = 0; i < 2 * COUNT(DRIFTS); i++) {
        Blocks blocks = {0};
        Block *deck = add_deck(&blocks, -FAR, FAR, 0);
        amble_point seat = {1, 0, 2};
        Trial *trial = trial_at(*body, &blocks, seat);
        trial->frame_time = i % 2 ? TICK : 1.0 / 144;
        for (int frame = frames_in(trial, 3); frame > 0; frame--) {
            drift_deck(trial, deck, DRIFTS[i / 2]);
            double angle = deck->top.heading * M_PI / 180;
            amble_point at = deck->top.position;
            at.x += seat.x * cos(angle) + seat.z * sin(angle);
            at.z += seat.z * cos(angle) - seat.x * sin(angle);
            assert_true(
                amble_walker_follow(trial->world, trial->walker, at, deck->top.heading, NULL));
            trial_frame(trial);
            assert_about(trial_state(trial).position.z, at.z, 1e-4);
        }
        assert_int_equal(steps_taken(trial), 0);
        assert_stands(trial, stature_of(*body), deck->top.position.y);
        conclude(trial, usual_limits());
    }
}

static void a_follower_walks_and_jumps_on_a_platform(void **body) {
    for (int i = 0; i < COUNT(DRIFTS); i++) {
        Drift drift = {DRIFTS[i].velocity, 0};
        Blocks blocks = {0};
        Block *deck = add_deck(&blocks, -FAR, FAR, 0);
        Pawn pawn = {.trial = trial_begin(*body, ground_of(&blocks))};
        Trial *trial = pawn.trial;
        for (int frame = 0; frame < frames_in(trial, 8); frame++) {
            amble_point from = deck->top.position;
            drift_deck(trial, deck, drift);
            pawn.at.position.x += deck->top.position.x - from.x;
            pawn.at.position.y += deck->top.position.y - from.y;
            pawn.at.position.z += deck->top.position.z - from.z;
            pawn.speed = frame < frames_in(trial, 5);
            if (frame == frames_in(trial, 2)) {
                pawn.falling = true;
                pawn.climb = 3.5 * trial->beat;
            }
            drive_frame(&pawn);
        }
        assert_int_equal(pawn.landings, 1);
        assert_stands(trial, stature_of(*body), deck->top.position.y);
        conclude(trial, driven_limits());
    }
}

/* ---- Teleports ---- */

static void teleport(Trial *trial, amble_point to, float heading) {
    assert_true(amble_walker_teleport(trial->world, trial->walker, to, heading, NULL));
    trial_cut(trial);
    amble_walker_state state = trial_state(trial);
    assert_about(state.position.x, to.x, 1e-4);
    assert_about(state.position.z, to.z, 1e-4);
    assert_about(state.heading, heading, 1e-2);
}

static void a_teleport_keeps_the_pose_and_the_stride(void **body) {
    Trial *trial = trial_begin(*body, NULL), *twin = trial_begin(*body, NULL);
    twin->frame_time = trial->frame_time = 1.0 / 50;
    trial_command(trial, 1, 0, 0);
    trial_command(twin, 1, 0, 0);
    for (int i = 0; i < 6; i++) {
        run_beats(trial, 0.77);
        run_beats(twin, 0.77);
        teleport(trial, (amble_point){30.0 * i, 1, -20}, 170 - 65 * (float)i);
        for (int leg = 0; leg < trial->leg_count; leg++) {
            float reach = length(subtract(trial_foot(trial, leg), trial_pelvis(trial)));
            float twins = length(subtract(trial_foot(twin, leg), trial_pelvis(twin)));
            assert_about(reach, twins, (i ? 0.1 : 1e-3) * trial->leg);
        }
    }
    trial_end(twin);
    conclude(trial, usual_limits());
}

static void a_teleport_puts_the_feet_on_the_new_ground(void **body) {
    amble_hills_def hills = amble_hills_defaults();
    hills.samples = 129;
    hills.passes = 15;
    hills.cell = leg_length_of(*body) / 2.7;
    const float paces[] = {0, 1, RUNNING};
    for (int i = 0; i < COUNT(paces); i++) {
        Trial *trial = trial_begin(*body, amble_hills_create(&hills, NULL));
        trial_command(trial, paces[i], 0, 0);
        for (int hop = 0; hop < 8; hop++) {
            run_beats(trial, 1.3);
            amble_point to = {20 * hills.cell * sin(hop), 1e3, 20 * hills.cell * cos(2 * hop)};
            teleport(trial, to, 40 * (float)(hop - 4));
        }
        Figures limits = driven_limits();
        limits.slide = 0.08f;
        limits.penetration = 0.025f; /* its stride was planned for another slope */
        conclude(trial, limits);
    }
}

static void a_teleport_in_a_jump_still_lands(void **body) {
    Blocks blocks = {0};
    add_slab(&blocks, -FAR, 100, 0);
    add_slab(&blocks, 100, FAR, 30);
    for (int moment = 1; moment < 6; moment++) {
        Trial *trial = trial_begin(*body, ground_of(&blocks));
        assert_true(amble_walker_jump(trial->world, trial->walker, 0.4f * trial->leg, NULL));
        run_beats(trial, 0.2 * moment);
        teleport(trial, (amble_point){0, 1e3, 200}, 90);
        run_beats(trial, 3);
        assert_stands(trial, stature_of(*body), 30);
        conclude(trial, sudden_limits());
    }
}

static void a_teleport_to_nowhere_changes_nothing(void **body) {
    Blocks blocks = {0};
    add_slab(&blocks, -50, 50, 0);
    Trial *trial = trial_begin(*body, ground_of(&blocks));
    trial_command(trial, 1, 0, 0);
    run_beats(trial, 1);
    Vec before = trial_pelvis(trial);
    amble_error error;
    assert_false(
        amble_walker_teleport(trial->world, trial->walker, (amble_point){0, 9, 70}, 0, &error));
    assert_int_equal(error.status, AMBLE_NO_GROUND);
    trial_cut(trial);
    assert_true(is_near(trial_pelvis(trial), before, 0));
    run_beats(trial, 1);
    conclude(trial, usual_limits());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(it_finds_the_floor_under_a_roof),
        FOR_ALL(the_ground_is_asked_in_batches),
        FOR_ALL(feet_stay_on_ground_that_heaves_and_tilts),
        FOR_BIPEDS(when_the_ground_goes_from_under_one_foot_it_steps),
        FOR_ALL(when_the_floor_goes_it_falls_to_the_next),
        FOR_ALL(on_a_platform_it_moves_as_on_still_ground),
        FOR_ALL(it_steps_on_and_off_a_moving_platform),
        FOR_BODY(its_front_feet_come_off_a_lift_that_leaves, "quadruped"),
        FOR_BODY(its_front_feet_come_off_a_lift_that_leaves, "hexapod"),
        FOR_ALL(it_jumps_on_a_moving_platform_and_lands_where_it_left),
        FOR_ALL(a_follower_that_rides_a_platform_takes_no_steps),
        FOR_ALL(a_follower_walks_and_jumps_on_a_platform),
        FOR_ALL(a_teleport_keeps_the_pose_and_the_stride),
        FOR_ALL(a_teleport_puts_the_feet_on_the_new_ground),
        FOR_ALL(a_teleport_in_a_jump_still_lands),
        FOR_ALL(a_teleport_to_nowhere_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
