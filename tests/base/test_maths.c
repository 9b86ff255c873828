/* The core's own polynomials against the C library's, and the matrix helpers. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "base/vector.h"

static void sines_and_cosines_hold_over_many_turns(void **state) {
    (void)state;
    for (int i = -20000; i <= 20000; i++) {
        float angle = (float)i * 0.001f;
        Turn turn = turn_of(angle);
        assert_float_equal(turn.sin, sin(angle), 2e-6);
        assert_float_equal(turn.cos, cos(angle), 2e-6);
    }
}

static void the_quicker_series_hold_in_their_ranges(void **state) {
    (void)state;
    for (int i = -1000; i <= 1000; i++) {
        float share = (float)i * 0.001f, slight = share * PI / 8, small = share * PI / 2;
        assert_float_equal(slight_turn(slight).sin, sin(slight), 5e-7);
        assert_float_equal(slight_turn(slight).cos, cos(slight), 5e-7);
        assert_float_equal(small_turn(small).sin, sin(small), 5e-7);
        assert_float_equal(small_turn(small).cos, cos(small), 5e-7);
    }
}

static void angles_hold_in_every_quadrant(void **state) {
    (void)state;
    for (int i = -3141; i <= 3141; i++) {
        float angle = (float)i * 0.001f;
        assert_float_equal(angle_of(3 * sinf(angle), 3 * cosf(angle)), angle, 2e-6);
    }
    assert_float_equal(angle_of(0, 0), 0, 0);
}

static void decay_holds_over_a_second_of_spring(void **state) {
    (void)state;
    for (int i = 0; i <= 600; i++)
        assert_float_equal(decay_of((float)i * 0.01f), exp(-0.01 * i), 2e-5);
}

static void a_smooth_maximum_is_exact_away_from_its_corner(void **state) {
    (void)state;
    assert_float_equal(smooth_greater(1, 0.5f, 0.4f), 1, 0);
    assert_float_equal(smooth_greater(1, 1, 0), 1, 0);
    assert_float_equal(smooth_greater(1, 1, 0.4f), 1.1, 1e-6);
    assert_float_equal(smooth_lesser(1, 1, 0.4f), 0.9, 1e-6);
}

static void a_sheared_matrix_times_its_inverse_is_the_identity(void **state) {
    (void)state;
    amble_matrix sheared = {{{2, 0.5f, 0, 3}, {0, -1, 0.25f, -4}, {1, 0, 3, 5}}};
    amble_matrix inverse = amble_matrix_inverse(&sheared);
    amble_matrix product = amble_matrix_multiply(&sheared, &inverse);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            assert_float_equal(product.m[row][column], row == column, 1e-5);
    assert_float_equal(amble_matrix_apply(&sheared, (amble_vec3){1, 2, 3}).x, 6, 0);
}

static void a_flat_matrix_inverts_to_the_identity(void **state) {
    (void)state;
    amble_matrix flat = {{{1, 0, 0, 7}, {0, 0, 0, 0}, {0, 0, 1, 0}}};
    amble_matrix inverse = amble_matrix_inverse(&flat), identity = amble_matrix_identity();
    assert_memory_equal(&inverse, &identity, sizeof identity);
}

static void random_numbers_fill_their_range_evenly(void **state) {
    (void)state;
    enum {
        BINS = 10,
        DRAWS = 100000
    };
    int counts[BINS] = {0};
    for (uint32_t i = 0; i < DRAWS; i++) {
        float value = random_at(i / 100, i % 100);
        assert_true(value >= -1 && value < 1);
        counts[(int)((value + 1) / 2 * BINS) % BINS]++;
    }
    for (int bin = 0; bin < BINS; bin++)
        assert_in_range(counts[bin], DRAWS / BINS - 400, DRAWS / BINS + 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_cosines_hold_over_many_turns),
        cmocka_unit_test(the_quicker_series_hold_in_their_ranges),
        cmocka_unit_test(angles_hold_in_every_quadrant),
        cmocka_unit_test(decay_holds_over_a_second_of_spring),
        cmocka_unit_test(a_smooth_maximum_is_exact_away_from_its_corner),
        cmocka_unit_test(a_sheared_matrix_times_its_inverse_is_the_identity),
        cmocka_unit_test(a_flat_matrix_inverts_to_the_identity),
        cmocka_unit_test(random_numbers_fill_their_range_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
