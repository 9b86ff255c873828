/* Misuse of the maths, shapes, styles, rigs, the builder and skeletons. */
#include "misuse/spoil.h"

#include <stdlib.h>

static bool is_identity(amble_matrix matrix) {
    bool is = true;
    for (int cell = 0; cell < 12; cell++)
        is = is && matrix.m[cell / 4][cell % 4] == (cell / 4 == cell % 4);
    return is;
}

static void maths_takes_a_null_as_the_identity(void **state) {
    (void)state;
    amble_transform moved = {{1, 2, 3}, {0, 0, 0, 1}, {1, 1, 1}};
    amble_matrix there = amble_matrix_from_transform(&moved);
    TRY(!is_identity(amble_matrix_from_transform(PTR(&moved))));
    TRY(!is_identity(amble_matrix_inverse(PTR(&there))));
    TRY(amble_matrix_multiply(PTR(&there), PTR(&there)).m[0][3] != 1);
    TRY(amble_matrix_apply(PTR(&there), (amble_vec3){5, 0, 0}).x != 5);
    TRY(amble_transform_from_matrix(PTR(&there)).translation.x != 0);
}

static void lists_of_names_end(void **state) {
    (void)state;
    TRY(amble_status_name(INDEX(AMBLE_SYSTEM, AMBLE_SYSTEM + 1)));
    TRY(amble_shape_name(INDEX(AMBLE_SHAPE_SPHERE, AMBLE_SHAPE_COUNT)));
    TRY(amble_role_name(INDEX(AMBLE_ROLE_TAIL, AMBLE_ROLE_TAIL + 1)));
    TRY(amble_gait_name(INDEX(AMBLE_GAIT_CRAWL, AMBLE_GAIT_CRAWL + 1)));
    TRY(amble_style_name(INDEX(0, 100)));
    TRY(amble_builtin_name(INDEX(0, 100)));
}

static void shapes(void **state) {
    (void)state;
    amble_mesh_size size = amble_shape_size(AMBLE_SHAPE_BOX);
    amble_vertex *vertices = calloc(size.vertices, sizeof *vertices);
    uint32_t *indices = calloc(size.indices, sizeof *indices);
    TRY(amble_shape_size(INDEX(AMBLE_SHAPE_BOX, AMBLE_SHAPE_COUNT)).vertices);
    TRY(amble_shape_mesh(INDEX(AMBLE_SHAPE_BOX, AMBLE_SHAPE_COUNT), PTR(vertices), PTR(indices),
                         (amble_mesh_size){WRONG(size.vertices, size.vertices - 1),
                                           WRONG(size.indices, size.indices - 1)},
                         WHY));
    free(vertices);
    free(indices);
}

static void styles(void **state) {
    (void)state;
    amble_style style;
    TRY(amble_style_preset(PTR(WRONG("natural", "?")), SIZED(style), WHY));
    EACH_MISUSE {
        style = (amble_style){0,      NUM(1), NUM(1), NUM(1), NUM(0), NUM(1),
                              NUM(1), NUM(0), NUM(1), NUM(0), NUM(0)};
        JUDGE(amble_style_check(SIZED(style), WHY));
    }
}

static void reading_a_rig(void **state) {
    (void)state;
    int joints = amble_rig_joint_count(rig), parts = amble_rig_part_count(rig);
    int markers = amble_rig_marker_count(rig), legs = amble_rig_leg_count(rig);
    TRY(amble_rig_name(PTR(rig)));
    TRY(amble_rig_height(PTR(rig)));
    amble_style style;
    TRY(amble_rig_get_style(PTR(rig), SIZED(style), WHY));
    TRY(amble_rig_leg_length(PTR(rig)));
    TRY(amble_rig_joint_count(PTR(rig)));
    TRY(amble_rig_part_count(PTR(rig)));
    TRY(amble_rig_marker_count(PTR(rig)));
    TRY(amble_rig_leg_count(PTR(rig)));
    TRY(amble_rig_bone_count(PTR(rig)));
    TRY(amble_rig_skeleton(PTR(rig)));
    TRY(amble_rig_joint(PTR(rig), INDEX(0, joints)));
    TRY(amble_rig_part(PTR(rig), INDEX(0, parts)));
    TRY(amble_rig_marker(PTR(rig), INDEX(0, markers)));
    TRY(amble_rig_leg(PTR(rig), INDEX(0, legs)));
    TRY(amble_rig_bone(PTR(rig), INDEX(0, joints)));
    TRY(amble_rig_find_joint(PTR(rig), PTR(WRONG(amble_rig_joint(rig, 1)->name, "?"))) != -1);
    TRY(amble_rig_head(PTR(rig)) != -1);
    TRY(amble_rig_center_of_mass(PTR(rig), NULL).y);
    TRY(amble_rig_has_gait(PTR(rig), INDEX(AMBLE_GAIT_WALK, AMBLE_GAIT_CRAWL + 1)));
    TRY(amble_rig_pace(PTR(rig), LENGTH(2)));
    TRY(amble_rig_command_limits(PTR(rig), LENGTH(2)).speed);
    TRY(amble_rig_cycle(PTR(rig), LENGTH(2), NUM(1)));
    assert_true(amble_rig_mass(NULL) == 0);
}

