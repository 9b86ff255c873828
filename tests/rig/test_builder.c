#include <stdio.h>
#include <stdlib.h>

#include "rig/support.h"

static const amble_vec3 X_AXIS = {1, 0, 0}, ZERO = {0, 0, 0};

static void joint(amble_builder *b, const char *name, amble_role role) {
    amble_add_hinge(b, name, role, X_AXIS, -90, 90);
}

static void numbered_joint(amble_builder *b, const char *name, int number, amble_role role) {
    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "%s%d", name, number);
    joint(b, numbered, role);
}

static amble_builder *with_root(void) {
    amble_builder *b = amble_builder_create("toy", NULL);
    joint(b, "root", AMBLE_ROLE_PELVIS);
    return b;
}

static amble_rig *finished(amble_builder *b) {
    amble_error error;
    amble_rig *rig = amble_builder_finish(b, &error);
    if (!rig)
        fail_msg("%s", error.message);
    return rig;
}

static void expect_refusal(amble_builder *b, amble_status status, const char *words) {
    amble_error error;
    assert_null(amble_builder_finish(b, &error));
    assert_int_equal(error.status, status);
    if (!strstr(error.message, words))
        fail_msg("'%s' does not say '%s'", error.message, words);
}

static Frame attachment(const amble_rig *rig, const char *name) {
    return frame_from(&amble_rig_joint(rig, amble_rig_find_joint(rig, name))->attachment);
}

static Frame part_frame(const amble_rig *rig, int index) {
    return frame_from(&amble_rig_part(rig, index)->matrix);
}

/* ---- The stack ---- */

static void a_pop_restores_the_transform_the_joint_and_the_paint(void **state) {
    (void)state;
    amble_builder *b = with_root();
    amble_paint(b, (amble_material){.color.r = 1});
    amble_push(b);
    amble_translate(b, 1, 2, 3);
    amble_paint(b, (amble_material){.color.b = 1});
    joint(b, "child", AMBLE_ROLE_NONE);
    amble_pop(b);
    amble_add_part(b, AMBLE_SHAPE_BOX, 1, 1, 1);
    amble_rig *rig = finished(b);
    assert_int_equal(amble_rig_part(rig, 0)->joint, 0);
    assert_true(amble_rig_part(rig, 0)->material.color.r == 1);
    assert_at(part_frame(rig, 0).origin, 0, 0, 0);
    assert_at(attachment(rig, "child").origin, 1, 2, 3);
    amble_rig_destroy(rig);
}

static void a_scale_reaches_everything_below_but_a_parts_size_does_not(void **state) {
    (void)state;
    amble_builder *b = with_root();
    amble_add_part(b, AMBLE_SHAPE_BOX, 5, 5, 5);
    amble_scale(b, 2, 3, 4);
    amble_translate(b, 1, 1, 1);
    joint(b, "child", AMBLE_ROLE_NONE);
    amble_add_part(b, AMBLE_SHAPE_BOX, 1, 1, 0.5f);
    amble_rig *rig = finished(b);
    assert_at(attachment(rig, "child").origin, 2, 3, 4);
    assert_true(is_same_basis(attachment(rig, "child").basis, identity_basis(), 0));
    assert_true(
        is_same_basis(part_frame(rig, 1).basis, (Basis){{2, 0, 0}, {0, 3, 0}, {0, 0, 2}}, 0));
    amble_rig_destroy(rig);
}

static void right_angles_are_exact(void **state) {
    (void)state;
    amble_builder *b = with_root();
    amble_rotate(b, 450, 0, 49, 0);
    amble_rotate(b, -90, 1, 0, 0);
    joint(b, "child", AMBLE_ROLE_NONE);
    amble_rig *rig = finished(b);
    assert_true(is_same_basis(attachment(rig, "child").basis,
                              (Basis){{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}}, 0));
    amble_rig_destroy(rig);
}

