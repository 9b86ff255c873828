/* Names, maths, shapes, styles, rigs and skeletons. */
#include "program.h"

static void names(void **state) {
    (void)state;
    assert_true(strlen(amble_version()) >= strlen("0.1.0"));
    assert_string_equal(amble_status_name(AMBLE_STALE), "stale");
    NAMES(amble_builtin_name(i), "mech", "human", "robot", "quadruped", "hexapod");
    NAMES(amble_style_name(i), "natural", "relaxed", "march", "sneak", "heavy", "limp");
    NAMES(amble_shape_name(i), "box", "wedge", "cylinder", "capsule", "sphere");
    NAMES(amble_gait_name(i), "auto", "walk", "run", "trot", "gallop", "wave", "ripple", "tripod",
          "crawl");
    NAMES(amble_role_name(i), "none", "pelvis", "spine", "neck", "head", "shoulder", "elbow",
          "wrist", "hip", "knee", "ankle", "toe", "mount", "tail");
}

static void maths_and_shapes(void **state) {
    (void)state;
    amble_transform half_turn = {{1, 2, 3}, {0, 1, 0, 0}, {2, 2, 2}};
    amble_matrix there = amble_matrix_from_transform(&half_turn);
    amble_matrix back = amble_matrix_inverse(&there), both = amble_matrix_multiply(&back, &there);
    IS3(amble_matrix_apply(&there, (amble_vec3){1, 1, 1}), -1, 4, 1);
    IS3(amble_transform_from_matrix(&there).scale, 2, 2, 2);
    IS(both.m[2][2], amble_matrix_identity().m[2][2]);

    amble_mesh_size size = amble_shape_size(AMBLE_SHAPE_BOX);
    amble_vertex *vertices = test_calloc(size.vertices, sizeof *vertices);
    uint32_t *indices = test_calloc(size.indices, sizeof *indices);
    OK(amble_shape_mesh(AMBLE_SHAPE_BOX, vertices, indices, size, &error));
    amble_vec3 corner = vertices[indices[size.indices - 1]].position;
    NEAR(fmaxf(fabsf(corner.x), fmaxf(fabsf(corner.y), fabsf(corner.z))), 0.5, 0.1);
    test_free(vertices);
    test_free(indices);
}

static void *counted_allocate(void *count, size_t bytes) {
    ++*(int *)count;
    return test_malloc(bytes);
}

static void counted_release(void *count, void *memory) {
    --*(int *)count;
    test_free(memory);
}

static void building(void **state) {
    (void)state;
    int blocks = 0;
    amble_style style = amble_style_defaults();
    OK(amble_style_preset("heavy", &style, &error));
    style.lean = 4;
    OK(amble_style_check(&style, &error));
    amble_builder *builder = amble_builder_create(
        "crane", &(amble_allocator){counted_allocate, counted_release, &blocks});
    amble_builder_set_style(builder, &style);
    amble_add_ball(builder, "base", AMBLE_ROLE_PELVIS, (amble_vec3){-9, -9, -9},
                   (amble_vec3){9, 9, 9});
    amble_push(builder);
    amble_translate(builder, 0, 1, 0);
    amble_rotate(builder, 90, 0, 1, 0);
    amble_add_hinge(builder, "boom", AMBLE_ROLE_MOUNT, (amble_vec3){0, 1, 0}, -100, 100);
    amble_add_marker(builder, "hook");
    amble_scale(builder, 2, 2, 2);
    amble_paint(builder, (amble_material){{1, 0.5f, 0}, 0, 0.5f, 0});
    amble_add_part(builder, AMBLE_SHAPE_BOX, 1, 1, 1);
    amble_pop(builder);
    amble_rig *rig = amble_builder_finish(builder, &error);
    OK(rig);

    assert_string_equal(amble_rig_name(rig), "crane");
    IS(amble_rig_height(rig), 2);
    IS(style_of(rig).lean, 4);
    IS(amble_rig_joint_count(rig), 2);
    IS(amble_rig_joint(rig, amble_rig_find_joint(rig, "boom"))->high.x, 100);
    RGB(amble_rig_part(rig, amble_rig_part_count(rig) - 1)->material.color, 1, 0.5, 0);
    assert_string_equal(amble_rig_marker(rig, amble_rig_marker_count(rig) - 1)->name, "hook");
    IS(amble_rig_mass(rig), 0);
    IS3(amble_rig_center_of_mass(rig, NULL), 0, 1, 0);
    amble_matrix posed[2];
    OK(amble_rig_pose(rig, NULL, (amble_vec3[]){{0, 0, 0}, {90, 0, 0}}, posed, 2, &error));
    IS3(amble_matrix_apply(&posed[1], (amble_vec3){0, 0, 1}), 0, 1, -1);
    assert_true(blocks > 0);
    amble_rig_destroy(rig);
    IS(blocks, 0);
}

