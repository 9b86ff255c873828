/* Styles, seeds and the upper body, measured from the poses of a walk on the level. */
#include <string.h>

#include "support/trial.h"

enum {
    SETTLING_SECONDS = 4,
    SAMPLES = 6 * AMBLE_TICK_RATE,
    LONGEST_LAG = AMBLE_TICK_RATE / 3,
    LEFT = 0,
    RIGHT = 1
};

/* ---- A recorded walk ---- */

typedef struct {
    Frame joints[SAMPLES][AMBLE_MAX_JOINTS];
    float gaps[SAMPLES][2];
    Trial *trial;
} Walk;

typedef struct {
    float at[SAMPLES];
} Curve;

static void set_style(Trial *trial, amble_style style) {
    assert_true(amble_walker_set_style(trial->world, trial->walker, &style, NULL));
}

static amble_style preset(const char *name) {
    amble_style style = amble_style_defaults();
    assert_true(amble_style_preset(name, &style, NULL));
    return style;
}

static Walk *record(const char *body, amble_style style, uint32_t seed) {
    amble_walker_def def = amble_walker_defaults(NULL);
    def.seed = seed;
    Walk *walk = test_calloc(1, sizeof *walk);
    Trial *trial = walk->trial = trial_begin_with(amble_rig_builtin(body, NULL, NULL), NULL, def);
    set_style(trial, style);
    trial_command(trial, 1, 0, 0);
    trial_run(trial, SETTLING_SECONDS);
    for (int i = 0; i < SAMPLES; i++) {
        trial_frame(trial);
        memcpy(walk->joints[i], trial->now.joints, sizeof walk->joints[i]);
        memcpy(walk->gaps[i], trial->now.gaps, sizeof walk->gaps[i]);
    }
    return walk;
}

static void discard(Walk *walk) {
    trial_end(walk->trial);
    test_free(walk);
}

static int joint_named(const Trial *trial, const char *name) {
    int joint = amble_rig_find_joint(trial->rig, name);
    assert_true(joint >= 0);
    return joint;
}

/* The joint's frame, less the turn that it has at rest. */
static Frame from_rest(const Trial *trial, const Frame *joints, const char *name) {
    int joint = joint_named(trial, name);
    Basis rest = frame_from(&amble_rig_joint(trial->rig, joint)->rest).basis;
    Basis plain = identity_basis();
    Basis undo = {unrotated(rest, plain.x), unrotated(rest, plain.y), unrotated(rest, plain.z)};
    return (Frame){combined(joints[joint].basis, undo), joints[joint].origin};
}

typedef float Reading(Frame frame);

static float aside(Frame frame) {
    return frame.origin.x;
}

static float height(Frame frame) {
    return frame.origin.y;
}

/* Degrees: to the left, forward, and left side up. */
static float yaw(Frame frame) {
    return atan2f(-frame.basis.x.z, frame.basis.x.x) / RADIANS_PER_DEGREE;
}

static float pitch(Frame frame) {
    return atan2f(frame.basis.y.z, frame.basis.y.y) / RADIANS_PER_DEGREE;
}

static float roll(Frame frame) {
    return asinf(frame.basis.x.y) / RADIANS_PER_DEGREE;
}

static Curve curve_of(const Walk *walk, const char *joint, Reading *reading) {
    Curve curve;
    for (int i = 0; i < SAMPLES; i++)
        curve.at[i] = reading(from_rest(walk->trial, walk->joints[i], joint));
    return curve;
}

static float mean_of(Curve curve) {
    float sum = 0;
    for (int i = 0; i < SAMPLES; i++)
        sum += curve.at[i];
    return sum / SAMPLES;
}

static float range_of(Curve curve) {
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        low = fminf(low, curve.at[i]);
        high = fmaxf(high, curve.at[i]);
    }
    return high - low;
}