static void shear_goes_into_parts_and_leaves_joints_rigid(void **state) {
    (void)state;
    amble_builder *b = with_root();
    amble_scale(b, 1, -3, 1);
    amble_rotate(b, 40, 1, 2, 3);
    amble_add_part(b, AMBLE_SHAPE_BOX, 1, 1, 1);
    joint(b, "child", AMBLE_ROLE_NONE);
    amble_add_part(b, AMBLE_SHAPE_BOX, 1, 1, 1);
    amble_rig *rig = finished(b);
    Basis rigid = attachment(rig, "child").basis;
    assert_true(is_same_basis(
        rigid, (Basis){cross(rigid.y, rigid.z), cross(rigid.z, rigid.x), cross(rigid.x, rigid.y)},
        1e-6f));
    assert_true(
        is_same_basis(combined(rigid, part_frame(rig, 1).basis), part_frame(rig, 0).basis, 1e-5f));
    amble_rig_destroy(rig);
}

/* ---- Mirrors and poses ---- */

static void crooked_arm(amble_builder *b, const char *shoulder, const char *elbow,
                        const char *tip) {
    amble_translate(b, 1, 0, 0);
    amble_rotate(b, 25, 1, 1, 2);
    amble_add_ball(b, shoulder, AMBLE_ROLE_SHOULDER, (amble_vec3){-1, -2, -3},
                   (amble_vec3){10, 20, 30});
    amble_translate(b, 0.2f, -1, 0);
    amble_add_hinge(b, elbow, AMBLE_ROLE_ELBOW, (amble_vec3){1, 2, 3}, 0, 70);
    amble_translate(b, 0.3f, -1, 0.1f);
    joint(b, tip, AMBLE_ROLE_WRIST);
}

static void mirrored_arms_at_their_limits_are_mirror_images(void **state) {
    (void)state;
    amble_builder *b = with_root();
    amble_push(b);
    crooked_arm(b, "a", "b", "c");
    amble_pop(b);
    amble_scale(b, -1, 1, 1);
    crooked_arm(b, "d", "e", "f");
    amble_rig *rig = finished(b);
    const amble_joint *right = amble_rig_joint(rig, 4);
    assert_at(vec_from(right->low), -1, -20, -30);
    assert_at(vec_from(right->high), 10, 2, 3);

    amble_vec3 angles[7] = {
        [1] = {10, 20, 30}, [2] = {70, 0, 0}, [4] = {10, -20, -30}, [5] = {70, 0, 0}};
    amble_matrix posed[7];
    assert_true(amble_rig_pose(rig, NULL, angles, posed, 7, NULL));
    assert_true(
        is_near(frame_from(&posed[6]).origin, mirrored(frame_from(&posed[3]).origin), 1e-5f));
    amble_rig_destroy(rig);
}

static void a_pose_is_placement_then_attachment_then_rotation(void **state) {
    (void)state;
    amble_builder *b = with_root();
    amble_translate(b, 0, 2, 0);
    joint(b, "child", AMBLE_ROLE_NONE);
    amble_rig *rig = finished(b);
    amble_matrix placement = {{{3, 0, 0, 10}, {0, 3, 0, 0}, {0, 0, 3, 0}}}, posed[2];
    amble_vec3 angles[2] = {{90, 0, 0}, {90, 0, 0}};
    assert_true(amble_rig_pose(rig, &placement, angles, posed, 2, NULL));
    assert_at(frame_from(&posed[1]).origin, 10, 0, 6);
    assert_at(frame_from(&posed[1]).basis.y, 0, -3, 0);

    amble_error error;
    assert_false(amble_rig_pose(rig, NULL, NULL, posed, 1, &error));
    assert_false(amble_rig_pose(NULL, NULL, NULL, posed, 2, &error));
    angles[1].z = NAN;
    assert_false(amble_rig_pose(rig, NULL, angles, posed, 2, &error));
    assert_non_null(strstr(error.message, "\"child\""));
    assert_at(frame_from(&posed[1]).origin, 10, 0, 6);
    amble_rig_destroy(rig);
}

/* ---- Legs ---- */

