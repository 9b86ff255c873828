/* Holding, releasing and editing joints while the walk goes on underneath. */
#include "posture/stage.h"

static bool hangs_from(const amble_rig *rig, int joint, int top) {
    while (joint > top)
        joint = amble_rig_joint(rig, joint)->parent;
    return joint == top;
}

static void a_pose_turns_its_joint_and_leaves_the_rest_exact(void **state) {
    (void)state;
    Stage posed = stage_of("human", 1), plain = stage_of("human", 1);
    int shoulder = joint_named(posed, "shoulder.L"), elbow = joint_named(posed, "elbow.L");
    pose(posed, shoulder, (Vec){-90, 0, 0}, 0);
    wait_for(posed, 1.3);
    wait_for(plain, 1.3);
    assert_at(angles_of(posed, shoulder), -90, 0, 0);
    assert_true(is_near(angles_of(posed, elbow), angles_of(plain, elbow), 1e-3f));
    Vec arm = subtract(frame_of(posed, elbow).origin, frame_of(posed, shoulder).origin);
    assert_true(normalized(arm).z > 0.9f);
    for (int i = 0; i < posed.joint_count; i++)
        if (!hangs_from(posed.rig, i, shoulder))
            assert_memory_equal(&matrices_of(posed)[i], &matrices_of(plain)[i],
                                sizeof(amble_matrix));
    strike(posed);
    strike(plain);
}

static void angles_give_back_the_matrices_at_any_size_and_heading(void **state) {
    (void)state;
    Stage stage = stage_with(amble_rig_builtin("mech", NULL, NULL), NULL, 9, 1);
    amble_walker_command(stage.world, stage.walker, (amble_command){.speed = 1, .turn = 20}, NULL);
    wait_for(stage, 4);
    for (int i = 0; i < stage.joint_count; i++) {
        Frame before = frame_of(stage, i);
        pose(stage, i, angles_of(stage, i), 0);
        assert_true(is_same_basis(frame_of(stage, i).basis, before.basis, 1e-3f));
        assert_true(is_near(frame_of(stage, i).origin, before.origin, 1e-3f));
    }
    assert_true(absolute(angles_of(stage, 0).y) < 20); /* the heading is not part of it */
    strike(stage);
}

static void a_pose_keeps_within_limits(void **state) {
    (void)state;
    Stage stage = stage_of("human", 0);
    int elbow = joint_named(stage, "elbow.R");
    pose(stage, elbow, (Vec){-1e30f, 40, 40}, 0);
    assert_at(angles_of(stage, elbow), amble_rig_joint(stage.rig, elbow)->low.x, 0, 0);
    strike(stage);
}

static void an_interrupted_ease_keeps_its_place_and_rate(void **state) {
    (void)state;
    Stage stage = stage_of("human", 0);
    int elbow = joint_named(stage, "elbow.L");
    float last = angles_of(stage, elbow).x, last_step = 0;
    pose(stage, elbow, (Vec){-140, 0, 0}, 1);
    for (int tick = 0; tick < 120; tick++) {
        if (tick == 25)
            release(stage, elbow, 1);
        if (tick == 50)
            pose(stage, elbow, (Vec){-60, 0, 0}, 1);
        wait_for(stage, TICK);
        float step = angles_of(stage, elbow).x - last;
        assert_true(absolute(step - last_step) < 0.5f); /* the top rate is over 3 a tick */
        last += step;
        last_step = step;
    }
    assert_at(angles_of(stage, elbow), -60, 0, 0);
    strike(stage);
}