/* From -1 to 1, between one curve and another so many ticks later. */
static float correlation(Curve first, Curve second, int lag) {
    float first_mean = mean_of(first), second_mean = mean_of(second);
    float both = 0, first_power = 0, second_power = 0;
    for (int i = LONGEST_LAG; i < SAMPLES - LONGEST_LAG; i++) {
        float a = first.at[i] - first_mean, b = second.at[i + lag] - second_mean;
        both += a * b;
        first_power += a * a;
        second_power += b * b;
    }
    return both / sqrtf(first_power * second_power);
}

/* Ticks by which one curve follows another, or its mirror image. */
static int lag_behind(Curve leader, Curve follower) {
    int best = 0;
    for (int lag = -LONGEST_LAG / 2; lag <= LONGEST_LAG / 2; lag++)
        if (fabsf(correlation(leader, follower, lag)) > fabsf(correlation(leader, follower, best)))
            best = lag;
    return best;
}

#define assert_above(value, least) assert_true(is_above(#value, (float)(value), (float)(least)))

static bool is_above(const char *what, float value, float least) {
    if (!(value > least))
        print_error("%s is %g, and should be above %g\n", what, value, least);
    return value > least;
}

/* ---- What each parameter changes ---- */

static float stride_length(const Walk *walk) {
    amble_step step = trial_step(walk->trial, LEFT);
    return step.end.sole.m[2][3] - step.start.sole.m[2][3];
}

static float foot_lift(const Walk *walk) {
    return range_of(curve_of(walk, "ankle.L", height));
}

static float track_width(const Walk *walk) {
    return mean_of(curve_of(walk, "ankle.L", aside)) - mean_of(curve_of(walk, "ankle.R", aside));
}

static float pelvis_height(const Walk *walk) {
    return mean_of(curve_of(walk, "pelvis", height));
}

static float pelvis_bounce(const Walk *walk) {
    return range_of(curve_of(walk, "pelvis", height));
}

static float pelvis_sway(const Walk *walk) {
    return range_of(curve_of(walk, "pelvis", aside));
}

static float chest_lean(const Walk *walk) {
    return mean_of(curve_of(walk, "chest", pitch));
}

static float arm_sweep(const Walk *walk) {
    return range_of(curve_of(walk, "shoulder.L", pitch));
}

static float longest_swing(const Walk *walk, int leg) {
    const float touching = 0.001f;
    float swing = 0, longest = 0;
    for (int i = 0; i < SAMPLES; i++) {
        swing = walk->gaps[i][leg] > touching ? swing + (float)TICK : 0;
        longest = fmaxf(longest, swing);
    }
    return longest;
}

/* Seconds by which the left foot stays in the air for longer than the right. */
static float left_spared(const Walk *walk) {
    return longest_swing(walk, LEFT) - longest_swing(walk, RIGHT);
}

static float measured(float (*measure)(const Walk *), amble_style style) {
    Walk *walk = record("human", style, 0);
    float value = measure(walk);
    discard(walk);
    return value;
}

static amble_style style_with(size_t offset, float value) {
    amble_style style = amble_style_defaults();
    memcpy((char *)&style + offset, &value, sizeof value);
    return style;
}

#define WITH(field, value, measure)                                                                \
    measured(measure, style_with(offsetof(amble_style, field), value))

static void stride_scales_the_step(void **state) {
    (void)state;
    float usual = WITH(stride, 1, stride_length);
    assert_float_equal(WITH(stride, 0.7f, stride_length) / usual, 0.7, 0.05);
    assert_above(WITH(stride, 1.3f, stride_length) / usual, 1.05);
}

static void step_height_lifts_the_feet(void **state) {
    (void)state;
    assert_above(WITH(step_height, 5, foot_lift) - WITH(step_height, 1, foot_lift), 0.08);
}

static void stance_width_parts_the_feet(void **state) {
    (void)state;
    assert_above(WITH(stance_width, 2, track_width) / WITH(stance_width, 1, track_width), 1.5);
}

static void crouch_lowers_the_pelvis(void **state) {
    (void)state;
    float share = WITH(crouch, 0.2f, pelvis_height) / WITH(crouch, 0, pelvis_height);
    assert_float_equal(share, 0.83, 0.05);
}

