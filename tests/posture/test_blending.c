/* The caller's own animation over the walk, the walk's fade, and markers. */
#include "posture/stage.h"

enum {
    MOST_JOINTS = 64
};

typedef struct {
    amble_vec3 angles[MOST_JOINTS];
    amble_matrix in_body[MOST_JOINTS], on_parent[MOST_JOINTS];
    float weights[MOST_JOINTS];
} Animation;

/* Shows its angles, with the root moved down by `drop`. */
static void animate(Stage stage, Animation *animation, float drop) {
    amble_matrix placement = amble_matrix_identity();
    placement.m[1][3] = -drop;
    assert_true(stage.joint_count <= MOST_JOINTS);
    assert_true(amble_rig_pose(stage.rig, &placement, animation->angles, animation->in_body,
                               stage.joint_count, NULL));
    for (int i = 0; i < stage.joint_count; i++) {
        int parent = amble_rig_joint(stage.rig, i)->parent;
        amble_matrix back = parent < 0 ? amble_matrix_identity()
                                       : amble_matrix_inverse(&animation->in_body[parent]);
        animation->on_parent[i] = amble_matrix_multiply(&back, &animation->in_body[i]);
    }
    assert_true(amble_walker_blend(stage.world, stage.walker, animation->on_parent,
                                   animation->weights, stage.joint_count, NULL));
}

static void fade(Stage stage, float walk, float seconds) {
    assert_true(amble_walker_fade(stage.world, stage.walker, walk, seconds, NULL));
}

static void a_weight_is_the_share_of_the_turn(void **state) {
    (void)state;
    Stage mixed = stage_of("human", 1), plain = stage_of("human", 1);
    int elbow = joint_named(mixed, "elbow.L");
    Animation animation = {0};
    animation.angles[elbow].x = -140;
    for (int quarters = 0; quarters <= 4; quarters++) {
        animation.weights[elbow] = (float)quarters / 4;
        animate(mixed, &animation, 0);
        wait_for(mixed, 0.4);
        wait_for(plain, 0.4);
        float expected = mix(angles_of(plain, elbow).x, -140, animation.weights[elbow]);
        assert_true(absolute(angles_of(mixed, elbow).x - expected) < 0.01f);
        assert_same_feet(mixed, plain, 0);
    }
    pose(mixed, elbow, (Vec){-20, 0, 0}, 0);
    assert_at(angles_of(mixed, elbow), -20, 0, 0);
    release(mixed, -1, 0);
    assert_true(amble_walker_blend(mixed.world, mixed.walker, NULL, NULL, 0, NULL));
    assert_same_pose(mixed, plain, 0);
    strike(mixed);
    strike(plain);
}

static void a_wide_turn_is_halved_about_any_axis(void **state) {
    (void)state;
    Stage stage = stage_of("mech", 0);
    int launcher = joint_named(stage, "launcher"), torso = joint_named(stage, "torso");
    const Vec axes[] = {{1, 0.2f, -0.3f}, {0.2f, -1, 0.1f}, {-0.3f, 0.1f, 1}};
    for (int i = 0; i < 3; i++) {
        Animation animation = {0};
        animation.weights[launcher] = 0.5f;
        animate(stage, &animation, 0);
        Frame rest = frame_from(&animation.on_parent[launcher]), turned = rest;
        turned.basis = combined(rest.basis, basis_about(normalized(axes[i]), turn_of(3)));
        turned.basis.y = scaled(turned.basis.y, 7); /* which is left out */
        animation.on_parent[launcher] = matrix_from(turned);
        assert_true(amble_walker_blend(stage.world, stage.walker, animation.on_parent,
                                       animation.weights, stage.joint_count, NULL));
        Basis half = combined(rest.basis, basis_about(normalized(axes[i]), turn_of(1.5f)));
        assert_true(is_same_basis(frame_of(stage, launcher).basis,
                                  combined(frame_of(stage, torso).basis, half), 1e-4f));
    }
    strike(stage);
}

static void dance(const char *body) {
    Stage dancer = stage_of(body, 1), plain = stage_of(body, 1);
    Animation animation = {0};
    for (int tick = 0; tick < 4 * AMBLE_TICK_RATE; tick++) {
        float wave = sinf(0.1f * (float)tick);
        for (int i = 0; i < dancer.joint_count; i++) {
            animation.angles[i] = (amble_vec3){6 * wave, -8 * wave, 5 * wave};
            animation.weights[i] = 1;
        }
        wait_for(dancer, TICK);
        wait_for(plain, TICK);
        animate(dancer, &animation, 0.1f * amble_rig_leg_length(dancer.rig) * (1 + wave));
        assert_same_feet(dancer, plain, 1e-4f);
        assert_whole_bones(dancer, 1e-3f);
        assert_true(is_near(angles_of(dancer, 0), vec_from(animation.angles[0]), 0.01f));
    }
    strike(dancer);
    strike(plain);
}