static void leg(amble_builder *b, int number) {
    amble_push(b);
    amble_translate(b, (float)number, 0, 0);
    numbered_joint(b, "hip", number, AMBLE_ROLE_HIP);
    amble_translate(b, 0, -4, 3);
    numbered_joint(b, "knee", number, AMBLE_ROLE_KNEE);
    amble_translate(b, 0, -4, -3);
    numbered_joint(b, "ankle", number, AMBLE_ROLE_ANKLE);
    amble_add_part(b, AMBLE_SHAPE_SPHERE, 0.8f, 0.8f, 4);
    numbered_joint(b, "toe", number, AMBLE_ROLE_TOE);
    amble_add_part(b, AMBLE_SHAPE_WEDGE, 0.5f, 2, 3);
    amble_pop(b);
}

static void legs_and_soles_are_found_and_the_body_stands_on_the_floor(void **state) {
    (void)state;
    amble_builder *b = with_root();
    amble_add_part(b, AMBLE_SHAPE_BOX, 1, 1, 1);
    leg(b, 1);
    leg(b, -1);
    amble_rig *rig = finished(b);
    assert_true(amble_rig_height(rig) == 9.5f && amble_rig_leg_length(rig) == 11);
    assert_at(attachment(rig, "root").origin, 0, 9, 0);
    assert_int_equal(amble_rig_leg_count(rig), 2);
    assert_int_equal(amble_rig_joint(rig, 0)->leg, -1);
    assert_int_equal(amble_rig_joint(rig, 8)->leg, 1);

    const amble_leg *right = amble_rig_leg(rig, 1);
    const int chain[] = {5, 6, 7};
    assert_int_equal(right->joint_count, 3);
    assert_memory_equal(right->joints, chain, sizeof chain);
    assert_true(right->foot == 7 && right->toe == 8);
    assert_at(vec_from(right->sole_low), -1.25f, 0, -1.5f);
    assert_at(vec_from(right->sole_high), -0.75f, 0, 1.5f);
    assert_at(vec_from(right->foot_low), -1.4f, 0, -2);
    assert_at(vec_from(right->foot_high), -0.6f, 2, 2);
    amble_rig_destroy(rig);
}

/* A zigzag of bones 5 long, on a ball 2 across. Its joints are numbered from 10 x `segments`. */
static void zigzag_leg(amble_builder *b, int segments) {
    amble_push(b);
    for (int i = 0; i < segments; i++) {
        numbered_joint(b, "bend", 10 * segments + i, i ? AMBLE_ROLE_KNEE : AMBLE_ROLE_HIP);
        amble_translate(b, 0, -4, i % 2 ? -3 : 3);
    }
    numbered_joint(b, "ankle", segments, AMBLE_ROLE_ANKLE);
    amble_add_part(b, AMBLE_SHAPE_SPHERE, 2, 2, 2);
    amble_pop(b);
}

static void legs_have_one_to_four_segments_and_hang_from_any_joint(void **state) {
    (void)state;
    amble_builder *b = with_root();
    for (int segments = 1; segments <= 4; segments++) {
        amble_translate(b, 10, 4, 0);
        numbered_joint(b, "spine", segments, AMBLE_ROLE_SPINE);
        zigzag_leg(b, segments);
    }
    joint(b, "tail", AMBLE_ROLE_TAIL);
    amble_rig *rig = finished(b);
    assert_int_equal(amble_rig_leg_count(rig), 4);
    assert_float_equal(amble_rig_leg_length(rig), (6 + 11 + 16 + 21) / 4.0f, 1e-5f);
    assert_int_equal(amble_rig_joint(rig, amble_rig_find_joint(rig, "tail"))->leg, -1);

    for (int segments = 1, spine = 1; segments <= 4; spine += segments + 2, segments++) {
        const amble_leg *found = amble_rig_leg(rig, segments - 1);
        assert_int_equal(found->joint_count, segments + 1);
        for (int i = 0; i <= segments; i++)
            assert_int_equal(found->joints[i], spine + 1 + i);
        assert_int_equal(amble_rig_joint(rig, found->joints[0])->parent, spine);
        assert_true(found->foot == found->joints[segments] && found->toe == -1);
        assert_at(vec_from(found->sole_low), 10.0f * segments, 0, segments % 2 ? 3 : 0);
        assert_true(is_near(vec_from(found->sole_high), vec_from(found->sole_low), 0));
    }
    amble_rig_destroy(rig);
}

