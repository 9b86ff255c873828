/* What the gait and the lab rely on in the built-in bodies. */
#include "rig/support.h"

enum {
    MECH,
    HUMAN,
    ROBOT,
    QUADRUPED,
    HEXAPOD,
    BODIES
};

#define MOST_JOINTS 25

#define TOUCHING 1e-5f

typedef struct {
    const amble_rig *rig;
    amble_matrix joints[MOST_JOINTS];
} Pose;

static int build_bodies(void **state) {
    static amble_rig *rigs[BODIES];
    *state = rigs;
    for (int i = 0; i < BODIES; i++) {
        rigs[i] = amble_rig_builtin(amble_builtin_name(i), NULL, NULL);
        assert_in_range(amble_rig_joint_count(rigs[i]), 1, MOST_JOINTS);
    }
    assert_null(amble_builtin_name(BODIES));

    return 0;
}

static const amble_rig *body(void **state, int index) {
    return ((amble_rig **)*state)[index];
}

static int destroy_bodies(void **state) {
    for (int i = 0; i < BODIES; i++)
        amble_rig_destroy(((amble_rig **)*state)[i]);
    return 0;
}

static Pose posed(const amble_rig *rig, const amble_vec3 *angles) {
    Pose pose = {.rig = rig};
    assert_true(amble_rig_pose(rig, NULL, angles, pose.joints, amble_rig_joint_count(rig), NULL));
    return pose;
}

static Vec rest_position(const amble_rig *rig, int joint) {
    return frame_from(&amble_rig_joint(rig, joint)->rest).origin;
}

/* Where a point of body space goes when it rides on a joint. */
static Vec carried(const Pose *pose, int joint, Vec point) {
    return placed(frame_from(&pose->joints[joint]),
                  subtract(point, rest_position(pose->rig, joint)));
}

/* The least that a joint's own parts reach along a direction. */
static float least_along(const Pose *pose, int joint, Vec direction) {
    float least = INFINITY;
    for (int i = 0; i < amble_rig_part_count(pose->rig); i++) {
        const amble_part *part = amble_rig_part(pose->rig, i);
        if (part->joint != joint)
            continue;
        amble_matrix matrix = amble_matrix_multiply(&pose->joints[joint], &part->matrix);
        ShapeMesh mesh = mesh_of(part->shape);
        for (int v = 0; v < mesh.size.vertices; v++)
            least =
                fminf(least, dot(direction,
                                 vec_from(amble_matrix_apply(&matrix, mesh.vertices[v].position))));
    }
    return least;
}

static const Vec UP = {0, 1, 0};

static Vec bone(const amble_rig *rig, const amble_leg *leg, int segment) {
    return subtract(rest_position(rig, leg->joints[segment + 1]),
                    rest_position(rig, leg->joints[segment]));
}

static void expect_planar(const amble_rig *rig, const amble_leg *leg) {
    Vec across = vec_from(amble_rig_joint(rig, leg->joints[1])->axis);
    assert_float_equal(across.y, 0, 0);
    for (int j = 0; j < leg->joint_count; j++) {
        const amble_joint *joint = amble_rig_joint(rig, leg->joints[j]);
        bool is_knee = j > 0 && j < leg->joint_count - 1;
        assert_int_equal(joint->kind, is_knee ? AMBLE_JOINT_HINGE : AMBLE_JOINT_BALL);
        assert_true(!is_knee || is_near(vec_from(joint->axis), across, 0));
        assert_true(j == 0 || fabsf(dot(bone(rig, leg, j - 1), across)) < TOUCHING);
    }
}