static void animating_every_joint_leaves_the_feet_to_the_walk(void **state) {
    (void)state;
    for (int i = 0; amble_builtin_name(i); i++)
        dance(amble_builtin_name(i));
}

static void assert_shows(Stage stage, const Animation *animation) {
    amble_walker_state state = {.size = sizeof state};
    assert_true(amble_walker_get_state(stage.world, stage.walker, &state, NULL));
    Basis size = {{state.scale, 0, 0}, {0, state.scale, 0}, {0, 0, state.scale}};
    Frame body = {turned_y(size, turn_of(state.heading * RADIANS_PER_DEGREE)),
                  {(float)state.position.x, (float)state.position.y, (float)state.position.z}};
    int legs = amble_rig_leg_count(stage.rig);
    for (int leg = 0; leg < legs; leg++) {
        const amble_joint *foot = amble_rig_joint(stage.rig, amble_rig_leg(stage.rig, leg)->foot);
        Vec home = {foot->rest.m[0][3], 0, foot->rest.m[2][3]};
        body.origin = placed(body, scaled(home, -1 / (float)legs));
    }
    for (int i = 0; i < stage.joint_count; i++) {
        Frame joint = frame_from(&animation->in_body[i]);
        assert_true(is_near(frame_of(stage, i).origin, placed(body, joint.origin), 1e-3f));
        assert_true(
            is_same_basis(frame_of(stage, i).basis, combined(body.basis, joint.basis), 1e-3f));
    }
}

static void fade_out_and_in(const char *body) {
    Stage faded = stage_with(amble_rig_builtin(body, NULL, NULL), NULL, 2.5f, 0);
    Stage plain = stage_with(amble_rig_builtin(body, NULL, NULL), NULL, 2.5f, 0);
    Animation animation = {0};
    for (int i = 0; i < faded.joint_count; i++)
        animation.angles[i].x = amble_rig_joint(faded.rig, i)->role == AMBLE_ROLE_KNEE ? 30 : 0;
    amble_command circle = {.speed = 1, .turn = 30};
    amble_walker_command(faded.world, faded.walker, circle, NULL);
    amble_walker_command(plain.world, plain.walker, circle, NULL);
    animate(faded, &animation, 0);
    for (int tick = 0; tick < 240; tick++) {
        Frame before[MOST_JOINTS];
        for (int i = 0; i < faded.joint_count; i++)
            before[i] = frame_of(faded, i);
        fade(faded, tick >= 60 && tick < 150 ? 0 : 1, 1); /* as a game asks on every frame */
        for (int i = 0; i < faded.joint_count; i++)
            assert_true(is_near(frame_of(faded, i).origin, before[i].origin, 1e-3f));
        wait_for(faded, TICK);
        wait_for(plain, TICK);
        assert_whole_bones(faded, 2e-3f);
        if (tick >= 120 && tick < 150)
            assert_shows(faded, &animation);
    }
    assert_same_pose(faded, plain, 0);
    strike(faded);
    strike(plain);
}

static void the_walk_fades_out_to_the_pose_and_in_again(void **state) {
    (void)state;
    for (int i = 0; amble_builtin_name(i); i++)
        fade_out_and_in(amble_builtin_name(i));
}

static void a_standing_body_is_where_its_rest_pose_is(void **state) {
    (void)state;
    for (int i = 0; amble_builtin_name(i); i++) {
        Stage stage = stage_of(amble_builtin_name(i), 0);
        Vec standing = frame_of(stage, 0).origin;
        fade(stage, 0, 0);
        assert_true(
            is_near(frame_of(stage, 0).origin, standing, 0.03f * amble_rig_leg_length(stage.rig)));
        strike(stage);
    }
}

