/* Grounds of every kind, and what can be asked of them. */
#include "program.h"

static void a_grid(void **state) {
    (void)state;
    amble_grid_def def = amble_grid_defaults();
    def.columns = def.rows = 2;
    def.cell_x = def.cell_z = 20;
    def.heights = (const float[]){1, 1, 3, 3};
    amble_ground *ground = amble_grid_create(&def, &error);
    OK(ground);
    IS(amble_ground_grid(ground)->highest, 3);
    IS(amble_ground_height(ground, (amble_point){0, 9, 5}, NULL), 2.5);
    NEAR(amble_ground_cast(ground, (amble_point){0, 9, 0}, (amble_point){0, -9, 0}, NULL), 7, 0.1);
    amble_hit hits[2];
    OK(amble_ground_query(ground, (amble_point){0, 9, 0}, (amble_vec3[]){{0, 0, 0}, {0, 0, -5}},
                          hits, 2, &error));
    IS(hits[1].height, 1.5 - 9);
    amble_ground_destroy(ground);
}

static void a_mesh(void **state) {
    (void)state;
    amble_mesh_ground_def def = amble_mesh_ground_defaults();
    def.vertices = (const amble_vec3[]){{-9, 1, -9}, {9, 1, -9}, {0, 1, 9}};
    def.vertex_count = 3;
    def.triangle_count = 1;
    amble_ground *ground = amble_mesh_ground_create(&def, &error);
    OK(ground);
    IS3(amble_ground_mesh(ground)->high, 9, 1, 9);
    amble_bulk bulk = amble_bulk_defaults();
    amble_point found;
    OK(amble_ground_nearest(ground, (amble_point){1, NAN, 0}, &bulk, &found, &error));
    IS3(found, 1, 1, 0);
    OK(amble_ground_has_room(ground, found, (amble_point){0, 1, 1}, &bulk, &error));
    amble_ground_destroy(ground);
}

/* All of it is support 7, at the height that `context` points at. */
static void look_down(void *context, amble_point origin, const amble_vec3 *offsets, amble_hit *hits,
                      int count) {
    (void)offsets;
    for (int i = 0; i < count; i++) {
        hits[i].height = (float)(*(double *)context - origin.y);
        hits[i].support = 7;
    }
}

static void a_callback_that_moves_on_threads(void **state) {
    Stage stage = {.rig = ((Stage *)*state)->rig};
    double height = 2;
    amble_callback_ground_def def = amble_callback_ground_defaults(look_down, &height);
    amble_ground *ground = amble_callback_ground_create(&def, &error);
    amble_pool *pool = amble_pool_create(2, &error);
    OK(ground && pool);
    amble_world_def world = amble_world_defaults();
    world.ground = ground;
    world.lanes = 4;
    world.jobs = amble_pool_jobs(pool);
    OK(stage.world = amble_world_create(&world, &error));
    assert_ptr_equal(amble_world_ground(stage.world), ground);
    IS(amble_world_lanes(stage.world), 4);
    amble_walker_def walker = amble_walker_defaults(stage.rig);
    walker.at.y = 5;
    OK(stage.walker = amble_walker_add(stage.world, &walker, &error));
    NEAR(state_after(&stage, 0.5).position.y, 2, 0.05);
    OK(amble_world_move_support(stage.world, 7, (amble_placement){{0, 2, 0}, 0},
                                (amble_placement){{3, 2, 0}, 0}, &error));
    NEAR(state_after(&stage, 0.1).position.x, 3, 0.05);
    amble_world_destroy(stage.world);
    amble_pool_destroy(pool);
    amble_ground_destroy(ground);
}

static float top_of(amble_ground *ground) {
    OK(ground);
    float top = amble_ground_grid(ground)->highest;
    amble_ground_destroy(ground);
    return top;
}

static void generators(void **state) {
    (void)state;
    amble_hills_def hills = amble_hills_defaults();
    hills.samples = 33;
    assert_true(top_of(amble_hills_create(&hills, &error)) > 0);
    amble_stairs_def stairs = amble_stairs_defaults();
    stairs.rise = 0.25;
    IS(top_of(amble_stairs_create(&stairs, &error)), 6 * 0.25);
    amble_ramp_def ramp = amble_ramp_defaults();
    ramp.slope = 45;
    ramp.length = 2;
    NEAR(top_of(amble_ramp_create(&ramp, &error)), 2, 0.05);
    amble_course_def course = amble_course_defaults();
    assert_true(top_of(amble_course_create(&course, &error)) > 0.3);
    assert_string_equal(amble_course_obstacle(0)->name, "stairs");
}

int use_grounds(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid),
        cmocka_unit_test(a_mesh),
        cmocka_unit_test_setup_teardown(a_callback_that_moves_on_threads, set_stage, clear_stage),
        cmocka_unit_test(generators),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