static void a_posed_leg_leaves_the_gait_until_it_is_released(void **state) {
    (void)state;
    Stage posed = stage_of("robot", 1), plain = stage_of("robot", 1);
    int hip = joint_named(posed, "hip.L"), knee = joint_named(posed, "knee.L");
    wait_for(posed, 1);
    wait_for(plain, 1);
    Vec hip_angles = angles_of(posed, hip);
    pose(posed, knee, (Vec){90, 0, 0}, 0.25f);
    assert_same_pose(posed, plain, 1e-4f);
    wait_for(posed, 0.5);
    assert_true(is_near(angles_of(posed, hip), hip_angles, 1e-4f));
    assert_at(angles_of(posed, knee), 90, 0, 0);
    release(posed, hip, 0.25f);
    wait_for(posed, 0.5);
    wait_for(plain, 1);
    assert_same_pose(posed, plain, 0);
    strike(posed);
    strike(plain);
}

static void bend_the_back(const char *body, const char *joint, Vec angles) {
    Stage posed = stage_of(body, 1), plain = stage_of(body, 1);
    pose(posed, joint_named(posed, joint), angles, 0.5f);
    for (int tick = 0; tick < 4 * AMBLE_TICK_RATE; tick++) {
        wait_for(posed, TICK);
        wait_for(plain, TICK);
        assert_same_feet(posed, plain, 1e-4f);
        assert_whole_bones(posed, 1e-3f);
    }
    assert_true(is_near(angles_of(posed, joint_named(posed, joint)), angles, 1e-3f));
    strike(posed);
    strike(plain);
}

static void posing_what_carries_the_legs_moves_no_foot(void **state) {
    (void)state;
    bend_the_back("human", "pelvis", (Vec){25, 30, -15});
    bend_the_back("mech", "pelvis", (Vec){-20, -25, 20});
    bend_the_back("quadruped", "waist", (Vec){-20, 25, 0});
    bend_the_back("quadruped", "chest", (Vec){25, -30, 20});
    bend_the_back("hexapod", "body", (Vec){15, 25, -15});
}

static void perform(Stage stage, int steps_a_cue) {
    for (int cue = 0; cue < 5; cue++) {
        if (cue == 1)
            pose(stage, joint_named(stage, "knee.R"), (Vec){20, 0, 0}, 0.6f);
        else if (cue == 4)
            release(stage, -1, 0.7f);
        else
            aim(stage, -1, (Vec){(float)(9 - 6 * cue), 3, 12}, 0.8f);
        for (int i = 0; i < steps_a_cue; i++)
            wait_for(stage, 0.25 / steps_a_cue);
    }
}

static void the_frame_rate_changes_nothing(void **state) {
    (void)state;
    Stage slow = stage_of("mech", 1), quick = stage_of("mech", 1);
    perform(slow, 1);
    perform(quick, 32);
    assert_same_pose(slow, quick, 0);
    strike(slow);
    strike(quick);
}

static void an_edit_carries_all_below_it_and_comes_off(void **state) {
    (void)state;
    Stage edited = stage_of("robot", 0), plain = stage_of("robot", 0);
    int shoulder = joint_named(edited, "shoulder.R"), elbow = joint_named(edited, "elbow.R");
    amble_edit edit = {.translation = {0, 1, 0}, .rotation = {0, 0, 90}, .scale = {1, 2, 1}};
    assert_true(amble_walker_edit(edited.world, edited.walker, shoulder, &edit, NULL));
    Vec bone = frame_from(&amble_rig_joint(edited.rig, elbow)->attachment).origin;
    Vec expected = placed(frame_of(plain, shoulder), (Vec){-2 * bone.y, 1 + bone.x, bone.z});
    assert_true(is_near(frame_of(edited, elbow).origin, expected, 1e-4f));
    assert_true(is_near(angles_of(edited, shoulder), angles_of(plain, shoulder), 1e-4f));
    assert_true(amble_walker_edit(edited.world, edited.walker, shoulder, NULL, NULL));
    assert_same_pose(edited, plain, 0);
    strike(edited);
    strike(plain);
}

static float random_between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525 + 1013904223;
    return mix(low, high, (float)(*seed >> 8) * 0x1p-24f);
}