static void queries_out_of_range_find_nothing(void **state) {
    (void)state;
    amble_rig *rig = finished(with_root());
    assert_true(amble_rig_leg_length(rig) == 0);
    assert_true(!amble_rig_joint(rig, -1) && !amble_rig_joint(rig, 1) && !amble_rig_joint(NULL, 0));
    assert_true(!amble_rig_part(rig, 0) && !amble_rig_marker(rig, 0) && !amble_rig_leg(rig, 0));
    assert_int_equal(amble_rig_find_joint(rig, "tail"), -1);
    assert_int_equal(amble_rig_find_joint(rig, NULL), -1);
    amble_rig_destroy(rig);
    amble_rig_destroy(NULL);
}

/* ---- Mistakes ---- */

/* Makes some calls on a builder `b` that has a root, and expects them to be invalid. */
#define REFUSES(calls, words)                                                                      \
    do {                                                                                           \
        amble_builder *b = with_root();                                                            \
        calls;                                                                                     \
        expect_refusal(b, AMBLE_INVALID, words);                                                   \
    } while (0)

static void an_unbalanced_stack_names_the_call_at_fault(void **state) {
    (void)state;
    REFUSES((amble_pop(b), amble_push(b)),
            "rig \"toy\", call 2 (amble_pop) under joint \"root\": the stack is unbalanced");
    REFUSES((amble_push(b), joint(b, "arm", AMBLE_ROLE_NONE), amble_push(b), amble_pop(b)),
            "call 2 (amble_push) under joint \"root\": the stack is unbalanced");
}

static void bad_values_are_refused(void **state) {
    (void)state;
    REFUSES(amble_translate(b, 0, NAN, 0), "(amble_translate)");
    REFUSES(amble_translate(b, 1e30f, 0, 0), "1,000 km");
    REFUSES(amble_rotate(b, 10, 0, 0, 0), "axis (0, 0, 0)");
    REFUSES(amble_rotate(b, INFINITY, 1, 0, 0), "angle");
    REFUSES(amble_scale(b, 1, 0, 1), "scale (1, 0, 1)");
    REFUSES(amble_scale(b, 1, NAN, 1), "(amble_scale)");
    REFUSES((amble_scale(b, 1e4f, 1e4f, 1e4f), amble_scale(b, 1e4f, 1e4f, 1e4f)), "call 3");
    REFUSES(amble_paint(b, (amble_material){.color.g = 255}), "from 0 to 1");
    REFUSES(amble_add_part(b, AMBLE_SHAPE_BOX, 1, -1, 1), "size (1, -1, 1)");
    REFUSES(amble_add_part(b, AMBLE_SHAPE_COUNT, 1, 1, 1), "no shape 5");
    REFUSES(amble_add_hinge(b, "j", AMBLE_ROLE_NONE, ZERO, 0, 1), "axis");
    REFUSES(amble_add_hinge(b, "j", AMBLE_ROLE_NONE, X_AXIS, NAN, 1), "limits of \"j\"");
    REFUSES(amble_add_ball(b, "j", AMBLE_ROLE_NONE, X_AXIS, ZERO), "above its high one");
    REFUSES(joint(b, "j", (amble_role)(AMBLE_ROLE_TAIL + 1)), "unknown role");
    REFUSES(joint(b, NULL, AMBLE_ROLE_NONE), "null or empty");
    REFUSES(joint(b, "root", AMBLE_ROLE_NONE), "\"root\" is already taken");
    REFUSES((amble_add_marker(b, "m"), amble_add_marker(b, "m")), "\"m\" is already taken");
}

