/* Aimed joints point at their targets, keep their limits and never jump. */
#include "posture/stage.h"

static float degrees_off(Vec origin, Vec direction, Vec target) {
    Vec wanted = subtract(target, origin);
    return angle_of(length(cross(direction, wanted)), dot(direction, wanted)) / RADIANS_PER_DEGREE;
}

static float marker_miss(Stage stage, int index, Vec target) {
    amble_matrix matrix;
    const char *name = amble_rig_marker(stage.rig, index)->name;
    assert_true(amble_walker_get_marker(stage.world, stage.walker, name, &matrix, NULL));
    return degrees_off(frame_from(&matrix).origin, frame_from(&matrix).basis.z, target);
}

static Vec around(float degrees, float distance, float height) {
    Turn bearing = turn_of(degrees * RADIANS_PER_DEGREE);
    return (Vec){distance * bearing.sin, height, distance * bearing.cos};
}

static void every_muzzle_tracks_a_target_while_walking(void **state) {
    (void)state;
    const Vec targets[] = {{0, 3, 500}, {12, 2.5f, 20}, {-15, 9, 14}, {25, 4, 6}};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        Stage stage = stage_of("mech", 1);
        assert_int_equal(amble_rig_marker_count(stage.rig), 3);
        aim(stage, -1, targets[i], 0.5f);
        wait_for(stage, 0.5);
        for (int look = 0; look < 20; look++) {
            wait_for(stage, 0.11);
            for (int marker = 0; marker < 3; marker++)
                assert_true(marker_miss(stage, marker, targets[i]) < 0.05f);
        }
        strike(stage);
    }
}

static void a_person_turns_looks_and_points(void **state) {
    (void)state;
    Stage stage = stage_of("human", 0);
    Vec target = around(50, 6, 2.5f);
    aim(stage, -1, target, 0);
    Frame head = frame_of(stage, joint_named(stage, "head"));
    assert_true(degrees_off(head.origin, head.basis.z, target) < 0.1f);
    assert_true(angles_of(stage, joint_named(stage, "waist")).y > 10);
    assert_true(angles_of(stage, joint_named(stage, "chest")).y > 10);
    const char *arms[2][2] = {{"elbow.L", "wrist.L"}, {"elbow.R", "wrist.R"}};
    for (int side = 0; side < 2; side++) {
        Vec elbow = frame_of(stage, joint_named(stage, arms[side][0])).origin;
        Vec wrist = frame_of(stage, joint_named(stage, arms[side][1])).origin;
        assert_true(degrees_off(elbow, subtract(wrist, elbow), target) < 0.1f);
    }
    strike(stage);
}

static void look_about(const char *body) {
    Stage stage = stage_of(body, 1), plain = stage_of(body, 1);
    int head = amble_rig_head(stage.rig), neck = amble_rig_find_joint(stage.rig, "neck");
    float height = amble_rig_height(stage.rig);
    for (int side = -1; side <= 1; side += 2) {
        Vec target = around(30 * (float)side, 500, 60 * (float)side + height);
        aim(stage, head, target, 0.3f);
        for (int look = 0; look < 10; look++) {
            wait_for(stage, 0.31);
            wait_for(plain, 0.31);
            Frame face = frame_of(stage, head);
            Basis rest = frame_from(&amble_rig_joint(stage.rig, head)->rest).basis;
            Vec ahead = rotated(face.basis, unrotated(rest, (Vec){0, 0, 1}));
            assert_true(degrees_off(face.origin, ahead, target) < 0.1f);
            assert_true(absolute(face.basis.x.y) < 0.12f); /* the eyes stay near level */
            if (neck >= 0)
                assert_true(absolute(angles_of(stage, neck).y - angles_of(stage, head).y) < 5);
            assert_same_feet(stage, plain, 0);
        }
    }
    release(stage, head, 0);
    assert_same_pose(stage, plain, 0);
    strike(stage);
    strike(plain);
}