static void make_random_call(Stage stage, uint32_t *seed) {
    int joint = (int)random_between(seed, 0, (float)stage.joint_count);
    int or_all = random_between(seed, 0, 1) < 0.4f ? -1 : joint;
    float call = random_between(seed, 0, 3), seconds = random_between(seed, 0.05f, 1);
    Vec v;
    v.x = random_between(seed, -1, 1);
    v.y = random_between(seed, -1, 1);
    v.z = random_between(seed, -1, 1);
    if (call < 1)
        pose(stage, joint, scaled(v, 200), seconds);
    else if (call < 2)
        aim(stage, or_all, add_scaled(frame_of(stage, 0).origin, v, 15), seconds);
    else
        release(stage, or_all, seconds);
}

static void no_order_of_eased_calls_makes_a_joint_jump(void **state) {
    (void)state;
    uint32_t seed = 1;
    for (int body = 0; amble_builtin_name(body); body++) {
        Stage stage = stage_of(amble_builtin_name(body), 1);
        static Basis before[AMBLE_MAX_JOINTS];
        for (int call = 0; call < 1000; call++) {
            for (int i = 0; i < stage.joint_count; i++)
                before[i] = frame_of(stage, i).basis;
            make_random_call(stage, &seed);
            for (int i = 0; i < stage.joint_count; i++)
                assert_true(is_same_basis(frame_of(stage, i).basis, before[i], 5e-3f));
            wait_for(stage, random_between(&seed, 0, 0.2f));
        }
        strike(stage);
    }
}

static void bad_calls_are_refused_and_change_nothing(void **state) {
    (void)state;
    Stage stage = stage_of("robot", 0), plain = stage_of("robot", 0);
    amble_world *world = stage.world;
    amble_walker walker = stage.walker;
    amble_vec3 angles = {10, 10, 10};
    amble_error error;
    assert_false(amble_walker_pose(world, walker, 99, angles, 0, &error));
    assert_non_null(strstr(error.message, "no joint 99"));
    assert_false(amble_walker_pose(world, walker, -1, angles, 0, NULL));
    assert_false(amble_walker_pose(world, walker, 1, (amble_vec3){0, NAN, 0}, 0, NULL));
    assert_false(amble_walker_pose(world, walker, 1, angles, -1, NULL));
    assert_false(amble_walker_pose(NULL, walker, 1, angles, 0, NULL));
    assert_false(amble_walker_aim(world, walker, -2, (amble_point){1, 1, 1}, 0, NULL));
    assert_false(amble_walker_aim(world, walker, -1, (amble_point){INFINITY, 1, 1}, 0, NULL));
    assert_false(amble_walker_release(world, walker, -1, NAN, NULL));
    assert_false(amble_walker_get_angles(world, walker, 0, NULL, NULL));
    assert_false(amble_walker_edit(world, walker, 1, &(amble_edit){.scale.x = NAN}, NULL));
    assert_false(amble_walker_edit(world, walker, 1, &(amble_edit){.translation.y = 1e30f}, NULL));
    assert_same_pose(stage, plain, 0);
    pose(stage, 1, vec_from(angles), 0);
    assert_true(amble_walker_remove(world, walker, NULL));
    assert_false(amble_walker_release(world, walker, -1, 0, &error));
    assert_int_equal(error.status, AMBLE_STALE);
    strike(stage);
    strike(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pose_turns_its_joint_and_leaves_the_rest_exact),
        cmocka_unit_test(angles_give_back_the_matrices_at_any_size_and_heading),
        cmocka_unit_test(a_pose_keeps_within_limits),
        cmocka_unit_test(an_interrupted_ease_keeps_its_place_and_rate),
        cmocka_unit_test(a_posed_leg_leaves_the_gait_until_it_is_released),
        cmocka_unit_test(posing_what_carries_the_legs_moves_no_foot),
        cmocka_unit_test(the_frame_rate_changes_nothing),
        cmocka_unit_test(an_edit_carries_all_below_it_and_comes_off),
        cmocka_unit_test(no_order_of_eased_calls_makes_a_joint_jump),
        cmocka_unit_test(bad_calls_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