static void each_leg_bends_in_an_upright_plane_and_stands_on_the_floor(void **state) {
    for (int i = 0; i < BODIES; i++) {
        const amble_rig *rig = body(state, i);
        assert_int_equal(amble_rig_joint(rig, 0)->role, AMBLE_ROLE_PELVIS);
        for (int l = 0; l < amble_rig_leg_count(rig); l++) {
            const amble_leg *leg = amble_rig_leg(rig, l);
            expect_planar(rig, leg);
            assert_true(fabsf(leg->sole_low.y) < TOUCHING && fabsf(leg->sole_high.y) < TOUCHING);
            assert_true(leg->sole_high.z - leg->sole_low.z < 0.42f * amble_rig_leg_length(rig));
        }
    }
}

static void bipeds_have_two_segments_a_leg_and_feet_that_do_not_meet(void **state) {
    for (int i = MECH; i <= ROBOT; i++) {
        const amble_rig *rig = body(state, i);
        const amble_leg *left = amble_rig_leg(rig, 0);
        assert_int_equal(amble_rig_leg_count(rig), 2);
        assert_int_equal(left->joint_count, 3);
        assert_int_equal(amble_rig_joint(rig, left->joints[0])->parent, 0);
        assert_at(vec_from(amble_rig_joint(rig, left->joints[1])->axis), 1, 0, 0);
        assert_true(left->foot_low.x > 0);
    }
}

static void joints_are_upright_and_mirrored_and_rest_within_their_limits(void **state) {
    for (int i = 0; i < BODIES; i++) {
        const amble_rig *rig = body(state, i);
        for (int j = 0; j < amble_rig_joint_count(rig); j++) {
            const amble_joint *joint = amble_rig_joint(rig, j);
            assert_true(is_same_basis(frame_from(&joint->rest).basis, identity_basis(), 0));

            assert_true(joint->low.x <= 0 && joint->low.y <= 0 && joint->low.z <= 0);
            assert_true(joint->high.x >= 0 && joint->high.y >= 0 && joint->high.z >= 0);
            char twin[32] = {0}, *side = strstr(strncpy(twin, joint->name, sizeof twin - 1), ".L");
            if (side) {
                side[1] = 'R';
                assert_true(is_near(rest_position(rig, amble_rig_find_joint(rig, twin)),
                                    mirrored(rest_position(rig, j)), 0));
            }
        }
    }
}

/* Pitches the left foot, with its toe bent by `toe`, and gives how far it sinks below a pivot. */
static float sinking(const amble_rig *rig, float pitch, float toe, Vec pivot) {
    const amble_leg *leg = amble_rig_leg(rig, 0);
    amble_vec3 angles[MOST_JOINTS] = {0};
    angles[leg->foot].x = pitch;
    if (leg->toe >= 0)
        angles[leg->toe].x = toe;
    Pose pose = posed(rig, angles);
    float floor = carried(&pose, leg->foot, pivot).y - pivot.y;
    return floor - fminf(least_along(&pose, leg->foot, UP), least_along(&pose, leg->toe, UP));
}

static void flat_feet_roll_from_heel_to_toe_without_digging_in(void **state) {
    for (int i = MECH; i <= QUADRUPED; i++) {
        const amble_rig *rig = body(state, i);
        const amble_leg *leg = amble_rig_leg(rig, 0);
        Vec heel = vec_from(leg->sole_low);
        Vec ball = leg->toe >= 0 ? rest_position(rig, leg->toe) : vec_from(leg->sole_high);
        for (int degrees = 0; degrees <= 25; degrees += 5)
            assert_true(fabsf(sinking(rig, -degrees, 0, heel)) < TOUCHING);
        for (int degrees = 0; degrees <= 60; degrees += 5)
            assert_true(fabsf(sinking(rig, degrees, -degrees, ball)) < TOUCHING);
    }
}

/* How high the lowest segment stays when its knee turns and the foot keeps its place. */
static float shin_clearance(const amble_rig *rig, const amble_leg *leg, float degrees) {
    int shin = leg->joints[leg->joint_count - 2];
    amble_vec3 angles[MOST_JOINTS] = {0};
    angles[shin].x = degrees;
    Pose pose = posed(rig, angles);
    float ankle_rise =
        frame_from(&pose.joints[leg->foot]).origin.y - rest_position(rig, leg->foot).y;
    return least_along(&pose, shin, UP) - ankle_rise;
}