static void a_head_looks_at_a_target_with_its_neck(void **state) {
    (void)state;
    for (int i = 0; amble_builtin_name(i); i++)
        look_about(amble_builtin_name(i));
    assert_int_equal(amble_rig_head(NULL), -1);
}

static void aiming_the_whole_body_leaves_every_leg_alone(void **state) {
    (void)state;
    for (int i = 0; amble_builtin_name(i); i++) {
        Stage aimed = stage_of(amble_builtin_name(i), 1),
              plain = stage_of(amble_builtin_name(i), 1);
        aim(aimed, -1, around(70, 9, 0), 0);
        wait_for(aimed, 1.7);
        wait_for(plain, 1.7);
        for (int joint = 0; joint < aimed.joint_count; joint++)
            if (amble_rig_joint(aimed.rig, joint)->leg >= 0)
                assert_memory_equal(&matrices_of(aimed)[joint], &matrices_of(plain)[joint],
                                    sizeof(amble_matrix));
        assert_true(frame_of(aimed, amble_rig_head(aimed.rig)).basis.z.x > 0.5f);
        strike(aimed);
        strike(plain);
    }
}

static void assert_within_limits(Stage stage, int index) {
    amble_vec3 low = amble_rig_joint(stage.rig, index)->low;
    amble_vec3 high = amble_rig_joint(stage.rig, index)->high;
    Vec angles = angles_of(stage, index);
    Vec clamped = {clamp(angles.x, low.x, high.x), clamp(angles.y, low.y, high.y),
                   clamp(angles.z, low.z, high.z)};
    assert_true(is_near(angles, clamped, 0.01f));
}

/* A flip is as large however slowly the target moves. */
static void circle_with_target(Stage stage, float distance, float height) {
    Basis last[AMBLE_MAX_JOINTS];
    for (int i = 0; i <= 3600; i++) {
        aim(stage, -1, around(0.1f * (float)i, distance, height), 0);
        for (int joint = 0; joint < stage.joint_count; joint++) {
            assert_within_limits(stage, joint);
            assert_true(i == 0 || is_same_basis(frame_of(stage, joint).basis, last[joint], 0.05f));
            last[joint] = frame_of(stage, joint).basis;
        }
    }
}

static void nothing_flips_as_a_target_passes_behind(void **state) {
    (void)state;
    for (int i = 0; amble_builtin_name(i); i++) {
        Stage stage = stage_of(amble_builtin_name(i), 0);
        circle_with_target(stage, 20, 0);
        circle_with_target(stage, 8, 12);
        strike(stage);
    }
}

static void a_new_target_starts_from_the_old_aim(void **state) {
    (void)state;
    Stage changed = stage_of("mech", 1), kept = stage_of("mech", 1);
    Vec first = around(60, 30, 0), second = around(-50, 20, 8);
    aim(changed, -1, first, 1);
    aim(kept, -1, first, 1);
    wait_for(changed, 0.7);
    wait_for(kept, 0.7);
    aim(changed, -1, second, 1);
    assert_same_pose(changed, kept, 1e-4f);
    wait_for(changed, TICK / 4);
    wait_for(kept, TICK / 4);
    assert_same_pose(changed, kept, 0.01f);
    wait_for(changed, 1);
    assert_true(marker_miss(changed, 0, second) < 0.05f);
    strike(changed);
    strike(kept);
}

