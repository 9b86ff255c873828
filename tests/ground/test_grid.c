/* A height grid answers on exactly its triangles, anywhere and at any altitude. */
#include <stdlib.h>

#include "ground/ground.h"
#include "rig/support.h"

static amble_ground *try_grid(int columns, int rows, double cell_x, double cell_z,
                              const float *heights, amble_error *error) {
    amble_grid_def def = amble_grid_defaults();
    def.columns = columns;
    def.rows = rows;
    def.cell_x = cell_x;
    def.cell_z = cell_z;
    def.heights = heights;
    return amble_grid_create(&def, error);
}

static amble_ground *make_grid(int columns, int rows, double cell_x, double cell_z,
                               const float *heights) {
    amble_ground *ground = try_grid(columns, rows, cell_x, cell_z, heights, NULL);
    assert_non_null(ground);
    return ground;
}

static double height_at(const amble_ground *ground, double x, double z) {
    return amble_ground_height(ground, (amble_point){x, 0, z}, NULL);
}

static void samples_are_vertices_with_the_first_row_north(void **state) {
    (void)state;
    const float heights[] = {1, 2, 3, 4, 5, 6};
    amble_ground *ground = make_grid(3, 2, 2, 10, heights);
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 3; column++)
            assert_true(height_at(ground, 2 * column - 2, 10 * row - 5) ==
                        heights[3 * row + column]);
    assert_true(amble_ground_grid(ground)->lowest == 1 && amble_ground_grid(ground)->highest == 6);
    amble_ground_destroy(ground);
}

static void a_cell_is_split_from_north_west_to_south_east(void **state) {
    (void)state;
    amble_ground *ground = make_grid(2, 2, 2, 4, (float[]){0, 4, 0, 0}); /* north-east is raised */
    amble_vec3 normal;
    assert_true(height_at(ground, 0, 0) == 0);
    assert_true(amble_ground_height(ground, (amble_point){-0.5, 0, 1}, &normal) == 0);
    assert_at(vec_from(normal), 0, 1, 0);
    assert_true(amble_ground_height(ground, (amble_point){0.5, 0, -1}, &normal) == 2);
    assert_true(is_near(vec_from(normal), normalized((Vec){-2, 1, 1}), 1e-6f));
    amble_ground_destroy(ground);
}

static void a_hole_takes_only_the_triangles_that_touch_it(void **state) {
    (void)state;
    amble_ground *ground = make_grid(2, 2, 1, 1, (float[]){1, NAN, 1, 1});
    assert_true(isnan(height_at(ground, 0.2, -0.2)));
    assert_true(height_at(ground, -0.2, 0.2) == 1);
    assert_true(amble_ground_grid(ground)->highest == 1);
    amble_ground_destroy(ground);
}

static void the_edge_is_on_the_grid_and_beyond_it_is_not(void **state) {
    (void)state;
    static const float level[7 * 7];
    amble_ground *ground = make_grid(7, 7, 0.1, 0.1, level);
    const amble_vec3 on[] = {{0.3f, 0, 0.3f}, {-0.3f, 0, -0.3f}, {0.3f, 0, -0.3f}};
    const amble_vec3 off[] = {
        {0.3001f, 0, 0}, {0, 0, -0.3001f}, {NAN, 0, 0}, {0, 0, INFINITY}, {-3e38f, 0, 3e38f}};
    float heights[5];
    amb_ground_heights(ground, (amble_point){0}, on, heights, 3);
    for (int i = 0; i < 3; i++)
        assert_true(heights[i] == 0);
    amb_ground_heights(ground, (amble_point){0}, off, heights, 5);
    for (int i = 0; i < 5; i++)
        assert_true(isnan(heights[i]));
    assert_true(isnan(height_at(ground, 1e300, 0)) && isnan(height_at(ground, NAN, 0)));
    amble_ground_destroy(ground);
}

