/* examples/axes.h, against what each engine says of itself. Nothing here reads an Axes. */
#include "axes.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    const Axes *axes;
    amble_vec3 forward, right, up;
    float metre;
    float yaw_to_the_right; /* the sign of the yaw that turns it that way */
} Engine;

static Engine unreal = {&UNREAL, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 100, 1};
static Engine unity = {&UNITY, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}, 1, 1};
static Engine blender = {&BLENDER, {0, -1, 0}, {-1, 0, 0}, {0, 0, 1}, 1, -1};
static Engine ros = {&ROS, {1, 0, 0}, {0, -1, 0}, {0, 0, 1}, 1, -1};

static amble_rig *rig;
static amble_world *world;
static amble_walker walker;

static int set_up(void **state) {
    (void)state;
    amble_world_def world_def = amble_world_defaults();
    world = amble_world_create(&world_def, NULL);
    rig = amble_rig_builtin("human", NULL, NULL);
    amble_walker_def def = amble_walker_defaults(rig);
    walker = amble_walker_add(world, &def, NULL);
    return !walker;
}

static int tear_down(void **state) {
    (void)state;
    amble_world_destroy(world);
    amble_rig_destroy(rig);
    return 0;
}

static amble_vec3 place_of(const Engine *engine, const char *joint) {
    int index = amble_rig_find_joint(rig, joint);
    assert_true(index >= 0);
    amble_matrix theirs =
        matrix_to_engine(engine->axes, &amble_walker_matrices(world, walker)[index]);
    return amble_matrix_apply(&theirs, (amble_vec3){0, 0, 0});
}

static float metres_along(const Engine *engine, amble_vec3 place, amble_vec3 direction) {
    return axes_dot(place, direction) / engine->metre;
}

static void it_stands_upright_with_its_left_on_the_left(void **state) {
    const Engine *engine = *state;
    assert_float_equal(metres_along(engine, place_of(engine, "head"), engine->up), 1.6, 0.15);
    assert_true(metres_along(engine, place_of(engine, "hip.L"), engine->right) < -0.05);
    assert_true(metres_along(engine, place_of(engine, "hip.R"), engine->right) > 0.05);
}

static void a_yaw_to_the_right_turns_it_to_the_right(void **state) {
    const Engine *engine = *state;
    amble_command command = {.speed = 1,
                             .turn = convert_yaw(engine->axes, 20 * engine->yaw_to_the_right)};
    assert_true(amble_walker_command(world, walker, command, NULL));
    assert_true(amble_world_step(world, 3, NULL));
    amble_vec3 pelvis = place_of(engine, "pelvis");
    assert_true(metres_along(engine, pelvis, engine->forward) > 1.5);
    assert_true(metres_along(engine, pelvis, engine->right) > 0.7);

    static amble_transform root, bones[AMBLE_MAX_JOINTS];
    assert_true(
        amble_walker_get_bones(world, walker, &root, bones, amble_rig_bone_count(rig), NULL));
    amble_transform turn = {.rotation = transform_to_engine(engine->axes, root).rotation,
                            .scale = {1, 1, 1}};
    amble_matrix facing = amble_matrix_from_transform(&turn);
    assert_true(axes_dot(amble_matrix_apply(&facing, engine->forward), engine->right) > 0.7);
}

static void a_place_of_the_engine_s_comes_back_as_it_was_given(void **state) {
    const Engine *engine = *state;
    amble_vec3 goal = {engine->metre * 3, engine->metre * 5, engine->metre * 7};
    amble_vec3 ours = vector_from_engine(engine->axes, goal);
    assert_float_equal(ours.x, -metres_along(engine, goal, engine->right), 1e-5);
    assert_float_equal(ours.y, metres_along(engine, goal, engine->up), 1e-5);
    assert_float_equal(ours.z, metres_along(engine, goal, engine->forward), 1e-5);
    amble_vec3 back = vector_to_engine(engine->axes, ours);
    assert_float_equal(fabsf(back.x - goal.x) + fabsf(back.y - goal.y) + fabsf(back.z - goal.z), 0,
                       1e-3);
}