static void bad_trees_are_refused(void **state) {
    (void)state;
    REFUSES(joint(b, "stump", AMBLE_ROLE_HIP), "no ankle below hip \"stump\"");
    REFUSES((joint(b, "hip", AMBLE_ROLE_HIP), joint(b, "peg", AMBLE_ROLE_ANKLE)),
            "\"peg\" has no part");
    expect_refusal(amble_builder_create("toy", NULL), AMBLE_INVALID, "no joints");
    expect_refusal(amble_builder_create(NULL, NULL), AMBLE_INVALID, "name");

    amble_builder *b = amble_builder_create("toy", NULL);
    amble_add_part(b, AMBLE_SHAPE_BOX, 1, 1, 1);
    expect_refusal(b, AMBLE_INVALID, "no joint here");

    b = amble_builder_create("toy", NULL);
    amble_push(b);
    joint(b, "one", AMBLE_ROLE_NONE);
    amble_pop(b);
    joint(b, "two", AMBLE_ROLE_NONE);
    expect_refusal(b, AMBLE_INVALID, "\"two\" would be a second root");
}

static amble_builder *with_joints(int count) {
    amble_builder *b = with_root();
    for (int i = 1; i < count; i++)
        numbered_joint(b, "link", i, AMBLE_ROLE_NONE);
    return b;
}

static amble_builder *with_legs(int count) {
    amble_builder *b = with_root();
    for (int i = 0; i < count; i++)
        leg(b, i);
    return b;
}

static amble_builder *with_leg_joints(int count) {
    amble_builder *b = with_root();
    for (int i = 3; i < count; i++)
        numbered_joint(b, "swivel", i, AMBLE_ROLE_HIP);
    leg(b, 0);
    return b;
}

static void each_limit_can_be_reached_but_not_passed(void **state) {
    (void)state;
    amble_rig_destroy(finished(with_joints(AMBLE_MAX_JOINTS)));
    expect_refusal(with_joints(AMBLE_MAX_JOINTS + 1), AMBLE_LIMIT, "\"link1024\"");
    amble_rig_destroy(finished(with_legs(AMBLE_MAX_LEGS)));
    expect_refusal(with_legs(AMBLE_MAX_LEGS + 1), AMBLE_LIMIT, "\"hip8\"");
    amble_rig_destroy(finished(with_leg_joints(AMBLE_MAX_LEG_JOINTS)));
    expect_refusal(with_leg_joints(AMBLE_MAX_LEG_JOINTS + 1), AMBLE_LIMIT, "has 9 joints");
}

typedef struct {
    int until_failure, held;
} Ration;

static void *rationed_allocate(void *context, size_t bytes) {
    Ration *ration = context;
    if (ration->until_failure-- == 0)
        return NULL;
    ration->held++;
    return malloc(bytes);
}

static void rationed_release(void *context, void *memory) {
    ((Ration *)context)->held--;
    free(memory);
}

static void any_allocation_may_fail_and_nothing_leaks(void **state) {
    (void)state;
    for (int failing = 0;; failing++) {
        Ration ration = {.until_failure = failing};
        amble_allocator allocator = {rationed_allocate, rationed_release, &ration};
        amble_error error;
        amble_rig *rig = amble_rig_builtin("mech", &allocator, &error);
        bool refused = ration.until_failure < 0;
        assert_true(refused ? !rig && error.status == AMBLE_OUT_OF_MEMORY : rig && failing > 0);
        amble_rig_destroy(rig);
        assert_int_equal(ration.held, 0);
        if (!refused)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pop_restores_the_transform_the_joint_and_the_paint),
        cmocka_unit_test(a_scale_reaches_everything_below_but_a_parts_size_does_not),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(shear_goes_into_parts_and_leaves_joints_rigid),
        cmocka_unit_test(mirrored_arms_at_their_limits_are_mirror_images),
        cmocka_unit_test(a_pose_is_placement_then_attachment_then_rotation),
        cmocka_unit_test(legs_and_soles_are_found_and_the_body_stands_on_the_floor),
        cmocka_unit_test(legs_have_one_to_four_segments_and_hang_from_any_joint),
        cmocka_unit_test(queries_out_of_range_find_nothing),
        cmocka_unit_test(an_unbalanced_stack_names_the_call_at_fault),
        cmocka_unit_test(bad_values_are_refused),
        cmocka_unit_test(bad_trees_are_refused),
        cmocka_unit_test(each_limit_can_be_reached_but_not_passed),
        cmocka_unit_test(any_allocation_may_fail_and_nothing_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
