/* Stairs, ramps and the obstacle course, measured through queries. */
#include "rig/support.h"

static double height_at(const amble_ground *ground, double x, double z) {
    return amble_ground_height(ground, (amble_point){x, 1e9, z}, NULL);
}

static double far_edge(const amble_ground *ground) {
    return amble_ground_grid(ground)->cell_z * (amble_ground_grid(ground)->rows - 1) / 2;
}

typedef struct {
    double start, end, height;
} Level;

/* The stretches that are exactly level, along the middle from the origin on. */
static int find_levels(const amble_ground *ground, Level *levels, int room) {
    const amble_grid *grid = amble_ground_grid(ground);
    const float *middle = &grid->heights[grid->rows / 2 * grid->columns + grid->columns / 2];
    int count = 0;
    for (int first = 0, row = 1; row <= grid->rows / 2 + 1; row++) {
        float height = middle[(ptrdiff_t)first * grid->columns];
        if (row <= grid->rows / 2 && middle[(ptrdiff_t)row * grid->columns] == height)
            continue;
        assert_true(count < room);
        if (row - first > 1)
            levels[count++] = (Level){first * grid->cell_z, (row - 1) * grid->cell_z, height};
        first = row;
    }
    return count;
}

static void stairs_have_the_rise_tread_and_count_asked_for(void **state) {
    (void)state;
    amble_stairs_def def = amble_stairs_defaults();
    def.scale = 0.94;
    def.rise = 0.17;
    def.tread = 0.29;
    for (def.count = 1; def.count <= 13; def.count += 6) {
        amble_ground *ground = amble_stairs_create(&def, NULL);
        Level levels[32];
        assert_int_equal(find_levels(ground, levels, 32), 2 * def.count + 1);
        for (int i = 1; i <= def.count; i++) {
            Level up = levels[i], down = levels[2 * def.count - i];
            assert_true(fabs(up.height - i * def.rise) < 1e-6 && down.height == up.height);
            assert_true(up.start - levels[i - 1].end <= 0.0251 * def.scale);
            assert_true(fabs(up.start - levels[1].start - (i - 1) * def.tread) < 1e-9);
            assert_true(fabs((up.end - up.start) - (down.end - down.start)) < 1e-9);
        }
        Level last = levels[2 * (ptrdiff_t)def.count];
        assert_true(levels[0].end > 3 * def.scale && last.end - last.start > 6 * def.scale);
        amble_ground_destroy(ground);
    }
}

static void a_ramp_has_the_slope_and_length_asked_for(void **state) {
    (void)state;
    amble_ramp_def def = amble_ramp_defaults();
    def.scale = 2.7;
    def.slope = 33;
    def.length = 7;
    amble_ground *ground = amble_ramp_create(&def, NULL);
    Level levels[4] = {0};
    assert_int_equal(find_levels(ground, levels, 4), 3);
    assert_true(fabs(levels[1].start - levels[0].end - 7) < 1e-9);
    assert_true(fabs(levels[2].start - levels[1].end - 7) < 1e-9);
    assert_true(fabs(levels[1].height - 7 * tan(33 * (double)RADIANS_PER_DEGREE)) < 1e-4);
    assert_true(fabs(height_at(ground, 4, levels[0].end + 3.5) - levels[1].height / 2) < 1e-4);
    assert_true(levels[2].height == 0);
    amble_ground_destroy(ground);
}

static amble_ground *course_of(double scale, uint32_t seed) {
    amble_course_def def = amble_course_defaults();
    def.scale = scale;
    def.seed = seed;
    return amble_course_create(&def, NULL);
}

static const amble_obstacle *obstacle_at(double z) {
    const amble_obstacle *obstacle;
    for (int i = 0; (obstacle = amble_course_obstacle(i)); i++)
        if (z > obstacle->start - 0.03 && z < obstacle->end + 0.03)
            break;
    return obstacle;
}

