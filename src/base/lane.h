/* The lane type: one number for each of AMB_LANES walkers. With one lane, the default, it is a
 * plain float, so the same source is the core's scalar maths and its vector maths.
 *
 * Everything here is built from exactly rounded operations, so every width, compiler and processor
 * gives the same bits. The core calls nothing inexact from libm. */
#ifndef AMBLE_BASE_LANE_H
#define AMBLE_BASE_LANE_H

#include <stdbool.h>
#include <stdint.h>

#ifndef AMB_LANES
#define AMB_LANES 1
#endif

/* A build for size leaves scalar maths to the compiler's judgement. */
#if defined(__OPTIMIZE_SIZE__) && AMB_LANES == 1
#define AMB_INLINE static inline
#else
#define AMB_INLINE static inline __attribute__((always_inline))
#endif

#define PI 3.14159265f
#define RADIANS_PER_DEGREE (PI / 180)

#if AMB_LANES == 1

typedef float lane;
typedef int lane_mask;

AMB_INLINE lane splat(float x) {
    return x;
}

AMB_INLINE lane pick(lane_mask condition, lane yes, lane no) {
    return condition ? yes : no;
}

AMB_INLINE lane square_root(lane x) {
    return __builtin_sqrtf(x);
}

#else

typedef float lane __attribute__((vector_size(4 * AMB_LANES)));
typedef int32_t lane_mask __attribute__((vector_size(4 * AMB_LANES)));

AMB_INLINE lane splat(float x) {
    return x - (lane){0}; /* subtracting zero keeps the sign of -0, so it compiles to nothing */
}

AMB_INLINE lane pick(lane_mask condition, lane yes, lane no) {
    return (lane)((condition & (lane_mask)yes) | (~condition & (lane_mask)no));
}

AMB_INLINE bool is_all(lane_mask condition) {
#if AMB_LANES == 8 && defined(__AVX__)
    return __builtin_ia32_movmskps256((lane)condition) == 0xFF;
#elif AMB_LANES == 4 && defined(__SSE__)
    return __builtin_ia32_movmskps((lane)condition) == 0xF;
#elif AMB_LANES == 4 && defined(__wasm_simd128__)
    return __builtin_wasm_all_true_i32x4(condition);
#else
    int32_t all = -1;
    for (int i = 0; i < AMB_LANES; i++)
        all &= condition[i];
    return all != 0;
#endif
}

AMB_INLINE lane square_root(lane x) {
#if AMB_LANES == 8 && defined(__AVX__)
    return __builtin_ia32_sqrtps256(x);
#elif AMB_LANES == 4 && defined(__SSE__)
    return __builtin_ia32_sqrtps(x);
#elif AMB_LANES == 4 && defined(__wasm_simd128__)
    return __builtin_wasm_sqrt_f32x4(x);
#else
    for (int i = 0; i < AMB_LANES; i++)
        x[i] = __builtin_sqrtf(x[i]);
    return x;
#endif
}

#endif