/* A turret of two hinges that spins freely, and an arm that sticks out sideways. */
static Stage odd_machine(void) {
    amble_builder *b = amble_builder_create("odd", NULL);
    amble_translate(b, 0, 1, 0);
    amble_add_ball(b, "base", AMBLE_ROLE_PELVIS, (amble_vec3){-40, -40, -40},
                   (amble_vec3){40, 40, 40});
    add_legs(b, 2, AMBLE_SHAPE_BOX, (amble_vec3){0.1f, 0.2f, 0.25f});
    amble_push(b);
    amble_add_hinge(b, "ring", AMBLE_ROLE_MOUNT, (amble_vec3){0, 1, 0}, -180, 180);
    amble_translate(b, 0.4f, 0.3f, 0);
    amble_add_hinge(b, "cradle", AMBLE_ROLE_MOUNT, (amble_vec3){-1, 0, 0}, -30, 70);
    amble_translate(b, 0, 0.1f, 0.5f);
    amble_add_marker(b, "barrel");
    amble_pop(b);
    amble_add_ball(b, "boom", AMBLE_ROLE_SHOULDER, (amble_vec3){-20, -150, -70},
                   (amble_vec3){20, 20, 70});
    amble_translate(b, 0.8f, 0, 0);
    amble_rotate(b, 90, 0, 1, 0);
    amble_add_marker(b, "tip");
    return stage_with(amble_builder_finish(b, NULL), NULL, 0, 0);
}

static void any_rig_aims(void **state) {
    (void)state;
    Stage stage = odd_machine();
    for (int degrees = -180; degrees < 180; degrees += 15) {
        Vec target = around((float)degrees, 4, 2.5f);
        aim(stage, -1, target, 0);
        assert_true(marker_miss(stage, 0, target) < 0.05f);
        if (degrees >= -45 && degrees <= 90)
            assert_true(marker_miss(stage, 1, target) < 0.05f);
    }
    strike(stage);
}

static void a_free_turret_takes_the_short_way_round(void **state) {
    (void)state;
    Stage stage = odd_machine();
    int ring = joint_named(stage, "ring");
    aim(stage, ring, around(160, 50, 1), 0);
    aim(stage, ring, around(-160, 50, 1), 1);
    for (int i = 0; i < 10; i++) {
        wait_for(stage, 0.1);
        assert_true(absolute(angles_of(stage, ring).x) > 155);
    }
    strike(stage);
}

static void a_free_turret_eases_smoothly_while_its_target_crosses_behind(void **state) {
    (void)state;
    Stage stage = odd_machine();
    int ring = joint_named(stage, "ring");
    amble_walker_command(stage.world, stage.walker, (amble_command){.turn = 20}, NULL);
    aim(stage, ring, around(-165, 50, 1), 3);
    for (int tick = 0; tick < 3 * AMBLE_TICK_RATE; tick++) {
        Basis before = frame_of(stage, ring).basis;
        wait_for(stage, TICK);
        assert_true(is_same_basis(frame_of(stage, ring).basis, before, 0.05f));
    }
    assert_true(angles_of(stage, ring).x > 90); /* the target did cross */
    strike(stage);
}

static void targets_at_a_joint_or_far_off_give_finite_poses(void **state) {
    (void)state;
    Stage stage = stage_of("mech", 0);
    for (int i = 0; i <= stage.joint_count; i++) {
        aim(stage, -1, i < stage.joint_count ? frame_of(stage, i).origin : (Vec){9e14f, 0, 9e14f},
            0);
        for (int joint = 0; joint < stage.joint_count; joint++)
            assert_true(absolute(length(frame_of(stage, joint).basis.z) - 1) < 1e-4f);
    }
    assert_true(marker_miss(stage, 0, (Vec){1e6f, 0, 1e6f}) < 0.05f);
    strike(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_muzzle_tracks_a_target_while_walking),
        cmocka_unit_test(a_person_turns_looks_and_points),
        cmocka_unit_test(a_head_looks_at_a_target_with_its_neck),
        cmocka_unit_test(aiming_the_whole_body_leaves_every_leg_alone),
        cmocka_unit_test(nothing_flips_as_a_target_passes_behind),
        cmocka_unit_test(a_new_target_starts_from_the_old_aim),
        cmocka_unit_test(any_rig_aims),
        cmocka_unit_test(a_free_turret_takes_the_short_way_round),
        cmocka_unit_test(a_free_turret_eases_smoothly_while_its_target_crosses_behind),
        cmocka_unit_test(targets_at_a_joint_or_far_off_give_finite_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