static void shins_clear_the_ground_when_they_lean(void **state) {
    for (int i = 0; i < BODIES; i++) {
        const amble_rig *rig = body(state, i);
        int lean = i <= ROBOT ? 45 : 60;
        float margin = (i <= ROBOT ? 0.03f : 0.02f) * amble_rig_leg_length(rig);
        for (int l = 0; l < amble_rig_leg_count(rig); l++)
            for (int degrees = -lean; degrees <= lean; degrees += 15)
                assert_true(shin_clearance(rig, amble_rig_leg(rig, l), degrees) > margin);
    }
}

static void the_mech_has_reverse_knees_and_a_marker_at_each_muzzle(void **state) {
    const amble_rig *mech = body(state, MECH);
    assert_true(fabsf(amble_rig_height(mech) - 4) < 0.1f);
    assert_true(rest_position(mech, amble_rig_find_joint(mech, "knee.L")).z < -0.5f);

    const char *const muzzles[] = {"muzzle.L", "muzzle.R", "muzzle.launcher"};
    Pose pose = posed(mech, NULL);
    assert_int_equal(amble_rig_marker_count(mech), 3);
    for (int i = 0; i < 3; i++) {
        const amble_marker *marker = amble_rig_marker(mech, i);
        amble_matrix muzzle = amble_matrix_multiply(&pose.joints[marker->joint], &marker->matrix);
        float tip = -least_along(&pose, marker->joint, (Vec){0, 0, -1});
        assert_string_equal(marker->name, muzzles[i]);
        assert_at(frame_from(&muzzle).basis.z, 0, 0, 1);
        assert_true(fabsf(frame_from(&muzzle).origin.z - tip) < 0.01f);
    }
}

static void the_launcher_clears_the_hull_at_any_pitch(void **state) {
    const amble_rig *mech = body(state, MECH);
    int launcher = amble_rig_find_joint(mech, "launcher");
    const amble_joint *joint = amble_rig_joint(mech, launcher);
    const float shoulder_deck = rest_position(mech, joint->parent).y + 0.88f;
    for (int degrees = (int)joint->low.x; degrees <= (int)joint->high.x; degrees += 5) {
        amble_vec3 angles[MOST_JOINTS] = {0};
        angles[launcher].x = degrees;
        Pose pose = posed(mech, angles);
        assert_true(least_along(&pose, launcher, UP) > shoulder_deck);
    }
}

static void the_human_is_life_size_with_twenty_joints(void **state) {
    assert_true(fabsf(amble_rig_height(body(state, HUMAN)) - 1.75f) < 1e-3f);
    assert_int_equal(amble_rig_joint_count(body(state, HUMAN)), 20);
}

static void the_robot_has_its_ten_pickable_joints(void **state) {
    const amble_rig *robot = body(state, ROBOT);
    int with_role[AMBLE_ROLE_TAIL + 1] = {0};
    for (int j = 0; j < amble_rig_joint_count(robot); j++)
        with_role[amble_rig_joint(robot, j)->role]++;
    const int expected[AMBLE_ROLE_TAIL + 1] = {
        [AMBLE_ROLE_PELVIS] = 1,   [AMBLE_ROLE_SPINE] = 1, [AMBLE_ROLE_HEAD] = 1,
        [AMBLE_ROLE_SHOULDER] = 2, [AMBLE_ROLE_ELBOW] = 2, [AMBLE_ROLE_HIP] = 2,
        [AMBLE_ROLE_KNEE] = 2,     [AMBLE_ROLE_ANKLE] = 2};
    assert_memory_equal(with_role, expected, sizeof expected);
}

