/* Misuse of grounds, their generators and their queries. */
#include "misuse/spoil.h"

#define JUDGE_GROUND(call) JUDGE_MADE(amble_ground_destroy, call)

static const amble_vec3 FLOOR[] = {{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}};
static const float HEIGHTS[] = {0, 0, 0, 0};

static void look_down(void *context, amble_point origin, const amble_vec3 *offsets, amble_hit *hits,
                      int count) {
    (void)context;
    for (int i = 0; i < count; i++) {
        assert_true(isfinite(origin.x + offsets[i].x + origin.z + offsets[i].z));
        hits[i].height = (float)-origin.y;
    }
}

static void making_grids(void **state) {
    (void)state;
    EACH_MISUSE {
        const float heights[] = {0, 0, 0, NUM_OR_NAN(1)};
        amble_grid_def def = {.columns = BETWEEN(2, 2, AMBLE_MAX_GRID_SAMPLES),
                              .rows = BETWEEN(2, 2, AMBLE_MAX_GRID_SAMPLES),
                              .cell_x = LENGTH(1),
                              .cell_z = LENGTH(1),
                              .heights = PTR(heights),
                              .allocator = ALLOCATOR};
        JUDGE_GROUND(amble_grid_create(SIZED(def), WHY));
    }
    amble_ground_destroy(NULL);
}

static void making_meshes_and_callbacks(void **state) {
    (void)state;
    EACH_MISUSE {
        const amble_vec3 vertices[] = {FLOOR[0], FLOOR[1], VEC(0, 0, 9)};
        const uint32_t indices[] = {0, 1, WRONG(2, 3)};
        amble_mesh_ground_def def = {.vertices = PTR(vertices),
                                     .indices = indices,
                                     .vertex_count = WRONG(NOT_NEGATIVE(3), 2),
                                     .triangle_count = BETWEEN(1, 1, AMBLE_MAX_GROUND_TRIANGLES),
                                     .seam = LENGTH(0),
                                     .allocator = ALLOCATOR};
        JUDGE_GROUND(amble_mesh_ground_create(SIZED(def), WHY));
    }
    EACH_MISUSE {
        amble_callback_ground_def def = amble_callback_ground_defaults(PTR(look_down), NULL);
        def.allocator = ALLOCATOR;
        JUDGE_GROUND(amble_callback_ground_create(SIZED(def), WHY));
    }
}

static void generating(void **state) {
    (void)state;
    EACH_MISUSE {
        amble_hills_def def = {.passes = BETWEEN(1, 0, AMBLE_MAX_PASSES),
                               .samples = BETWEEN(9, 2, 1 << 14),
                               .cell = LENGTH(1),
                               .allocator = ALLOCATOR};
        JUDGE_GROUND(amble_hills_create(SIZED(def), WHY));
    }
    EACH_MISUSE {
        amble_stairs_def def = {.scale = LENGTH(1),
                                .rise = LENGTH(0.1),
                                .tread = LENGTH(0.3),
                                .count = BETWEEN(1, 1, AMBLE_MAX_STAIRS),
                                .allocator = ALLOCATOR};
        JUDGE_GROUND(amble_stairs_create(SIZED(def), WHY));
    }
    EACH_MISUSE {
        amble_ramp_def def = {
            .scale = LENGTH(1), .slope = LENGTH(9), .length = LENGTH(1), .allocator = ALLOCATOR};
        JUDGE_GROUND(amble_ramp_create(SIZED(def), WHY));
    }
    EACH_MISUSE {
        amble_course_def def = {.scale = LENGTH(1), .allocator = ALLOCATOR};
        JUDGE_GROUND(amble_course_create(SIZED(def), WHY));
    }
    TRY(amble_course_obstacle(INDEX(0, 7)));
}

static amble_bulk spoilt_bulk(void) {
    return (amble_bulk){0, LENGTH(0.2f), LENGTH(1), LENGTH(0.2f), LENGTH(30)};
}

static void ask(const amble_ground *ground) {
    amble_hit hit;
    amble_point found;
    amble_vec3 offset = {0, 1, 0};
    TRY(amble_ground_query(ground, POINT(0, 0, 0), PTR(&offset), PTR(&hit), NOT_NEGATIVE(1), WHY));
    EACH_MISUSE {
        offset = (amble_vec3){NUM(0), 1, NUM(0)};
        assert_true(amble_ground_query(ground, (amble_point){0, 0, 0}, &offset, &hit, 1, NULL));
        JUDGE(!isnan(hit.height));
    }
    TRY(!isnan(amble_ground_height(ground, (amble_point){NUM(0), 1, NUM(0)}, NULL)));
    TRY(!isnan(amble_ground_cast(ground, POINT(0, 1, 0), POINT(0, -1, 0), NULL)));
    EACH_MISUSE {
        amble_bulk bulk = spoilt_bulk();
        JUDGE(amble_ground_has_room(ground, POINT(0, 0, 0), POINT(1, 0, 0), SIZED(bulk), WHY));
    }
    EACH_MISUSE {
        amble_bulk bulk = spoilt_bulk();
        JUDGE(amble_ground_nearest(ground, (amble_point){NUM(0), 1, NUM(0)}, SIZED(bulk),
                                   PTR(&found), WHY));
    }
}

static void asking_each_kind(void **state) {
    (void)state;
    amble_grid_def grid_def = {sizeof grid_def, 2, 2, 9, 9, .heights = HEIGHTS};
    amble_mesh_ground_def mesh_def = {sizeof mesh_def, FLOOR, .vertex_count = 3,
                                      .triangle_count = 1};
    amble_callback_ground_def callback_def = amble_callback_ground_defaults(look_down, NULL);
    amble_ground *grid = amble_grid_create(&grid_def, NULL);
    amble_ground *mesh = amble_mesh_ground_create(&mesh_def, NULL);
    amble_ground *kinds[] = {NULL, grid, mesh, amble_callback_ground_create(&callback_def, NULL)};
    TRY(amble_ground_grid(PTR(WRONG(grid, mesh))));
    TRY(amble_ground_mesh(PTR(WRONG(mesh, grid))));
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        ask(kinds[i]);
        amble_ground_destroy(kinds[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MISUSE_TEST(making_grids),
        MISUSE_TEST(making_meshes_and_callbacks),
        MISUSE_TEST(generating),
        MISUSE_TEST(asking_each_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
