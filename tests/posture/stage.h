/* One walker in a world of its own. */
#ifndef AMBLE_TESTS_POSTURE_STAGE_H
#define AMBLE_TESTS_POSTURE_STAGE_H

#include "rig/support.h"

#define TICK (1.0 / AMBLE_TICK_RATE)

typedef struct {
    amble_rig *rig;
    amble_world *world;
    amble_walker walker;
    int joint_count;
} Stage;

/* `pace` is a share of the body's natural speed, and `height` is 0 for its own. */
static inline Stage stage_with(amble_rig *rig, const amble_ground *ground, float height,
                               float pace) {
    amble_world_def world_def = amble_world_defaults();
    world_def.ground = ground;
    amble_world *world = amble_world_create(&world_def, NULL);
    amble_walker_def def = amble_walker_defaults(rig);
    def.height = height;
    def.command.speed = pace * amble_rig_pace(rig, height);
    Stage stage = {rig, world, amble_walker_add(world, &def, NULL), amble_rig_joint_count(rig)};
    assert_true(stage.walker);
    return stage;
}

static inline Stage stage_of(const char *body, float pace) {
    return stage_with(amble_rig_builtin(body, NULL, NULL), NULL, 0, pace);
}

/* Legs 0.9 long to the ankle, in pairs from front to back, left first. */
static inline void add_legs(amble_builder *b, int count, amble_shape foot, amble_vec3 size) {
    const amble_vec3 low = {-80, -45, -45}, high = {80, 45, 45};
    for (int i = 0; i < count; i++) {
        char digit = (char)('0' + i);
        int row = i / 2, last_row = (count - 1) / 2;
        amble_push(b);
        amble_translate(b, i % 2 ? -0.25f : 0.25f, 0, 0.35f * (float)(last_row - 2 * row));
        amble_add_ball(b, (char[]){'h', digit, 0}, AMBLE_ROLE_HIP, low, high);
        amble_translate(b, 0, -0.45f, 0.02f);
        amble_add_hinge(b, (char[]){'k', digit, 0}, AMBLE_ROLE_KNEE, (amble_vec3){1, 0, 0}, 0, 140);
        amble_translate(b, 0, -0.45f, -0.02f);
        amble_add_ball(b, (char[]){'a', digit, 0}, AMBLE_ROLE_ANKLE, low, high);
        amble_add_part(b, foot, size.x, size.y, size.z);
        amble_pop(b);
    }
}

/* A root on such legs, and nothing else. */
static inline amble_rig *rig_of_legs(int count, amble_shape foot, amble_vec3 size) {
    amble_builder *b = amble_builder_create("legs", NULL);
    amble_translate(b, 0, 1, 0);
    amble_add_ball(b, "base", AMBLE_ROLE_PELVIS, (amble_vec3){-40, -40, -40},
                   (amble_vec3){40, 40, 40});
    add_legs(b, count, foot, size);
    return amble_builder_finish(b, NULL);
}

static inline void strike(Stage stage) {
    amble_world_destroy(stage.world);
    amble_rig_destroy(stage.rig);
}

static inline void wait_for(Stage stage, double seconds) {
    assert_true(amble_world_step(stage.world, seconds, NULL));
}

static inline int joint_named(Stage stage, const char *name) {
    int joint = amble_rig_find_joint(stage.rig, name);
    assert_true(joint >= 0);
    return joint;
}

static inline const amble_matrix *matrices_of(Stage stage) {
    return amble_walker_matrices(stage.world, stage.walker);
}

static inline Frame frame_of(Stage stage, int joint) {
    return frame_from(&matrices_of(stage)[joint]);
}

static inline Vec angles_of(Stage stage, int joint) {
    amble_vec3 angles;
    assert_true(amble_walker_get_angles(stage.world, stage.walker, joint, &angles, NULL));
    return vec_from(angles);
}

static inline void pose(Stage stage, int joint, Vec angles, float seconds) {
    assert_true(
        amble_walker_pose(stage.world, stage.walker, joint, vec3_from(angles), seconds, NULL));
}

static inline void aim(Stage stage, int joint, Vec target, float seconds) {
    amble_point point = {target.x, target.y, target.z};
    assert_true(amble_walker_aim(stage.world, stage.walker, joint, point, seconds, NULL));
}

static inline void release(Stage stage, int joint, float seconds) {
    assert_true(amble_walker_release(stage.world, stage.walker, joint, seconds, NULL));
}

static inline void assert_same_pose(Stage a, Stage b, float tolerance) {
    for (int i = 0; i < a.joint_count; i++) {
        assert_true(is_near(frame_of(a, i).origin, frame_of(b, i).origin, tolerance));
        assert_true(is_same_basis(frame_of(a, i).basis, frame_of(b, i).basis, tolerance));
    }
}

static inline void assert_same_feet(Stage a, Stage b, float tolerance) {
    for (int leg = 0; leg < amble_rig_leg_count(a.rig); leg++) {
        int foot = amble_rig_leg(a.rig, leg)->foot;
        assert_true(is_near(frame_of(a, foot).origin, frame_of(b, foot).origin, tolerance));
        assert_true(is_same_basis(frame_of(a, foot).basis, frame_of(b, foot).basis, tolerance));
    }
}

/* No bone is longer or shorter than it was built, by more than this share of a leg. */
static inline void assert_whole_bones(Stage stage, float tolerance) {
    for (int i = 1; i < stage.joint_count; i++) {
        const amble_joint *joint = amble_rig_joint(stage.rig, i);
        Vec end = placed(frame_of(stage, joint->parent), frame_from(&joint->attachment).origin);
        assert_true(
            is_near(frame_of(stage, i).origin, end, tolerance * amble_rig_leg_length(stage.rig)));
    }
}

#endif