static void posing_a_rig(void **state) {
    (void)state;
    static amble_vec3 angles[AMBLE_MAX_JOINTS];
    static amble_matrix matrices[AMBLE_MAX_JOINTS];
    int joints = amble_rig_joint_count(rig);
    EACH_MISUSE {
        amble_matrix placement = amble_matrix_identity();
        placement.m[0][0] = NUM(1);
        placement.m[2][3] = NUM(0);
        angles[joints - 1] = VEC(0, 0, 0);
        JUDGE(amble_rig_pose(PTR(rig), &placement, angles, PTR(matrices), EXACTLY(joints), WHY));
    }
}

static void making_a_builtin(void **state) {
    (void)state;
    EACH_MISUSE {
        amble_allocator allocator = ALLOCATOR;
        JUDGE_MADE(amble_rig_destroy, amble_rig_builtin(PTR(WRONG("robot", "?")), &allocator, WHY));
    }
    amble_rig_destroy(NULL);
}

static void build(amble_builder *builder) {
    amble_style style = amble_style_defaults();
    style.sway = NUM(1);
    amble_builder_set_style(builder, SIZED(style));
    amble_translate(builder, NUM(0), NUM(1), NUM(0));
    amble_rotate(builder, NUM(10), NUM(0), WRONG(NUM(1), 0), NUM(0));
    amble_scale(builder, NUM(1), NUM(1), WRONG(NUM(1), 0));
    amble_paint(builder, (amble_material){{NUM(1), NUM(1), NUM(1)}, NUM(0), NUM(1), LENGTH(0)});
    amble_add_ball(builder, PTR("root"), INDEX(AMBLE_ROLE_PELVIS, AMBLE_ROLE_TAIL + 1),
                   VEC(-9, -9, -9), VEC(9, 9, 9));
    amble_push(builder);
    amble_add_hinge(builder, PTR(WRONG("lid", "root")), INDEX(AMBLE_ROLE_NONE, AMBLE_ROLE_TAIL + 1),
                    VEC(1, 0, 0), NUM(0), WRONG(NUM(9), -9));
    amble_add_part(builder, INDEX(AMBLE_SHAPE_BOX, AMBLE_SHAPE_COUNT), LENGTH(1), NUM(1), NUM(1));
    amble_add_marker(builder, PTR("tip"));
    amble_pop(PTR(builder));
}

static void the_builder_reports_at_the_finish(void **state) {
    (void)state;
    EACH_MISUSE {
        amble_allocator allocator = ALLOCATOR;
        amble_builder *builder = amble_builder_create(PTR("box"), &allocator);
        build(builder); /* a null one, when the allocator refuses */
        JUDGE_MADE(amble_rig_destroy, amble_builder_finish(builder, WHY));
    }
    amble_push(NULL);
    assert_null(amble_builder_finish(NULL, NULL));
}

enum {
    BONES = 7
};

/* Hips, and two legs of a thigh, a shin and a foot. */
typedef struct {
    int parents[BONES];
    amble_transform rest[BONES];
} Bones;

static amble_skeleton_def biped(Bones *bones) {
    const amble_vec3 offsets[BONES] = {{0, 1, 0},           {0.1f, 0, 0},  {0, -0.45f, 0.05f},
                                       {0, -0.45f, -0.05f}, {-0.1f, 0, 0}, {0, -0.45f, 0.05f},
                                       {0, -0.45f, -0.05f}};
    *bones = (Bones){.parents = {-1, 0, 1, 2, 0, 4, 5}};
    for (int i = 0; i < BONES; i++)
        bones->rest[i] = (amble_transform){offsets[i], {0, 0, 0, 1}, {1, 1, 1}};
    amble_skeleton_def def = amble_skeleton_defaults();
    def.name = "biped";
    def.bone_count = BONES;
    def.parents = bones->parents;
    def.transforms = bones->rest;
    return def;
}

static void a_skeleton_s_bones(void **state) {
    (void)state;
    EACH_MISUSE {
        Bones bones;
        amble_skeleton_def def = biped(&bones);
        bones.parents[3] = WRONG(INDEX_OR_NONE(2, BONES), 3);
        bones.rest[2] =
            (amble_transform){VEC(0, -0.45f, 0.05f), {NUM(0), 0, 0, NUM(1)}, VEC(1, 1, 1)};
        def.bone_count = BETWEEN(BONES, 1, AMBLE_MAX_BONES);
        def.parents = PTR(def.parents);
        def.transforms = PTR(def.transforms);
        def.unit = LENGTH(1);
        def.up = VEC(0, 1, 0);
        def.forward = WRONG(VEC(0, 0, 1), def.up);
        def.crouch = WRONG(NUM_OR_NAN(0.1f), -1);
        def.allocator = ALLOCATOR;
        JUDGE_MADE(amble_rig_destroy, amble_rig_from_skeleton(SIZED(def), WHY));
    }
}

