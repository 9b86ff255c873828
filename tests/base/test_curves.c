/* The curves that the plan writes: a change of plan must never make one jump. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "gait/plan/shaping.h"

enum {
    TERMS = 6
};

static float slope_of(const float *arrival, float w) {
    const float half = 0.002f;
    return (arrival_at(arrival, TERMS, w + half) - arrival_at(arrival, TERMS, w - half)) /
           (2 * half);
}

static void a_spring_gives_the_same_in_one_step_as_in_many(void **state) {
    (void)state;
    Spring once = {1, -2, 3}, often = once;
    float whole = spring_advance(&once, interval_of(0.5f)), sum = 0;
    for (int i = 0; i < 30; i++)
        sum += spring_advance(&often, interval_of(0.5f / 30));
    assert_float_equal(once.value, often.value, 1e-4);
    assert_float_equal(once.rate, often.rate, 1e-3);
    assert_float_equal(whole, sum, 1e-4);
}

static void a_spring_coasts_for_twice_its_speed_over_its_rate_and_stops_dead(void **state) {
    (void)state;
    Spring spring = {1.5f, 0, 0};
    float distance = 0;
    for (int i = 0; i < 300; i++)
        distance += spring_advance(&spring, interval_of(1.0f / 60));
    assert_float_equal(distance, 2 * 1.5f / SPRING_RATE, 1e-5);
    assert_true(spring.value == 0 && spring.rate == 0);
}

static void a_spline_meets_its_keys_and_holds_the_last(void **state) {
    (void)state;
    const Key keys[] = {{0.2f, 1, 0.5f}, {0.5f, -1, 2}, {0.6f, 0.25f, 0}};
    Spline spline = {.start = 3, .pieces[0].linear = -1};
    amb_spline_through(&spline, keys, 3, 0);
    for (int i = 0; i < 3; i++) {
        assert_float_equal(spline_at(&spline, keys[i].time).value, keys[i].value, 1e-4);
        assert_float_equal(spline_at(&spline, keys[i].time).rate, keys[i].rate, 1e-3);
    }
    assert_float_equal(spline_at(&spline, 50).value, 0.25, 1e-4);

    Motion before = spline_at(&spline, 0.3f);
    amb_spline_restart(&spline, 0.3f);
    amb_spline_through(&spline, keys, 1, 0);
    assert_true(spline_at(&spline, 0).value == before.value);
    assert_true(spline_at(&spline, 0).rate == before.rate);
}

static void a_key_that_is_too_near_gives_way(void **state) {
    (void)state;
    Spline spline = {0};
    amb_spline_through(&spline, &(Key){0.1f, 5, 0}, 1, 10);
    assert_float_equal(spline_at(&spline, 0.1f).value, 0.5 * 10 * 0.1 * 0.1, 1e-5);
}

static void steering_a_swing_keeps_its_place_and_speed(void **state) {
    (void)state;
    float arrival[TERMS] = {2};
    amb_arrive_at(arrival, 1, 5);
    amb_add_lobe(arrival, 1, LOBE_EARLY, 0.3f);
    assert_float_equal(arrival_at(arrival, TERMS, 1), 2, 1e-4);
    float place = arrival_at(arrival, TERMS, 0.6f), slope = slope_of(arrival, 0.6f);

    amb_arrive_at(arrival, 0.6f, 4);
    amb_add_lobe(arrival, 0.6f, LOBE_LATE, 0.2f);
    amb_add_lobe(arrival, 0.6f, LOBE_MIDDLE, 0.1f);
    assert_float_equal(arrival_at(arrival, TERMS, 0.6f), place, 1e-4);
    assert_float_equal(slope_of(arrival, 0.6f), slope, 0.02);
    assert_true(arrival_at(arrival, TERMS, 0) == 4);
}

static void each_lobe_peaks_at_its_height(void **state) {
    (void)state;
    const float peaks[] = {[LOBE_EARLY] = 2 / 3.0f, [LOBE_MIDDLE] = 0.5f, [LOBE_LATE] = 1 / 3.0f};
    for (int lobe = LOBE_EARLY; lobe <= LOBE_LATE; lobe++) {
        float arrival[TERMS] = {0};
        amb_add_lobe(arrival, 0.5f, (Lobe)lobe, 0.25f);
        assert_float_equal(arrival_at(arrival, TERMS, 0.5f * peaks[lobe]), 0.25, 1e-5);
        assert_float_equal(lobe_at((Lobe)lobe, peaks[lobe]), 1, 1e-5);
    }
}

static void restarting_a_swing_keeps_its_place_and_speed(void **state) {
    (void)state;
    float arrival[TERMS] = {1, -3, 2, 0.5f, -1, 0.5f};
    float place = arrival_at(arrival, TERMS, 0.4f), speed = -2 * slope_of(arrival, 0.4f);
    amb_arrival_restart(arrival, TERMS, 0.4f, 2, 0.25f);
    assert_float_equal(arrival_at(arrival, TERMS, 1), place, 1e-5);
    assert_float_equal(-slope_of(arrival, 1) / 0.25f, speed, 1e-2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_gives_the_same_in_one_step_as_in_many),
        cmocka_unit_test(a_spring_coasts_for_twice_its_speed_over_its_rate_and_stops_dead),
        cmocka_unit_test(a_spline_meets_its_keys_and_holds_the_last),
        cmocka_unit_test(a_key_that_is_too_near_gives_way),
        cmocka_unit_test(steering_a_swing_keeps_its_place_and_speed),
        cmocka_unit_test(each_lobe_peaks_at_its_height),
        cmocka_unit_test(restarting_a_swing_keeps_its_place_and_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
