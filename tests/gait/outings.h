/* Grounds, starts and walks that the gait's tests share. Lengths are in the body's legs. */
#ifndef AMBLE_TESTS_GAIT_OUTINGS_H
#define AMBLE_TESTS_GAIT_OUTINGS_H

#include <stdlib.h>

#include "support/blocks.h"
#include "support/trial.h"

#define FOR_EACH_BODY(body)                                                                        \
    for (int body##_index = 0; ((body) = amble_builtin_name(body##_index)); body##_index++)

#define FAR 100.0 /* further than any of them goes */

typedef enum {
    FORWARD,
    BACKWARD,
    SIDEWAYS
} Approach;

static inline Trial *trial_at(const char *body, amble_ground *ground, double x, double z,
                              float heading) {
    amble_walker_def def = amble_walker_defaults(NULL);
    def.at.x = x * leg_length_of(body);
    def.at.z = z * leg_length_of(body);
    def.heading = heading;
    return trial_begin_with(amble_rig_builtin(body, NULL, NULL), ground, def);
}

/* Sets off from the origin along +Z, at a share of its pace. */
static inline Trial *set_off(const char *body, amble_ground *ground, Approach approach,
                             float speed) {
    const float headings[] = {[FORWARD] = 0, [BACKWARD] = 180, [SIDEWAYS] = -90};
    Trial *trial = trial_at(body, ground, 0, 0, headings[approach]);
    if (approach == SIDEWAYS)
        trial_command(trial, 0, 0, speed);
    else
        trial_command(trial, approach == FORWARD ? speed : -speed, 0, 0);
    return trial;
}

static inline float progress_of(const Trial *trial) {
    return (float)trial_state(trial).position.z / trial->leg;
}

/* Metres a second, over its natural pace. */
static inline float effort_of(const Trial *trial) {
    amble_command velocity = trial_state(trial).velocity;
    return hypotf(velocity.speed, velocity.strafe) / trial->pace;
}

/* Whether it gets this far along Z without being blocked. */
static inline bool gets_to(Trial *trial, double z) {
    double deadline = amble_world_time(trial->world) + 8 * z * trial->beat;
    while (progress_of(trial) < z) {
        if (trial_state(trial).blocked || amble_world_time(trial->world) > deadline)
            return false;
        trial_frame(trial);
    }
    return true;
}

static inline void run_beats(Trial *trial, double beats) {
    trial_run(trial, beats * trial->beat);
}

/* The next footfall of any leg. */
static inline amble_event next_footfall(Trial *trial) {
    for (int frame = 0; frame < 10 * AMBLE_TICK_RATE; frame++) {
        trial_frame(trial);
        const amble_event *event = NULL;
        for (int i = 0; (event = amble_world_event(trial->world, i)); i++)
            if (event->kind == AMBLE_EVENT_FOOTFALL)
                return *event;
    }
    fail_msg("%s has stopped stepping", amble_rig_name(trial->rig));
    return (amble_event){0};
}

/* Ends a trial that must have kept within these limits. */
static inline void finish_within(Trial *trial, Figures limits) {
    bool held = is_within(trial, limits);
    trial_end(trial);
    assert_true(held);
}

static inline void finish(Trial *trial) {
    finish_within(trial, usual_limits());
}

static inline amble_ground *stairs_for(const char *body, double rise, double tread) {
    amble_stairs_def def = amble_stairs_defaults();
    def.scale = leg_length_of(body);
    def.rise = rise * def.scale;
    def.tread = tread * def.scale;
    def.count = 4;
    return amble_stairs_create(&def, NULL);
}

static inline amble_ground *ramp_for(const char *body, double degrees) {
    amble_ramp_def def = amble_ramp_defaults();
    def.scale = leg_length_of(body);
    def.slope = degrees;
    def.length = 2.5 * def.scale;
    return amble_ramp_create(&def, NULL);
}

/* The default hills, at the size that suits a body of this height. */
static inline amble_ground *hills_for(float height, uint32_t seed) {
    amble_hills_def def = amble_hills_defaults();
    def.seed = seed;
    def.cell = height / 4;
    return amble_hills_create(&def, NULL);
}

/* A floor, and from `edge` on another at `height`, or none if that is NaN. */
static inline amble_ground *step_for(const char *body, Blocks *blocks, double edge, double height) {
    double leg = leg_length_of(body);
    *blocks = (Blocks){0};
    add_slab(blocks, -FAR * leg, edge * leg, 0);
    if (!isnan(height))
        add_slab(blocks, edge * leg, FAR * leg, height * leg);
    return ground_of(blocks);
}

/* A plane through the origin, as a grid that reaches `half_side` each way. */
static inline amble_ground *plane_for(const char *body, double half_side, float rise_x,
                                      float rise_z) {
    float half = (float)half_side * leg_length_of(body);
    float heights[] = {half * (-rise_x - rise_z), half * (rise_x - rise_z),
                       half * (rise_z - rise_x), half * (rise_x + rise_z)};
    amble_grid_def def = amble_grid_defaults();
    def.columns = def.rows = 2;
    def.cell_x = def.cell_z = 2 * half;
    def.heights = heights;
    return amble_grid_create(&def, NULL);
}

#endif