static void a_skeleton_s_hints(void **state) {
    (void)state;
    EACH_MISUSE {
        Bones bones;
        amble_skeleton_def def = biped(&bones);
        amble_leg_hint legs[] = {{INDEX(1, BONES), INDEX_OR_NONE(3, BONES),
                                  INDEX_OR_NONE(-1, BONES), INDEX_OR_NONE(-1, BONES), VEC(0, 0, 1),
                                  VEC(0, 0, 0)},
                                 {.hip = 4, .ankle = 6, .toe = -1, .foot = -1}};
        amble_bone_hint hint = {INDEX(0, BONES),
                                true,
                                true,
                                INDEX(AMBLE_ROLE_PELVIS, AMBLE_ROLE_TAIL + 1),
                                {WRONG(-9, NAN), -9, WRONG(-9, 20)},
                                {9, WRONG(9, NAN), 9}};
        amble_style style = amble_style_defaults();
        style.lean = NUM(0);
        def.style = SIZED_OR_NULL(style);
        def.legs = PTR(legs);
        def.leg_count = BETWEEN(2, 0, AMBLE_MAX_LEGS);
        def.leg_hint_size = WRONG(def.leg_hint_size, 0);
        def.bone_hints = PTR(&hint);
        def.bone_hint_count = NOT_NEGATIVE(1);
        def.bone_hint_size = WRONG(def.bone_hint_size, 0);
        JUDGE_MADE(amble_rig_destroy, amble_rig_from_skeleton(&def, WHY));
    }
}

static void a_skeleton_s_surface(void **state) {
    (void)state;
    EACH_MISUSE {
        Bones bones;
        amble_skeleton_def def = biped(&bones);
        amble_vec3 vertices[] = {VEC(0.1f, 0, 0.1f), {-0.1f, 0, 0.1f}, {0, 1.2f, 0}};
        amble_influence influences[] = {{{WRONG(3, BONES)}, {NUM(1)}}, {{6}, {1}}, {{0}, {1}}};
        def.vertex_count = NOT_NEGATIVE(3);
        def.vertices = PTR(vertices);
        def.influences = PTR(influences);
        JUDGE_MADE(amble_rig_destroy, amble_rig_from_skeleton(&def, WHY));
    }
}

static void a_robot_s_mechanics(void **state) {
    (void)state;
    EACH_MISUSE {
        Bones bones;
        amble_skeleton_def def = biped(&bones);
        amble_mechanics links[BONES] = {{.kind = AMBLE_JOINT_FIXED, .follows = -1, .mass = 1}};
        for (int i = 1; i < BONES; i++)
            links[i] = (amble_mechanics){AMBLE_JOINT_HINGE, {1, 0, 0}, -120, 120, .follows = -1};
        links[2].kind = INDEX(AMBLE_JOINT_HINGE, AMBLE_JOINT_FIXED + 1);
        links[2].axis = VEC(1, 0, 0);
        links[2].low = WRONG(-120, NAN);
        links[2].high = WRONG(120, NAN);
        links[2].top_speed = WRONG(0, NAN);
        links[2].follows = INDEX_OR_NONE(-1, BONES);
        links[2].mass = LENGTH(1);
        links[2].center = VEC(0, 0, 0);
        def.up.y = def.forward.z = 1;
        def.mechanics = links;
        def.mechanics_size = WRONG(def.mechanics_size, 0);
        JUDGE_MADE(amble_rig_destroy, amble_rig_from_skeleton(&def, WHY));
    }
}

static void what_was_found(void **state) {
    (void)state;
    Bones bones;
    amble_skeleton_def def = biped(&bones);
    amble_rig *found = amble_rig_from_skeleton(&def, NULL);
    TRY(amble_rig_finding(PTR(found), INDEX(0, 1000)));
    TRY(amble_rig_leg_hint(PTR(found), INDEX(0, 2)));
    amble_rig_destroy(found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MISUSE_TEST(maths_takes_a_null_as_the_identity),
        MISUSE_TEST(lists_of_names_end),
        MISUSE_TEST(shapes),
        MISUSE_TEST(styles),
        MISUSE_TEST(reading_a_rig),
        MISUSE_TEST(posing_a_rig),
        MISUSE_TEST(making_a_builtin),
        MISUSE_TEST(the_builder_reports_at_the_finish),
        MISUSE_TEST(a_skeleton_s_bones),
        MISUSE_TEST(a_skeleton_s_hints),
        MISUSE_TEST(a_skeleton_s_surface),
        MISUSE_TEST(a_robot_s_mechanics),
        MISUSE_TEST(what_was_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