static void bounce_scales_the_rise_and_fall(void **state) {
    (void)state;
    float usual = WITH(bounce, 1, pelvis_bounce);
    assert_above(WITH(bounce, 2.5f, pelvis_bounce) / usual, 1.2);
    assert_above(usual / WITH(bounce, 0, pelvis_bounce), 2);
}

static void sway_scales_the_shift_to_each_side(void **state) {
    (void)state;
    assert_float_equal(WITH(sway, 2, pelvis_sway) / WITH(sway, 1, pelvis_sway), 2, 0.3);
}

static void lean_is_in_degrees(void **state) {
    (void)state;
    assert_float_equal(WITH(lean, 20, chest_lean) - WITH(lean, 0, chest_lean), 20, 1);
}

static void arm_swing_scales_the_arms(void **state) {
    (void)state;
    assert_float_equal(WITH(arm_swing, 2, arm_sweep) / WITH(arm_swing, 1, arm_sweep), 2, 0.2);
    assert_float_equal(WITH(arm_swing, 0, arm_sweep), 0, 1);
}

static void asymmetry_spares_one_side(void **state) {
    (void)state;
    assert_float_equal(WITH(asymmetry, 0, left_spared), 0, 0.05);
    assert_above(WITH(asymmetry, 1, left_spared), 0.08);
    assert_above(-WITH(asymmetry, -1, left_spared), 0.08);
}

static void idling_moves_the_body_and_not_the_feet(void **state) {
    (void)state;
    Trial *trial = trial_begin("human", NULL);
    set_style(trial, style_with(offsetof(amble_style, idle), 1));
    Vec foot = trial_foot(trial, LEFT);
    Curve chest;
    for (int i = 0; i < SAMPLES; i++) {
        trial_frame(trial);
        chest.at[i] = pitch(from_rest(trial, trial->now.joints, "chest"));
    }
    assert_above(range_of(chest), 1);
    assert_true(is_near(trial_foot(trial, LEFT), foot, 1e-4f));
    trial_end(trial);
}

/* ---- Changes and seeds ---- */

/* Each change comes at a different moment of the cycle. */
static void styles_change_in_mid_walk_without_a_hitch(void **state) {
    (void)state;
    bool within = true;
    for (int body = 0; trial_body(body); body++) {
        Trial *trial = trial_begin(trial_body(body), NULL);
        trial_command(trial, 1, 0, 0);
        trial_run(trial, 2 * trial->beat);
        for (int i = 1; amble_style_name(i - 1); i++) {
            set_style(trial, preset(amble_style_name(i) ? amble_style_name(i) : "natural"));
            for (int tick = 0; tick < (2.5 + 0.17 * i) * trial->beat * AMBLE_TICK_RATE; tick++) {
                trial_frame(trial);
                assert_float_equal(trial->now.velocity.z / trial->pace, 1, 0.2);
            }
        }
        within &= is_within(trial, usual_limits());
        trial_end(trial);
    }
    assert_true(within);
}

static void seeds_differ_and_repeat(void **state) {
    (void)state;
    amble_style plain = amble_style_defaults();
    Walk *first = record("human", plain, 7), *again = record("human", plain, 7);
    assert_memory_equal(first->joints, again->joints, sizeof first->joints);
    for (uint32_t seed = 0; seed < 4; seed++) {
        Walk *other = record("human", plain, seed);
        float apart = 0;
        for (int i = 0, ankle = joint_named(first->trial, "ankle.L"); i < SAMPLES; i++)
            apart = fmaxf(apart, length(subtract(first->joints[i][ankle].origin,
                                                 other->joints[i][ankle].origin)));
        assert_above(apart, 0.05);
        assert_true(is_within(other->trial, usual_limits()));
        discard(other);
    }
    discard(first);
    discard(again);
}

/* ---- The upper body ---- */

static void pelvis_and_shoulders_counter_rotate(void **state) {
    (void)state;
    Walk *walk = record("human", amble_style_defaults(), 0);
    Curve pelvis = curve_of(walk, "pelvis", yaw), chest = curve_of(walk, "chest", yaw);
    assert_above(range_of(pelvis), 4);
    assert_above(range_of(chest), 4);
    assert_above(-correlation(pelvis, chest, 0), 0.9);
    discard(walk);
}