static void a_built_in(void **state) {
    const amble_rig *rig = ((Stage *)*state)->rig;
    IS(amble_rig_leg_count(rig), 2);
    NEAR(amble_rig_leg_length(rig), 0.9, 0.2);
    NEAR(amble_rig_leg(rig, 1)->sole_low.y, 0, 0.02);
    NEAR(amble_rig_pace(rig, 0), 1.3, 0.5);
    NEAR(amble_rig_cycle(rig, 0, 0), 1.1, 0.4);
    assert_true(amble_rig_command_limits(rig, 0).speed > 2);
    assert_true(amble_rig_has_gait(rig, AMBLE_GAIT_RUN));
    IS(amble_rig_joint(rig, amble_rig_head(rig))->role, AMBLE_ROLE_HEAD);
}

static void a_skeleton(void **state) {
    enum {
        BONES = 8
    };
    const int parents[BONES] = {-1, 0, 0, 2, 3, 0, 5, 6};
    const amble_vec3 offsets[BONES] = {{0, 100, 0},  {0, 60, 0},   {10, -5, 0}, {0, -45, 3},
                                       {0, -45, -3}, {-10, -5, 0}, {0, -45, 3}, {0, -45, -3}};
    amble_transform bones[BONES], placement;
    for (int i = 0; i < BONES; i++)
        bones[i] = (amble_transform){offsets[i], {0, 0, 0, 1}, {1, 1, 1}};
    const amble_leg_hint legs[] = {{.hip = 2, .ankle = 4, .toe = -1, .foot = -1},
                                   {.hip = 5, .ankle = 7, .toe = -1, .foot = -1}};
    const amble_bone_hint top = {.bone = 1, .has_role = true, .role = AMBLE_ROLE_HEAD};
    amble_skeleton_def def = amble_skeleton_defaults();
    def.bone_count = BONES;
    def.parents = parents;
    def.transforms = bones;
    def.unit = 0.01f;
    def.up.y = def.forward.z = 1;
    def.legs = legs;
    def.leg_count = 2;
    def.bone_hints = &top;
    def.bone_hint_count = 1;
    amble_rig *rig = amble_rig_from_skeleton(&def, &error);
    OK(rig);
    IS3(amble_rig_skeleton(rig)->forward, 0, 0, 1);
    IS(amble_rig_bone_count(rig), BONES);
    IS(amble_rig_joint(rig, amble_rig_bone(rig, 1)->joint)->role, AMBLE_ROLE_HEAD);
    IS(amble_rig_leg_hint(rig, 0)->ankle + amble_rig_leg_hint(rig, 1)->ankle, 4 + 7);
    assert_true(strlen(amble_rig_finding(rig, 0)->text) > 0);

    amble_world_def plane = amble_world_defaults();
    Stage stage = {.rig = rig, .world = amble_world_create(&plane, &error)};
    amble_walker_def walker = amble_walker_defaults(rig);
    walker.command.speed = 1;
    OK(stage.walker = amble_walker_add(stage.world, &walker, &error));
    double walked = state_after(&stage, 3).position.z;
    OK(amble_walker_get_bones(stage.world, stage.walker, &placement, bones, BONES, &error));
    NEAR(walked, 2.5, 1);
    NEAR(placement.translation.z, walked, 0.3);
    *state = &stage;
    clear_stage(state);
}

int use_bodies(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names),
        cmocka_unit_test(maths_and_shapes),
        cmocka_unit_test(building),
        cmocka_unit_test_setup_teardown(a_built_in, set_stage, clear_stage),
        cmocka_unit_test(a_skeleton),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
