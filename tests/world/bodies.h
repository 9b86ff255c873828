/* What the tests of game features share. */
#ifndef AMBLE_TESTS_WORLD_BODIES_H
#define AMBLE_TESTS_WORLD_BODIES_H

#include "support/blocks.h"
#include "support/trial.h"

/* A test gets the name of its body as its state. */
#define FOR_BODY(test, body)                                                                       \
    { #test " (" body ")", test, NULL, NULL, body }
#define FOR_BIPEDS(test) FOR_BODY(test, "human"), FOR_BODY(test, "mech")
#define FOR_ALL(test) FOR_BIPEDS(test), FOR_BODY(test, "quadruped"), FOR_BODY(test, "hexapod")

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define FAR 1e4      /* metres: as good as endless */
#define RUNNING 2.5f /* of a natural pace */

#define assert_between(value, low, high) assert_true(is_between(#value, value, low, high))
#define assert_about(value, wanted, leeway)                                                        \
    assert_between(value, (wanted) - (leeway), (wanted) + (leeway))

static inline bool is_between(const char *name, double value, double low, double high) {
    if (!(value >= low && value <= high))
        print_error("%s is %g, and should be from %g to %g\n", name, value, low, high);
    return value >= low && value <= high;
}

/* For motion that is meant to be sudden: a landing, a shove, a kick or a controller's start. */
static inline Figures sudden_limits(void) {
    Figures limits = usual_limits();
    limits.snap = 1200;
    limits.jolt = 8;
    limits.overlap = 0.04f;
    return limits;
}

static inline void conclude(Trial *trial, Figures limits) {
    bool held = is_within(trial, limits);
    trial_end(trial);
    assert_true(held);
}

/* Runs for a time that is scaled to the body. */
static inline void run_beats(Trial *trial, double beats) {
    trial_run(trial, beats * trial->beat);
}

static inline int frames_in(const Trial *trial, double beats) {
    return (int)lround(beats * trial->beat / trial->frame_time);
}

static inline int count_events(const Trial *trial, amble_event_kind kind) {
    int count = 0;
    for (int i = 0; amble_world_event(trial->world, i); i++)
        count += amble_world_event(trial->world, i)->kind == kind;
    return count;
}

static inline uint32_t steps_taken(const Trial *trial) {
    uint32_t steps = 0;
    for (int leg = 0; leg < trial->leg_count; leg++)
        steps += trial_step(trial, leg).number;
    return steps;
}

static inline bool is_down(const Trial *trial, int leg) {
    return trial->now.gaps[leg] < 0.004f;
}

static inline int feet_down(const Trial *trial) {
    int count = 0;
    for (int leg = 0; leg < trial->leg_count; leg++)
        count += is_down(trial, leg);
    return count;
}

static inline float stature_of(const char *body) {
    Trial *trial = trial_begin(body, NULL);
    float stature = trial_pelvis(trial).y;
    trial_end(trial);
    return stature;
}

/* Upright on all its feet, with its pelvis about `stature` above `level`. */
static inline void assert_stands(const Trial *trial, float stature, double level) {
    assert_true(trial_state(trial).standing);
    assert_int_equal(feet_down(trial), trial->leg_count);
    assert_about(trial_pelvis(trial).y - level, stature, 0.05 * trial->leg);
}

#endif