static void arms_oppose_their_legs_and_lag(void **state) {
    (void)state;
    Walk *walk = record("human", amble_style_defaults(), 0);
    Curve arm = curve_of(walk, "shoulder.L", pitch), hand = curve_of(walk, "wrist.L", pitch);
    assert_above(-correlation(curve_of(walk, "hip.L", pitch), arm, 0), 0.5);
    assert_above(lag_behind(curve_of(walk, "chest", yaw), arm), 1);
    assert_above(lag_behind(arm, hand), 0);
    discard(walk);
}

static void a_wave_runs_down_the_tail(void **state) {
    (void)state;
    Walk *walk = record("quadruped", amble_style_defaults(), 0);
    const char *root = NULL, *tip = NULL;
    for (int i = 0; i < amble_rig_joint_count(walk->trial->rig); i++) {
        const amble_joint *joint = amble_rig_joint(walk->trial->rig, i);
        if (joint->role == AMBLE_ROLE_TAIL) {
            root = root ? root : joint->name;
            tip = joint->name;
        }
    }
    assert_above(range_of(curve_of(walk, tip, yaw)), 20);
    assert_above(lag_behind(curve_of(walk, root, yaw), curve_of(walk, tip, yaw)), 2);
    discard(walk);
}

static void the_head_stays_level_in_every_style(void **state) {
    (void)state;
    for (int i = 0; amble_style_name(i); i++) {
        Walk *walk = record("human", preset(amble_style_name(i)), 0);
        assert_float_equal(range_of(curve_of(walk, "head", roll)), 0, 3);
        assert_float_equal(range_of(curve_of(walk, "head", yaw)), 0, 3);
        assert_float_equal(mean_of(curve_of(walk, "head", pitch)), 0, 10);
        discard(walk);
    }
}

static void the_head_leads_a_turn(void **state) {
    (void)state;
    const char *bodies[] = {"human", "robot", "quadruped"};
    for (int body = 0; body < 3; body++) {
        for (int side = -1; side <= 1; side += 2) {
            Trial *trial = trial_begin(bodies[body], NULL);
            trial_command(trial, 1, 45.0f * (float)side, 0);
            trial_run(trial, 2);
            float lead =
                yaw(from_rest(trial, trial->now.joints, "head")) - trial_state(trial).heading;
            assert_above(lead * (float)side, 5);
            trial_end(trial);
        }
    }
}

static void the_mech_rocks_over_its_bearing_foot(void **state) {
    (void)state;
    Walk *walk = record("mech", amble_style_defaults(), 0);
    Curve hull = curve_of(walk, "torso", roll);
    assert_above(range_of(hull), 3);
    assert_above(-correlation(curve_of(walk, "pelvis", aside), hull, 0), 0.5);
    discard(walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stride_scales_the_step),
        cmocka_unit_test(step_height_lifts_the_feet),
        cmocka_unit_test(stance_width_parts_the_feet),
        cmocka_unit_test(crouch_lowers_the_pelvis),
        cmocka_unit_test(bounce_scales_the_rise_and_fall),
        cmocka_unit_test(sway_scales_the_shift_to_each_side),
        cmocka_unit_test(lean_is_in_degrees),
        cmocka_unit_test(arm_swing_scales_the_arms),
        cmocka_unit_test(asymmetry_spares_one_side),
        cmocka_unit_test(idling_moves_the_body_and_not_the_feet),
        cmocka_unit_test(styles_change_in_mid_walk_without_a_hitch),
        cmocka_unit_test(seeds_differ_and_repeat),
        cmocka_unit_test(pelvis_and_shoulders_counter_rotate),
        cmocka_unit_test(arms_oppose_their_legs_and_lag),
        cmocka_unit_test(a_wave_runs_down_the_tail),
        cmocka_unit_test(the_head_stays_level_in_every_style),
        cmocka_unit_test(the_head_leads_a_turn),
        cmocka_unit_test(the_mech_rocks_over_its_bearing_foot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