static void a_fade_to_a_squat_keeps_the_feet_on_the_ground(void **state) {
    (void)state;
    Stage stage = stage_of("human", 0);
    int foot = amble_rig_leg(stage.rig, 0)->foot;
    Animation squat = {0};
    for (int leg = 0; leg < 2; leg++) {
        const int *joints = amble_rig_leg(stage.rig, leg)->joints;
        squat.angles[joints[0]].x = -70;
        squat.angles[joints[1]].x = 100;
        squat.angles[joints[2]].x = -30;
    }
    animate(stage, &squat, 0);
    float height = frame_of(stage, foot).origin.y;
    animate(stage, &squat, squat.in_body[foot].m[1][3] - height);
    fade(stage, 0, 1);
    for (int tick = 0; tick <= AMBLE_TICK_RATE; tick++) {
        wait_for(stage, TICK);
        assert_true(absolute(frame_of(stage, foot).origin.y - height) < 1e-4f);
        assert_whole_bones(stage, 1e-3f);
    }
    assert_shows(stage, &squat);
    strike(stage);
}

static void any_frame_rate_gives_the_same_fade(void **state) {
    (void)state;
    Stage stages[] = {stage_of("robot", 1), stage_of("robot", 1)};
    for (int i = 0; i < 2; i++) {
        int frames = i ? 128 : 1;
        for (int frame = 0; frame < frames; frame++) {
            fade(stages[i], 0.2f, 1);
            wait_for(stages[i], 0.5 / frames);
        }
    }
    assert_same_pose(stages[0], stages[1], 0);
    strike(stages[0]);
    strike(stages[1]);
}

static void a_marker_rides_on_its_joint_at_the_walkers_size(void **state) {
    (void)state;
    Stage stage = stage_with(amble_rig_builtin("mech", NULL, NULL), NULL, 9, 1);
    wait_for(stage, 2);
    const amble_marker *marker = amble_rig_marker(stage.rig, 1);
    amble_matrix matrix;
    assert_true(amble_walker_get_marker(stage.world, stage.walker, marker->name, &matrix, NULL));
    Vec expected = placed(frame_of(stage, marker->joint), frame_from(&marker->matrix).origin);
    assert_true(is_near(frame_from(&matrix).origin, expected, 1e-4f));
    amble_error error;
    assert_false(amble_walker_get_marker(stage.world, stage.walker, "nose", &matrix, &error));
    assert_non_null(strstr(error.message, "no marker \"nose\""));
    assert_false(amble_walker_get_marker(stage.world, stage.walker, NULL, &matrix, NULL));
    assert_false(amble_walker_get_marker(stage.world, stage.walker, marker->name, NULL, NULL));
    assert_false(amble_walker_get_marker(stage.world, 0, marker->name, &matrix, NULL));
    strike(stage);
}

static void a_bad_animation_is_refused_and_changes_nothing(void **state) {
    (void)state;
    Stage stage = stage_of("robot", 0), plain = stage_of("robot", 0);
    amble_world *world = stage.world;
    int count = stage.joint_count, head = joint_named(stage, "head");
    Animation good = {0};
    animate(stage, &good, 0);
    good.weights[0] = 1;
    amble_error error;
    const float bad_entries[] = {NAN, INFINITY, 0, -1};
    for (int i = 0; i < 4; i++) {
        Animation bad = good;
        bad.on_parent[head].m[0][0] = bad_entries[i];
        assert_false(
            amble_walker_blend(world, stage.walker, bad.on_parent, bad.weights, count, &error));
        assert_non_null(strstr(error.message, "\"head\""));
    }
    assert_false(amble_walker_blend(world, stage.walker, good.on_parent, good.weights, 3, NULL));
    good.weights[head] = 1.5f;
    assert_false(
        amble_walker_blend(world, stage.walker, good.on_parent, good.weights, count, NULL));
    assert_false(amble_walker_blend(NULL, stage.walker, NULL, NULL, 0, NULL));
    assert_false(amble_walker_fade(world, stage.walker, NAN, 1, NULL));
    assert_false(amble_walker_fade(world, stage.walker, 0, -1, NULL));
    wait_for(stage, 1);
    wait_for(plain, 1);
    assert_same_pose(stage, plain, 0);
    strike(stage);
    strike(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weight_is_the_share_of_the_turn),
        cmocka_unit_test(a_wide_turn_is_halved_about_any_axis),
        cmocka_unit_test(animating_every_joint_leaves_the_feet_to_the_walk),
        cmocka_unit_test(the_walk_fades_out_to_the_pose_and_in_again),
        cmocka_unit_test(a_standing_body_is_where_its_rest_pose_is),
        cmocka_unit_test(a_fade_to_a_squat_keeps_the_feet_on_the_ground),
        cmocka_unit_test(any_frame_rate_gives_the_same_fade),
        cmocka_unit_test(a_marker_rides_on_its_joint_at_the_walkers_size),
        cmocka_unit_test(a_bad_animation_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
