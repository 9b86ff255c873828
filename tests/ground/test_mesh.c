/* Triangles as the ground: floors, lines, room, and the nearest place to stand. */
#include "posture/stage.h"
#include "support/level.h"

static double floor_at(const amble_ground *ground, double x, double y, double z) {
    return amble_ground_height(ground, (amble_point){x, y, z}, NULL);
}

/* A floor, a slab over half of it, a sheet of a wall at X = 5, and a beam at Z = -5. */
static amble_ground *house(void) {
    Level level = {0};
    add_slope(&level, (amble_vec3){-10, 0, -10}, (amble_vec3){10, 0, 10});
    add_box(&level, (amble_vec3){-10, 3, 0}, (amble_vec3){10, 3.5f, 10});
    add_quad(&level, (amble_vec3){5, 0, -10}, (amble_vec3){5, 3, -10}, (amble_vec3){5, 3, 10},
             (amble_vec3){5, 0, 10});
    add_box(&level, (amble_vec3){-10, 1.5f, -5.1f}, (amble_vec3){0, 1.7f, -4.9f});
    return ground_of_level(&level);
}

static void the_floor_is_the_nearest_at_or_below(void **state) {
    (void)state;
    amble_ground *ground = house();
    assert_true(floor_at(ground, 1, 2.9, 2) == 0);
    assert_true(floor_at(ground, 1, 0, 2) == 0);
    assert_true(floor_at(ground, 1, 3.5, 2) == 3.5);
    assert_true(floor_at(ground, 1, INFINITY, 2) == 3.5);
    assert_true(floor_at(ground, 5, 2, 2) == 0);
    assert_true(isnan(floor_at(ground, 1, -0.1, 2)) && isnan(floor_at(ground, 11, 5, 2)));
    assert_true(isnan(floor_at(ground, NAN, 5, 2)) && isnan(floor_at(ground, 1, NAN, 2)));
    assert_int_equal(amble_ground_mesh(ground)->triangle_count, 28);
    assert_true(amble_ground_mesh(ground)->high.y == 3.5f && !amble_ground_grid(ground));
    amble_ground_destroy(ground);
}

enum {
    SIDE = 65,
    POINTS = 500
};

static amble_ground *mesh_of_grid(const amble_grid *grid, float shift) {
    static amble_vec3 vertices[SIDE * SIDE];
    static uint32_t indices[6 * SIDE * SIDE];
    amble_mesh_ground_def def = amble_mesh_ground_defaults();
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE, column = i % SIDE;
        vertices[i] = (amble_vec3){shift + (float)column - (SIDE - 1) / 2.0f, grid->heights[i],
                                   shift + (float)row - (SIDE - 1) / 2.0f};
        uint32_t cell[] = {i, i + 1, i + SIDE + 1, i, i + SIDE, i + SIDE + 1};
        if (row == SIDE - 1 || column == SIDE - 1)
            continue;
        memcpy(indices + 3 * (size_t)def.triangle_count, cell, sizeof cell);
        def.triangle_count += 2;
    }
    def.vertices = vertices;
    def.indices = indices;
    def.vertex_count = SIDE * SIDE;
    return amble_mesh_ground_create(&def, NULL);
}

static void compare_with_grid(float shift) {
    amble_hills_def def = amble_hills_defaults();
    def.samples = SIDE;
    amble_ground *hills = amble_hills_create(&def, NULL);
    amble_ground *mesh = mesh_of_grid(amble_ground_grid(hills), shift);
    amble_vec3 offsets[POINTS];
    amble_hit wanted[POINTS], hits[POINTS];
    for (int i = 0; i < POINTS; i++)
        offsets[i] = (amble_vec3){31 * sinf((float)i * 0.37f), 99, 31 * cosf((float)i * 0.11f)};
    /* At 10 km, these lie midway between two floats. */
    amble_point origin = {0.1235, 0, 0.4565}, far = {shift + origin.x, 0, shift + origin.z};
    assert_true(amble_ground_query(hills, origin, offsets, wanted, POINTS, NULL));
    assert_true(amble_ground_query(mesh, far, offsets, hits, POINTS, NULL));
    for (int i = 0; i < POINTS; i++) {
        assert_float_equal(hits[i].height, wanted[i].height, 1e-4);
        assert_float_equal(hits[i].normal.x, wanted[i].normal.x, 1e-4);
        amble_point to = {offsets[i].x, -20, offsets[i].z};
        double exact = amble_ground_cast(mesh, (amble_point){shift, 200, shift},
                                         (amble_point){shift + to.x, to.y, shift + to.z}, NULL);
        assert_true(fabs(exact - amble_ground_cast(hills, (amble_point){0, 200, 0}, to, NULL)) <
                    1e-3);
    }
    amble_ground_destroy(mesh);
    amble_ground_destroy(hills);
}

