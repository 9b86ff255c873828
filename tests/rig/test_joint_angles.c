#include "rig/angles.h"
#include "rig/support.h"

static const amble_joint FREE_BALL = {.low = {-180, -180, -180}, .high = {180, 180, 180}};

static void degrees_match_libm_and_right_angles_are_exact(void **state) {
    (void)state;
    for (int degrees = -1080; degrees <= 1080; degrees++) {
        Turn turn = amb_turn_of_degrees((float)degrees);
        double radians = degrees * acos(-1) / 180;
        assert_true(fabs(turn.sin - sin(radians)) < 2e-7 && fabs(turn.cos - cos(radians)) < 2e-7);
        if (degrees % 90 == 0)
            assert_true(turn.sin == round(sin(radians)) && turn.cos == round(cos(radians)));
    }
    Turn huge = amb_turn_of_degrees(3e38f);
    assert_true(fabsf(hypotf(huge.sin, huge.cos) - 1) < 1e-6f);
}

static void a_ball_turns_about_y_then_x_then_z(void **state) {
    (void)state;
    Basis turned = amb_ball_rotation((amble_vec3){90, 90, 0});
    assert_at(turned.x, 0, 0, -1); /* which the X turn, coming second, leaves alone */
    assert_at(turned.z, 0, -1, 0);
    assert_at(amb_ball_rotation((amble_vec3){90, 90, 90}).z, 0, -1, 0);
}

static void a_balls_angles_give_its_rotation_back_even_at_the_poles(void **state) {
    (void)state;
    for (int x = -180; x <= 180; x += 15)
        for (int y = -180; y <= 180; y += 36)
            for (int z = -180; z <= 180; z += 40) {
                Basis rotation = amb_ball_rotation((amble_vec3){x, y, z});
                amble_vec3 angles = amb_joint_angles(&FREE_BALL, rotation);
                assert_true(is_same_basis(amb_ball_rotation(angles), rotation, 2e-5f));
            }
}

static void angles_past_the_pole_come_back_within_the_limits(void **state) {
    (void)state;
    amble_joint shoulder = {.low = {-170, -80, -10}, .high = {60, 80, 150}};
    Basis raised = amb_ball_rotation((amble_vec3){-140, 20, 30});
    assert_true(is_near(vec_from(amb_joint_angles(&shoulder, raised)), (Vec){-140, 20, 30}, 1e-3f));
}

static void at_the_pole_y_takes_the_turn_that_z_cannot(void **state) {
    (void)state;
    amble_joint hip = {.low = {-120, -45, -10}, .high = {120, 45, 10}};
    for (int x = -90; x <= 90; x += 180) {
        Basis rotation = amb_ball_rotation((amble_vec3){x, 30, 0});
        amble_vec3 angles = amb_joint_angles(&hip, rotation);
        assert_true(is_same_basis(amb_ball_rotation(angles), rotation, 1e-3f));
        assert_true(fabsf(angles.y) <= 45 && fabsf(angles.z) < 10.01f);
    }
}

static void holding_a_ball_moves_it_only_as_far_as_its_limits_need(void **state) {
    (void)state;
    amble_joint hip = {.low = {-120, -20, -20}, .high = {30, 20, 20}};
    Basis within = amb_ball_rotation((amble_vec3){-50, 10, -5}), held = within;
    assert_false(amb_joint_hold(&hip, &held));
    assert_memory_equal(&held, &within, sizeof held);

    held = amb_ball_rotation((amble_vec3){45, 0, 0});
    assert_true(amb_joint_hold(&hip, &held));
    assert_true(is_same_basis(held, amb_ball_rotation((amble_vec3){30, 0, 0}), 1e-4f));

    /* Two degrees from the pole, these large angles nearly cancel. */
    Basis near_pole = amb_ball_rotation((amble_vec3){-88, 70, -65});
    held = near_pole;
    assert_true(amb_joint_hold(&hip, &held));
    assert_true(is_same_basis(held, near_pole, 0.05f));
}

static void a_hinge_uses_x_alone_about_any_axis(void **state) {
    (void)state;
    amble_joint hinge = {.kind = AMBLE_JOINT_HINGE, .axis = {0.6f, 0, -0.8f}, .high = {300, 0, 0}};
    for (int degrees = 0; degrees <= 300; degrees += 20) {
        Basis rotation = amb_joint_rotation(&hinge, (amble_vec3){degrees, 11, 22});
        assert_at(rotated(rotation, vec_from(hinge.axis)), 0.6f, 0, -0.8f);
        assert_true(
            is_near(vec_from(amb_joint_angles(&hinge, rotation)), (Vec){degrees, 0, 0}, 1e-3f));
    }
    assert_at(vec_from(amb_joint_clamp(&hinge, (amble_vec3){310, 11, -22})), 300, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(degrees_match_libm_and_right_angles_are_exact),
        cmocka_unit_test(a_ball_turns_about_y_then_x_then_z),
        cmocka_unit_test(a_balls_angles_give_its_rotation_back_even_at_the_poles),
        cmocka_unit_test(angles_past_the_pole_come_back_within_the_limits),
        cmocka_unit_test(at_the_pole_y_takes_the_turn_that_z_cannot),
        cmocka_unit_test(holding_a_ball_moves_it_only_as_far_as_its_limits_need),
        cmocka_unit_test(a_hinge_uses_x_alone_about_any_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
