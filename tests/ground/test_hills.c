/* Generated hills repeat, grow with each pass, and can be walked. */
#include "rig/support.h"

static amble_ground *grow(uint32_t seed, int passes, int samples, double cell) {
    amble_hills_def def = amble_hills_defaults();
    def.seed = seed;
    def.passes = passes;
    def.samples = samples;
    def.cell = cell;
    return amble_hills_create(&def, NULL);
}

typedef struct {
    double mean_slope, steepest; /* degrees */
    double steep_share;          /* of the triangles, over 26 degrees */
    double relief_near_middle;   /* within 20 metres */
    uint32_t hash;
} Survey;

static uint32_t hash_of(const amble_grid *grid) {
    const unsigned char *bytes = (const unsigned char *)grid->heights;
    uint32_t hash = 2166136261;
    for (size_t i = 0; i < sizeof(float) * (size_t)grid->rows * (size_t)grid->columns; i++)
        hash = (hash ^ bytes[i]) * 16777619;
    return hash;
}

static Survey survey(uint32_t seed, int passes) {
    enum {
        HALF = 64,
        TRIANGLES = 8 * HALF * HALF
    };
    amble_ground *ground = grow(seed, passes, 2 * HALF + 1, 1);
    Survey found = {.hash = hash_of(amble_ground_grid(ground))};
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < TRIANGLES; i++) {
        int column = i / 2 % (2 * HALF) - HALF, row = i / (4 * HALF) - HALF;
        amble_point at = {column + (i % 2 ? 0.25 : 0.75), 0, row + 0.5};
        amble_vec3 normal;
        double height = amble_ground_height(ground, at, &normal);
        double slope = acos((double)normal.y) / RADIANS_PER_DEGREE;
        found.mean_slope += slope / TRIANGLES;
        found.steepest = fmax(found.steepest, slope);
        found.steep_share += slope > 26 ? 1.0 / TRIANGLES : 0;
        if (hypot(at.x, at.z) < 20) {
            low = fmin(low, height);
            high = fmax(high, height);
        }
    }
    found.relief_near_middle = high - low;
    amble_ground_destroy(ground);
    return found;
}

static void no_passes_is_level(void **state) {
    (void)state;
    amble_ground *ground = grow(5, 0, 65, 1);
    assert_true(amble_ground_grid(ground)->lowest == 0 && amble_ground_grid(ground)->highest == 0);
    amble_ground_destroy(ground);
}

static void more_passes_are_less_level(void **state) {
    (void)state;
    const int passes[] = {1, 2, 3, 10, 11, 39, 40, 41, 100, 199, AMBLE_MAX_PASSES};
    for (uint32_t seed = 0; seed < 2; seed++) {
        double last = 0;
        for (size_t i = 0; i < sizeof passes / sizeof *passes; i++) {
            double slope = survey(seed, passes[i]).mean_slope;
            assert_true(slope > last);
            last = slope;
        }
    }
}

/* Saved scenes name their ground by seed, so its bits may not change with the build. */
static void a_seed_gives_the_same_bits_everywhere(void **state) {
    (void)state;
    assert_int_equal(survey(1, 40).hash, 0x759fefff);
    assert_int_not_equal(survey(2, 40).hash, survey(1, 40).hash);
}

static void default_hills_are_hilly_but_walkable(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 12; seed++) {
        Survey found = survey(seed, amble_hills_defaults().passes);
        assert_true(found.relief_near_middle > 3);
        assert_true(found.steepest < 32);
        assert_true(found.steep_share < 0.05);
    }
}

static void heights_scale_with_the_cell(void **state) {
    (void)state;
    amble_ground *large = grow(3, 40, 20, 1), *small = grow(3, 40, 20, 0.25);
    for (int i = 0; i < 20 * 20; i++)
        assert_true(amble_ground_grid(large)->heights[i] ==
                    4 * amble_ground_grid(small)->heights[i]);
    amble_ground_destroy(large);
    amble_ground_destroy(small);
}

static void definitions_are_checked_up_to_their_limits(void **state) {
    (void)state;
    assert_null(grow(1, -1, 9, 1));
    assert_null(grow(1, AMBLE_MAX_PASSES + 1, 9, 1));
    assert_null(grow(1, 40, 1, 1));
    assert_null(grow(1, 40, INT32_MAX, 1));
    assert_null(grow(1, 40, 9, -1));
    assert_null(amble_hills_create(NULL, NULL));
    amble_ground *least = grow(UINT32_MAX, AMBLE_MAX_PASSES, 2, 1);
    assert_true(isfinite(amble_ground_height(least, (amble_point){0}, NULL)));
    amble_ground_destroy(least);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_passes_is_level),
        cmocka_unit_test(more_passes_are_less_level),
        cmocka_unit_test(a_seed_gives_the_same_bits_everywhere),
        cmocka_unit_test(default_hills_are_hilly_but_walkable),
        cmocka_unit_test(heights_scale_with_the_cell),
        cmocka_unit_test(definitions_are_checked_up_to_their_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