static void a_mesh_of_a_grid_answers_as_the_grid_does_also_far_away(void **state) {
    (void)state;
    compare_with_grid(0);
    compare_with_grid(10000);
}

static void cracks_are_closed_and_junk_is_harmless(void **state) {
    (void)state;
    Level level = {0};
    add_slope(&level, (amble_vec3){-9, -4, -9}, (amble_vec3){9, -4, 9});
    for (int copy = 0; copy < 50; copy++)
        add_slope(&level, (amble_vec3){-2, 0, -2}, (amble_vec3){0, 0, 2});
    add_slope(&level, (amble_vec3){0.0015f, 0, -2}, (amble_vec3){2, 0, 0.7f});
    add_slope(&level, (amble_vec3){1, 1, 1}, (amble_vec3){1, 1, 1});
    add_slope(&level, (amble_vec3){3, 1, 0}, (amble_vec3){6, 1, 1e-5f});
    amble_ground *ground = ground_of_level(&level);
    for (int i = -5; i < 20; i++)
        assert_true(floor_at(ground, i * 1e-4, 2, 0.3) == 0);
    assert_true(floor_at(ground, 2.01, 2, 0) == -4 && floor_at(ground, 6.01, 2, 0) == -4);
    assert_int_equal(amble_ground_mesh(ground)->triangle_count, level.count / 3 - 2);
    amble_ground_destroy(ground);
}

static void a_line_stops_at_the_first_face_from_either_side(void **state) {
    (void)state;
    amble_ground *ground = house();
    amble_vec3 normal;
    amble_point west = {1, 1, 2}, east = {8, 1, 2};
    assert_true(fabs(amble_ground_cast(ground, west, east, &normal) - 4) < 1e-5 && normal.x == -1);
    assert_true(fabs(amble_ground_cast(ground, east, west, &normal) - 3) < 1e-5 && normal.x == 1);
    assert_true(fabs(amble_ground_cast(ground, west, (amble_point){1, 9, 2}, &normal) - 2) < 1e-5);
    assert_true(normal.y == -1);
    assert_true(isnan(amble_ground_cast(ground, west, (amble_point){4.9, 1, 2}, NULL)));
    assert_true(isnan(amble_ground_cast(ground, west, west, NULL)));
    assert_true(isnan(amble_ground_cast(ground, west, (amble_point){NAN, 0, 0}, NULL)));
    assert_true(fabs(amble_ground_cast(NULL, west, (amble_point){1, -3, 2}, NULL) - 1) < 1e-5);
    amble_ground_destroy(ground);
}

static bool fits(const amble_ground *ground, amble_point at, const amble_bulk *bulk) {
    return amble_ground_has_room(ground, at, at, bulk, NULL);
}

static void walls_and_low_beams_leave_no_room(void **state) {
    (void)state;
    amble_ground *ground = house();
    amble_bulk bulk = amble_bulk_defaults();
    assert_true(fits(ground, (amble_point){4.7, 0, 2}, &bulk));
    assert_false(fits(ground, (amble_point){4.8, 0, 2}, &bulk));
    assert_false(fits(ground, (amble_point){0, 3, 2}, &bulk));
    amble_point south = {-3, 0, 3}, north = {-3, 0, -8};
    assert_false(amble_ground_has_room(ground, south, (amble_point){8, 0, 1}, &bulk, NULL));
    assert_false(amble_ground_has_room(ground, south, north, &bulk, NULL));
    bulk.height = 1.4f;
    assert_true(amble_ground_has_room(ground, south, north, &bulk, NULL));
    bulk.radius = NAN;
    assert_false(fits(ground, south, &bulk));
    amble_ground_destroy(ground);
}