static void bones_and_matrices_convert_alike_and_unmirrored(void **state) {
    const Engine *engine = *state;
    amble_transform bone = {{1, 2, 3}, {0.1f, 0.7f, -0.5f, 0.5f}, {2, 3, 4}};
    amble_transform converted = transform_to_engine(engine->axes, bone);
    amble_matrix ours = amble_matrix_from_transform(&bone);
    amble_matrix direct = matrix_to_engine(engine->axes, &ours),
                 by_bone = amble_matrix_from_transform(&converted);
    for (int cell = 0; cell < 12; cell++)
        assert_float_equal(direct.m[cell / 4][cell % 4], by_bone.m[cell / 4][cell % 4], 1e-3);
    assert_true(converted.scale.x > 0 && converted.scale.y > 0 && converted.scale.z > 0);
}

/* As docs/embedding.md says, a left-handed skeleton is mirrored on its way in and out. */
static amble_transform swap_hands(const Engine *engine, amble_transform bone) {
    return engine->yaw_to_the_right > 0 ? transform_to_engine(&UNITY, bone) : bone;
}

static amble_vec3 swap_direction(const Engine *engine, amble_vec3 direction) {
    return swap_hands(engine, (amble_transform){.translation = direction}).translation;
}

static void the_engine_s_own_skeleton_keeps_its_left_leg_on_the_left(void **state) {
    const Engine *engine = *state;
    static amble_transform root, bones[AMBLE_MAX_JOINTS];
    static int parents[AMBLE_MAX_JOINTS];
    amble_skeleton_def def = amble_skeleton_defaults();
    def.bone_count = amble_rig_bone_count(rig);
    for (int i = 0; i < def.bone_count; i++) {
        parents[i] = amble_rig_bone(rig, i)->parent;
        bones[i] =
            swap_hands(engine, transform_to_engine(engine->axes, amble_rig_bone(rig, i)->rest));
    }
    def.parents = parents;
    def.transforms = bones;
    def.unit = 1 / engine->metre;
    def.up = swap_direction(engine, engine->up);
    def.forward = swap_direction(engine, engine->forward);
    amble_rig *own = amble_rig_from_skeleton(&def, NULL);
    amble_walker_def walker_def = amble_walker_defaults(own);
    amble_walker hero = amble_walker_add(world, &walker_def, NULL);
    assert_true(amble_walker_get_bones(world, hero, &root, bones, def.bone_count, NULL));

    amble_vec3 hip = {0, 0, 0};
    for (int i = amble_rig_find_joint(rig, "hip.L"); i >= 0; i = parents[i]) {
        amble_transform theirs = swap_hands(engine, bones[i]);
        amble_matrix to_parent = amble_matrix_from_transform(&theirs);
        hip = amble_matrix_apply(&to_parent, hip);
    }
    amble_matrix placement = amble_matrix_from_transform(&root);
    hip =
        vector_to_engine(engine->axes, amble_matrix_apply(&placement, swap_direction(engine, hip)));
    assert_float_equal(metres_along(engine, hip, engine->up), 0.9, 0.15);
    assert_true(metres_along(engine, hip, engine->right) < -0.05);
    assert_true(amble_walker_remove(world, hero, NULL));
    amble_rig_destroy(own);
}

#define IN(test, engine)                                                                           \
    { #test " in " #engine, test, set_up, tear_down, &(engine) }
#define IN_EACH(test) IN(test, unreal), IN(test, unity), IN(test, blender), IN(test, ros)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_EACH(it_stands_upright_with_its_left_on_the_left),
        IN_EACH(a_yaw_to_the_right_turns_it_to_the_right),
        IN_EACH(a_place_of_the_engine_s_comes_back_as_it_was_given),
        IN_EACH(the_engine_s_own_skeleton_keeps_its_left_leg_on_the_left),
        IN_EACH(bones_and_matrices_convert_alike_and_unmirrored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