static void it_is_precise_far_out_and_high_up(void **state) {
    (void)state;
    enum {
        COLUMNS = 20481
    };
    static float ramp[2 * COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        ramp[i] = ramp[COLUMNS + i] = 0.25f * (float)i;
    amble_ground *ground = make_grid(COLUMNS, 2, 1, 1, ramp);
    amble_point origin = {10000.123, 5060, 0};
    for (int i = 0; i < 100; i++) {
        amble_vec3 offset = {0.0137f * (float)i, 0, 0.1f};
        double expected = 0.25 * (origin.x + offset.x + 10240);
        float height;
        amb_ground_heights(ground, origin, &offset, &height, 1);
        assert_true(fabs(origin.y + height - expected) < 1e-6);
        assert_true(fabs(height_at(ground, origin.x + offset.x, 0.1) - expected) < 1e-6);
    }
    amble_ground_destroy(ground);
}

static void batches_agree_with_single_points(void **state) {
    (void)state;
    amble_hills_def def = amble_hills_defaults();
    def.samples = 33;
    amble_ground *ground = amble_hills_create(&def, NULL);
    amble_point origin = {3.5, 2, -1.25};
    amble_vec3 offsets[50], normal;
    amble_hit hits[50];
    float heights[50];
    for (int i = 0; i < 50; i++)
        offsets[i] = (amble_vec3){0.37f * (float)(i - 25), 0, 0.53f * (float)(i * 7 % 20)};
    assert_true(amble_ground_query(ground, origin, offsets, hits, 50, NULL));
    amb_ground_heights(ground, origin, offsets, heights, 50);
    for (int i = 0; i < 50; i++) {
        amble_point at = {origin.x + offsets[i].x, 0, origin.z + offsets[i].z};
        assert_true(hits[i].height == heights[i]);
        assert_true(fabs(amble_ground_height(ground, at, &normal) - origin.y - heights[i]) < 1e-5);
        assert_true(is_near(vec_from(normal), vec_from(hits[i].normal), 0));
    }
    amble_ground_destroy(ground);
}

static void no_ground_is_a_level_plane(void **state) {
    (void)state;
    float height;
    amb_ground_heights(NULL, (amble_point){1e6, 3, 0}, &(amble_vec3){1, 0, 2}, &height, 1);
    assert_true(height == -3);
    assert_true(height_at(NULL, -1e6, 5) == 0);
    assert_null(amble_ground_grid(NULL));
}

static void *refuse(void *context, size_t bytes) {
    (void)context, (void)bytes;
    return NULL;
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

static void bad_grids_are_refused_with_a_reason(void **state) {
    (void)state;
    const float level[4] = {0};
    amble_error error;
    assert_null(try_grid(1, 4, 1, 1, level, &error));
    assert_non_null(strstr(error.message, "1 x 4"));
    assert_null(try_grid(100000, 100000, 1, 1, level, &error));
    assert_int_equal(error.status, AMBLE_LIMIT);
    assert_null(try_grid(2, 2, 0, 1, level, &error));
    assert_null(try_grid(2, 2, 1, NAN, level, &error));
    assert_null(try_grid(2, 2, 1, 1, NULL, &error));
    assert_null(try_grid(2, 2, 1, 1, (float[]){0, 0, INFINITY, 0}, &error));
    assert_non_null(strstr(error.message, "row 2, column 1"));
    assert_null(try_grid(2, 2, 1, 1, (float[]){NAN, NAN, NAN, NAN}, &error));
    assert_int_equal(error.status, AMBLE_NO_GROUND);
    assert_null(amble_grid_create(NULL, &error));

    amble_hills_def hills = amble_hills_defaults();
    hills.allocator = (amble_allocator){refuse, release, NULL};
    assert_null(amble_hills_create(&hills, &error));
    assert_int_equal(error.status, AMBLE_OUT_OF_MEMORY);
}

static void bad_queries_are_refused(void **state) {
    (void)state;
    amble_vec3 offset = {0};
    amble_hit hit;
    assert_false(amble_ground_query(NULL, (amble_point){0}, &offset, &hit, -1, NULL));
    assert_false(amble_ground_query(NULL, (amble_point){0}, NULL, &hit, 1, NULL));
    assert_false(amble_ground_query(NULL, (amble_point){0, NAN, 0}, &offset, &hit, 1, NULL));
    assert_true(amble_ground_query(NULL, (amble_point){0}, NULL, NULL, 0, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_vertices_with_the_first_row_north),
        cmocka_unit_test(a_cell_is_split_from_north_west_to_south_east),
        cmocka_unit_test(a_hole_takes_only_the_triangles_that_touch_it),
        cmocka_unit_test(the_edge_is_on_the_grid_and_beyond_it_is_not),
        cmocka_unit_test(it_is_precise_far_out_and_high_up),
        cmocka_unit_test(batches_agree_with_single_points),
        cmocka_unit_test(no_ground_is_a_level_plane),
        cmocka_unit_test(bad_grids_are_refused_with_a_reason),
        cmocka_unit_test(bad_queries_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