static void the_quadruped_stands_bent_with_its_hind_paws_wider(void **state) {
    const amble_rig *dog = body(state, QUADRUPED);
    const amble_leg *hind = amble_rig_leg(dog, 0), *front = amble_rig_leg(dog, 2);
    assert_int_equal(amble_rig_leg_count(dog), 4);
    assert_int_equal(amble_rig_joint(dog, front->joints[0])->parent,
                     amble_rig_find_joint(dog, "chest"));
    assert_int_equal(amble_rig_joint(dog, amble_rig_find_joint(dog, "tail4"))->role,
                     AMBLE_ROLE_TAIL);
    assert_at(rest_position(dog, hind->joints[0]), 0.135f, 0.5f, 0);
    assert_at(rest_position(dog, front->joints[0]), 0.092f, 0.5f, 0.58f);
    for (int i = 0; i < 4; i++) {
        const amble_leg *leg = amble_rig_leg(dog, i);
        Vec outer = add(bone(dog, leg, 0), bone(dog, leg, 2)), middle = bone(dog, leg, 1);
        assert_int_equal(leg->joint_count, 4);
        assert_float_equal(length(add(outer, middle)) / (length(outer) + length(middle)), 0.8f,
                           0.01f);
    }
}

static void the_hexapod_stands_high_on_round_feet_set_well_apart(void **state) {
    const amble_rig *beetle = body(state, HEXAPOD);
    float leg_length = amble_rig_leg_length(beetle);
    Pose pose = posed(beetle, NULL);
    assert_int_equal(amble_rig_leg_count(beetle), 6);
    assert_true(least_along(&pose, 0, UP) > 0.36f * leg_length);
    for (int i = 0; i < 6; i++) {
        const amble_leg *leg = amble_rig_leg(beetle, i);
        Vec foot = rest_position(beetle, leg->foot), corner = {foot.y, foot.y, foot.y};
        assert_true(is_near(vec_from(leg->foot_low), subtract(foot, corner), TOUCHING));
        assert_true(is_near(vec_from(leg->foot_high), add(foot, corner), TOUCHING));
        assert_true(is_near(vec_from(leg->sole_low), vec_from(leg->sole_high), TOUCHING));
        for (int other = 0; other < i; other++)
            assert_true(
                length(subtract(foot, rest_position(beetle, amble_rig_leg(beetle, other)->foot))) >
                0.62f * leg_length);
    }
}

static void an_unknown_name_lists_the_known_ones(void **state) {
    (void)state;
    amble_error error;
    assert_null(amble_rig_builtin(NULL, NULL, NULL));
    assert_null(amble_rig_builtin("meck", NULL, &error));
    assert_string_equal(
        error.message,
        "unknown rig \"meck\": the built-in ones are mech, human, robot, quadruped, hexapod");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_leg_bends_in_an_upright_plane_and_stands_on_the_floor),
        cmocka_unit_test(bipeds_have_two_segments_a_leg_and_feet_that_do_not_meet),
        cmocka_unit_test(joints_are_upright_and_mirrored_and_rest_within_their_limits),
        cmocka_unit_test(flat_feet_roll_from_heel_to_toe_without_digging_in),
        cmocka_unit_test(shins_clear_the_ground_when_they_lean),
        cmocka_unit_test(the_mech_has_reverse_knees_and_a_marker_at_each_muzzle),
        cmocka_unit_test(the_launcher_clears_the_hull_at_any_pitch),
        cmocka_unit_test(the_human_is_life_size_with_twenty_joints),
        cmocka_unit_test(the_robot_has_its_ten_pickable_joints),
        cmocka_unit_test(the_quadruped_stands_bent_with_its_hind_paws_wider),
        cmocka_unit_test(the_hexapod_stands_high_on_round_feet_set_well_apart),
        cmocka_unit_test(an_unknown_name_lists_the_known_ones),
    };
    return cmocka_run_group_tests(tests, build_bodies, destroy_bodies);
}
