/* The limits of hips, ankles and toes shape the walk, and hold where it still meets them. */
#include "gait/bodies.h"
#include "properties/inspector.h"
#include "rig/rig.h"
#include "support/trial.h"

typedef struct {
    int footfalls, drags;
    float least_toe; /* degrees */
} Walked;

static const Build BIPED = {.legs = 2, .segments = 2, .foot = FLAT_FOOT, .knee = 4, .size = 1};

/* For ten seconds on the level. It takes the rig over. */
static Walked walk(amble_rig *rig, float speed) {
    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = speed;
    Trial *trial = trial_begin_with(rig, NULL, def);
    Inspector inspector = inspector_begin(trial->world, trial->walker);
    int toe = amble_rig_leg(rig, 0)->toe;
    amble_vec3 angles = {0};
    float least_toe = 0;
    for (int frame = 0; frame < 10 * AMBLE_TICK_RATE; frame++) {
        assert_true(amble_world_step(trial->world, TICK, NULL));
        inspect(&inspector);
        if (toe >= 0)
            assert_true(amble_walker_get_angles(trial->world, trial->walker, toe, &angles, NULL));
        least_toe = fminf(least_toe, angles.x);
    }
    assert_true(fabsf(trial_state(trial).velocity.speed - speed) < 0.01f);
    assert_true(inspector_end(&inspector, "a stiff walk"));
    trial_end(trial);
    return (Walked){inspector.stance_count, inspector.drag_count, least_toe};
}

static void stiff_hips_take_shorter_steps_and_drag_no_foot(void **state) {
    (void)state;
    Build stiff = BIPED;
    stiff.hip_travel = 18;
    Walked freely = walk(rig_of(&BIPED), 1.2f), stiffly = walk(rig_of(&stiff), 1.2f);
    assert_true(stiffly.footfalls > 1.2 * freely.footfalls);
    assert_int_equal(stiffly.drags, 0);
}

/* A run flexes an ankle by more than this. */
static void a_foot_whose_ankle_is_at_its_limit_stands_on_its_edge(void **state) {
    (void)state;
    Build stiff = BIPED;
    stiff.ankle_travel = 27;
    assert_int_equal(walk(rig_of(&stiff), 3.5f).drags, 0);
}

static void a_stiff_toe_lowers_the_push_off(void **state) {
    (void)state;
    assert_true(walk(amble_rig_builtin("human", NULL, NULL), 1.3f).least_toe < -45);
    amble_rig *rig = amble_rig_builtin("human", NULL, NULL);
    for (int leg = 0; leg < 2; leg++)
        rig->joints[rig->legs[leg].toe].low.x = -25;
    Walked stiffly = walk(rig, 1.3f);
    assert_true(fabsf(stiffly.least_toe + 25) < 0.1f);
    assert_int_equal(stiffly.drags, 0);
}

static void a_hinge_at_a_hip_or_an_ankle_is_refused(void **state) {
    (void)state;
    for (int end = 0; end < 2; end++) {
        amble_rig *rig = rig_of(&BIPED);
        rig->joints[end ? rig->legs[1].foot : rig->legs[1].joints[0]].kind = AMBLE_JOINT_HINGE;
        amble_error error;
        assert_null(amb_body_compile(rig, NULL, &error));
        assert_non_null(strstr(error.message, "needs balls at its hip and its ankle"));
        amble_rig_destroy(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stiff_hips_take_shorter_steps_and_drag_no_foot),
        cmocka_unit_test(a_foot_whose_ankle_is_at_its_limit_stands_on_its_edge),
        cmocka_unit_test(a_stiff_toe_lowers_the_push_off),
        cmocka_unit_test(a_hinge_at_a_hip_or_an_ankle_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