static void stairs_leave_room_on_a_mesh_and_on_a_grid(void **state) {
    (void)state;
    Level level = {0};
    for (int i = 0; i < 10; i++)
        add_box(&level, (amble_vec3){-1, 0, 0.3f * (float)i},
                (amble_vec3){1, 0.18f * (float)(i + 1), 4});
    amble_ground *ground = ground_of_level(&level);
    amble_bulk bulk = amble_bulk_defaults();
    assert_true(amble_ground_has_room(ground, (amble_point){0, 0, -0.15},
                                      (amble_point){0, 1.8, 2.85}, &bulk, NULL));
    amble_ground_destroy(ground);
    amble_stairs_def def = amble_stairs_defaults();
    for (int tall = 0; tall < 2; tall++) {
        def.rise = tall ? 0.8 : 0.18;
        ground = amble_stairs_create(&def, NULL);
        amble_point at = {0, 0, 0};
        while (floor_at(ground, 0, 0, at.z + 0.1) == 0)
            at.z += 0.01;
        assert_true(fits(ground, at, &bulk) == !tall);
        amble_ground_destroy(ground);
    }
}

static void the_nearest_place_has_a_floor_and_room(void **state) {
    (void)state;
    amble_ground *ground = house();
    amble_bulk bulk = amble_bulk_defaults();
    amble_point found;
    assert_true(amble_ground_nearest(ground, (amble_point){1, 3.2, 2}, &bulk, &found, NULL));
    assert_true(found.x == 1 && found.y == 0 && found.z == 2);
    assert_true(amble_ground_nearest(ground, (amble_point){1, NAN, 2}, &bulk, &found, NULL));
    assert_true(found.y == 3.5);
    assert_true(amble_ground_nearest(ground, (amble_point){500, 0, -2}, &bulk, &found, NULL));
    assert_true(found.x > 9.4 && found.x < 9.76 && found.y == 0 && fabs(found.z + 2) < 0.5);
    bulk.radius = 30;
    assert_false(amble_ground_nearest(ground, (amble_point){0, 0, 0}, &bulk, &found, NULL));
    amble_ground_destroy(ground);

    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = i % SIDE > 50 ? 7 : NAN;
    amble_grid_def def = amble_grid_defaults();
    def.columns = def.rows = SIDE;
    def.heights = heights;
    ground = amble_grid_create(&def, NULL);
    bulk = amble_bulk_defaults();
    assert_true(amble_ground_nearest(ground, (amble_point){0, NAN, 3}, &bulk, &found, NULL));
    assert_true(found.x > 19.2 && found.x < 19.6 && found.y == 7 && fabs(found.z - 3) <= 0.5);
    amble_ground_destroy(ground);
}

static void assert_mesh_refused(const amble_mesh_ground_def *def, const char *cause) {
    amble_error error;
    assert_null(amble_mesh_ground_create(def, &error));
    assert_non_null(strstr(error.message, cause));
}

static void bad_meshes_are_refused(void **state) {
    (void)state;
    amble_vec3 vertices[3] = {{0}};
    amble_mesh_ground_def def = amble_mesh_ground_defaults();
    assert_mesh_refused(&def, "at least one triangle");
    def.vertices = vertices;
    def.vertex_count = 3;
    def.triangle_count = AMBLE_MAX_GROUND_TRIANGLES + 1;
    assert_mesh_refused(&def, "past the limit");
    def.triangle_count = 1;
    assert_mesh_refused(&def, "any area");
    vertices[1].y = NAN;
    assert_mesh_refused(&def, "vertex 1 is not a place");
    def.indices = (uint32_t[]){0, 2, 3};
    assert_mesh_refused(&def, "uses vertex 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_floor_is_the_nearest_at_or_below),
        cmocka_unit_test(a_mesh_of_a_grid_answers_as_the_grid_does_also_far_away),
        cmocka_unit_test(cracks_are_closed_and_junk_is_harmless),
        cmocka_unit_test(a_line_stops_at_the_first_face_from_either_side),
        cmocka_unit_test(walls_and_low_beams_leave_no_room),
        cmocka_unit_test(stairs_leave_room_on_a_mesh_and_on_a_grid),
        cmocka_unit_test(the_nearest_place_has_a_floor_and_room),
        cmocka_unit_test(bad_meshes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
