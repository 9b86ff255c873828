/* What takes a leg far from its walk leaves each planted foot in its place. */
#include "gait/bodies.h"
#include "properties/inspector.h"
#include "world/bodies.h"

typedef struct {
    Trial *trial;
    Inspector inspector;
} Watch;

/* It takes the rig over. */
static Watch watch(amble_rig *rig) {
    Trial *trial = trial_begin_with(rig, NULL, amble_walker_defaults(rig));
    return (Watch){trial, inspector_begin(trial->world, trial->walker)};
}

/* Gives the lowest that the pelvis got. */
static float watch_for(Watch *watch, double beats) {
    float lowest = INFINITY;
    for (long frame = lround(beats * watch->trial->beat * AMBLE_TICK_RATE); frame > 0; frame--) {
        assert_true(amble_world_step(watch->trial->world, TICK, NULL));
        inspect(&watch->inspector);
        lowest = fminf(lowest,
                       amble_walker_matrices(watch->trial->world, watch->trial->walker)->m[1][3]);
    }
    return lowest;
}

static void assert_none_dragged(Watch *watch) {
    assert_int_equal(watch->inspector.drag_count, 0);
    assert_true(inspector_end(&watch->inspector, "watched"));
    trial_end(watch->trial);
}

static bool is_planted(const Trial *trial, int leg) {
    amble_step step = {.size = sizeof step};
    assert_true(amble_walker_get_step(trial->world, trial->walker, leg, &step, NULL));
    return step.planted;
}

/* To the ground, in legs from where the foot stands at rest. */
static void stomp(Watch *watch, float aside, float ahead) {
    const Trial *trial = watch->trial;
    const amble_joint *foot = amble_rig_joint(trial->rig, amble_rig_leg(trial->rig, 0)->foot);
    amble_point target = {foot->rest.m[0][3] + aside * trial->leg, 0,
                          foot->rest.m[2][3] + ahead * trial->leg};
    assert_true(amble_walker_reach(trial->world, trial->walker, 0, target, trial->beat / 2, NULL));
    watch_for(watch, 2);
    assert_true(is_planted(trial, 0));
}

static void a_stomp_stops_short_of_a_joints_limit(void **body) {
    for (int way = 0; way < 8; way++) {
        Watch watched = watch(amble_rig_builtin(*body, NULL, NULL));
        Turn turn = turn_of((float)way * PI / 4);
        stomp(&watched, turn.sin, turn.cos);
        assert_none_dragged(&watched);
    }
}

static void a_stomped_foot_goes_along_with_a_shove_and_is_put_down_again(void **body) {
    Watch watched = watch(amble_rig_builtin(*body, NULL, NULL));
    const Trial *trial = watched.trial;
    stomp(&watched, 0, 0.3f);
    amble_vec3 shove = {0, 0, -2 * trial->leg / trial->beat};
    assert_true(amble_walker_shove(trial->world, trial->walker, shove, NULL));
    watch_for(&watched, 4);
    assert_true(trial_state(trial).position.z < -0.3 * trial->leg);
    assert_true(is_planted(trial, 0));
    assert_none_dragged(&watched);
}

static void a_stomped_foot_leaves_the_ground_in_a_jump(void **body) {
    Watch watched = watch(amble_rig_builtin(*body, NULL, NULL));
    const Trial *trial = watched.trial;
    stomp(&watched, 0, 0.3f);
    assert_true(amble_walker_jump(trial->world, trial->walker, trial->leg / 2, NULL));
    watch_for(&watched, 0.7);
    assert_true(trial_state(trial).airborne);
    assert_false(is_planted(trial, 0));
    watch_for(&watched, 3);
    assert_true(is_planted(trial, 0));
    assert_none_dragged(&watched);
}

/* In legs. */
static float deepest_crouch(const Build *build) {
    Watch watched = watch(rig_of(build));
    const Trial *trial = watched.trial;
    float standing = watch_for(&watched, 0.1);
    assert_true(amble_walker_jump(trial->world, trial->walker, 1.5f * trial->leg, NULL));
    float crouch = (standing - watch_for(&watched, 3)) / trial->leg;
    assert_none_dragged(&watched);
    return crouch;
}

static void a_jump_crouches_only_as_far_as_the_legs_fold(void **state) {
    (void)state;
    Build build = {
        .legs = 4, .segments = 2, .foot = BALL_FOOT, .knee = 25, .spacing = 0.8f, .size = 1};
    float freely = deepest_crouch(&build);
    build.hip_travel = 18;
    assert_between(deepest_crouch(&build), 0.05, freely - 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(a_stomp_stops_short_of_a_joints_limit),
        FOR_ALL(a_stomped_foot_goes_along_with_a_shove_and_is_put_down_again),
        FOR_ALL(a_stomped_foot_leaves_the_ground_in_a_jump),
        cmocka_unit_test(a_jump_crouches_only_as_far_as_the_legs_fold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