/* From and to floats in a row, however they are aligned. */
AMB_INLINE lane load_lanes(const float *values) {
    lane lanes;
    __builtin_memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

AMB_INLINE void store_lanes(float *values, lane lanes) {
    __builtin_memcpy(values, &lanes, sizeof lanes);
}

/* Defined as compare and select, which is exactly what x86's own instructions do. */
AMB_INLINE lane lesser(lane a, lane b) {
#if AMB_LANES == 8 && defined(__AVX__)
    return __builtin_ia32_minps256(a, b);
#elif AMB_LANES == 4 && defined(__SSE__)
    return __builtin_ia32_minps(a, b);
#elif AMB_LANES == 4 && defined(__wasm_simd128__)
    return __builtin_wasm_pmin_f32x4(b, a);
#else
    return pick(a < b, a, b);
#endif
}

AMB_INLINE lane greater(lane a, lane b) {
#if AMB_LANES == 8 && defined(__AVX__)
    return __builtin_ia32_maxps256(a, b);
#elif AMB_LANES == 4 && defined(__SSE__)
    return __builtin_ia32_maxps(a, b);
#elif AMB_LANES == 4 && defined(__wasm_simd128__)
    return __builtin_wasm_pmax_f32x4(b, a);
#else
    return pick(a > b, a, b);
#endif
}

AMB_INLINE lane at_least(lane x, float low) {
    return greater(x, splat(low));
}

AMB_INLINE lane at_most(lane x, float high) {
    return lesser(x, splat(high));
}

AMB_INLINE lane clamp(lane x, float low, float high) {
    return at_most(at_least(x, low), high);
}

AMB_INLINE lane absolute(lane x) {
    return greater(x, -x);
}

AMB_INLINE lane square(lane x) {
    return x * x;
}

AMB_INLINE lane mix(lane from, lane to, lane share) {
    return from + (to - from) * share;
}

/* From 0 at x <= 0 to 1 at x >= 1, level at both ends. */
AMB_INLINE lane smoothstep(lane x) {
    x = clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

/* The greater of two, with the corner rounded where they are within `width` of each other. */
AMB_INLINE lane smooth_greater(lane a, lane b, lane width) {
    lane overlap = at_least(width - absolute(a - b), 0);
    return greater(a, b) + overlap * overlap / at_least(4 * width, 1e-9f);
}

AMB_INLINE lane smooth_lesser(lane a, lane b, lane width) {
    return -smooth_greater(-a, -b, width);
}

/* For |x| < 2^22: adding 1.5 x 2^23 pushes the fraction out of a float. */
AMB_INLINE lane nearest_whole(lane x) {
    return (x + 12582912.0f) - 12582912.0f;
}

/* Into -pi to pi. */
AMB_INLINE lane wrap_angle(lane radians) {
    return radians - nearest_whole(radians * (0.5f / PI)) * (2 * PI);
}

/* An angle as its sine and cosine. */
typedef struct {
    lane sin, cos;
} Turn;

AMB_INLINE Turn turn_sum(Turn a, Turn b) {
    return (Turn){a.sin * b.cos + a.cos * b.sin, a.cos * b.cos - a.sin * b.sin};
}

/* Taylor series, good to a float's last digits within a quarter turn of zero. */
AMB_INLINE Turn small_turn(lane x) {
    lane xx = x * x;
    lane sin_tail =
        1 / 120.0f + xx * (-1 / 5040.0f + xx * (1 / 362880.0f - xx * (1 / 39916800.0f)));
    lane cos_tail = 1 / 24.0f + xx * (-1 / 720.0f + xx * (1 / 40320.0f - xx * (1 / 3684000.0f)));
    return (Turn){x + x * xx * (-1 / 6.0f + xx * sin_tail), 1 + xx * (-0.5f + xx * cos_tail)};
}

/* Quicker, and as good within a sixteenth of a turn. */
AMB_INLINE Turn slight_turn(lane x) {
    lane xx = x * x;
    return (Turn){x + x * xx * (-1 / 6.0f + xx * (1 / 120.0f)),
                  1 + xx * (-0.5f + xx * (1 / 24.0f - xx * (1 / 720.0f)))};
}

/* Quicker still, for a gesture: a true turn, but one that falls short, by 1% at a quarter turn. It
 * comes from a series for the tangent of half the angle. */
AMB_INLINE Turn loose_turn(lane x) {
    lane xx = x * x, tangent = x * (0.5f + xx * (1 / 24.0f + xx * (1 / 240.0f)));
    lane one_plus_cos = 2 / (1 + tangent * tangent);
    return (Turn){tangent * one_plus_cos, one_plus_cos - 1};
}

/* Any angle: take out whole half turns, each of which flips both signs. */
AMB_INLINE Turn turn_of(lane radians) {
    lane halves = nearest_whole(radians * (1 / PI));
    lane odd = absolute(halves - 2 * nearest_whole(0.5f * halves));
    lane sign = 1 - 2 * odd;
    Turn rest = small_turn(radians - halves * PI);
    return (Turn){sign * rest.sin, sign * rest.cos};
}

/* As atan2(y, x), to within 1e-6 radians. */
AMB_INLINE lane angle_of(lane y, lane x) {
    lane across = absolute(y), along = absolute(x);
    lane tangent = lesser(across, along) / at_least(greater(across, along), 1e-30f);
    /* Halving the angle brings it within an eighth of a half turn, where the series is quick. */
    lane t = tangent / (1 + square_root(1 + tangent * tangent)), tt = t * t;
    lane tail = 1 / 9.0f + tt * (-1 / 11.0f + tt * (1 / 15.0f));
    lane angle = 2 * t * (1 + tt * (-1 / 3.0f + tt * (1 / 5.0f + tt * (-1 / 7.0f + tt * tail))));
    angle = pick(across > along, PI / 2 - angle, angle);
    angle = pick(x < 0, PI - angle, angle);
    return pick(y < 0, -angle, angle);
}

/* e^-x for x >= 0: a series for a sixteenth of it, squared four times. */
AMB_INLINE lane decay_of(lane x) {
    lane h = x * (1 / 16.0f);
    lane growth = 1 + h * (1 + h * (0.5f + h * (1 / 6.0f + h * (1 / 24.0f))));
    return square(square(square(square(1 / growth))));
}

#endif