/* Along one line, a walker meets no step or gap that is past it, and level ground elsewhere. */
static void follow_line(const amble_ground *ground, double x) {
    double last_z = 0, last_height = 0;
    int pits = 0;
    for (int row = 0; row * 0.025 < far_edge(ground); row++) {
        double z = row * 0.025, height = height_at(ground, x, z);
        const amble_obstacle *obstacle = obstacle_at(z);
        if (!obstacle || strcmp(obstacle->name, "platform") == 0)
            assert_true(fabs(height) < 1e-6);
        if (height < -0.5)
            continue;
        assert_true(fabs(height - last_height) <= 0.2 && z - last_z <= 0.301);
        pits += z - last_z > 0.1;
        last_z = z;
        last_height = height;
    }
    assert_int_equal(pits, 7); /* the gap, and on either side of each stone */
}

static void the_course_can_be_crossed_wherever_a_foot_falls(void **state) {
    (void)state;
    amble_ground *ground = course_of(1, 1);
    for (int line = -10; line <= 10; line++)
        follow_line(ground, 0.1 * line);
    for (int i = 0; amble_course_obstacle(i + 1); i++) {
        const amble_obstacle *obstacle = amble_course_obstacle(i);
        double relief = 0;
        for (int row = 0; row * 0.025 < obstacle->end - obstacle->start; row++)
            relief = fmax(relief, fabs(height_at(ground, 1.6, obstacle->start + row * 0.025)));
        assert_true(relief > 0.05);
    }
    assert_null(amble_course_obstacle(-1));
    amble_ground_destroy(ground);
}

static void the_course_scales_and_a_seed_changes_only_its_rubble(void **state) {
    (void)state;
    amble_ground *small = course_of(1, 1), *large = course_of(4, 1), *other = course_of(1, 2);
    const amble_grid *grid = amble_ground_grid(small);
    assert_true(amble_ground_grid(large)->cell_z == 4 * grid->cell_z);
    int changed = 0;
    for (int i = 0; i < grid->rows * grid->columns; i++) {
        assert_true(amble_ground_grid(large)->heights[i] == 4 * grid->heights[i]);
        float height = amble_ground_grid(other)->heights[i];
        if (height == grid->heights[i])
            continue;
        int row = i / grid->columns - grid->rows / 2;
        assert_string_equal(obstacle_at(row * grid->cell_z)->name, "rubble");
        assert_true(height >= -0.01f && height <= 0.125f);
        changed++;
    }
    assert_true(changed > 1000);
    amble_ground_destroy(small);
    amble_ground_destroy(large);
    amble_ground_destroy(other);
}

static void assert_refused(const amble_ground *ground, const amble_error *error, const char *word) {
    assert_null(ground);
    assert_int_equal(error->status, AMBLE_INVALID);
    assert_non_null(strstr(error->message, word));
}

static void bad_figures_are_refused_by_name(void **state) {
    (void)state;
    amble_error error;
    const double bad[] = {NAN, INFINITY, -1, 1e30};
    for (int i = 0; i < 4; i++) {
        amble_stairs_def stairs = amble_stairs_defaults();
        stairs.count = i % 2 ? 0 : AMBLE_MAX_STAIRS + 1;
        assert_refused(amble_stairs_create(&stairs, &error), &error, "count");
        stairs.tread = bad[i];
        assert_refused(amble_stairs_create(&stairs, &error), &error, "tread");
        stairs.rise = bad[i];
        assert_refused(amble_stairs_create(&stairs, &error), &error, "rise");
        stairs.scale = bad[i];
        assert_refused(amble_stairs_create(&stairs, &error), &error, "scale");
        amble_ramp_def ramp = amble_ramp_defaults();
        ramp.length = bad[i];
        assert_refused(amble_ramp_create(&ramp, &error), &error, "length");
        ramp.slope = bad[i];
        assert_refused(amble_ramp_create(&ramp, &error), &error, "slope");
        assert_null(course_of(bad[i], 1));
    }
    assert_null(amble_stairs_create(NULL, NULL));
    assert_null(amble_ramp_create(NULL, NULL));
    assert_null(amble_course_create(NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_have_the_rise_tread_and_count_asked_for),
        cmocka_unit_test(a_ramp_has_the_slope_and_length_asked_for),
        cmocka_unit_test(the_course_can_be_crossed_wherever_a_foot_falls),
        cmocka_unit_test(the_course_scales_and_a_seed_changes_only_its_rubble),
        cmocka_unit_test(bad_figures_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
