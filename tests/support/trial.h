/* One walker on a ground, measured on every frame from its matrices and its parts' surfaces.
 *
 * With AMBLE_TRIAL_LOG set in the environment, a trial prints its figures when it ends. */
#ifndef AMBLE_TESTS_SUPPORT_TRIAL_H
#define AMBLE_TESTS_SUPPORT_TRIAL_H

#include "support/surface.h"

#define TICK (1.0 / AMBLE_TICK_RATE)
#define ONE_G 9.81f /* metres a second squared */

/* Lengths are in leg lengths and times are scaled to match, so that one limit serves every body.
 * Each is the worst so far. */
typedef struct {
    float slide;       /* the sum of all that soles have moved along ground that they touch */
    float penetration; /* of any part, under the ground */
    float floating;    /* the gap under a foot that the walker calls planted */
    float snap;        /* the angular acceleration of a leg's segment, in radians a second^2 */
    float jolt;        /* the acceleration of the pelvis, in gravities */
    float overlap;     /* of two legs */
    float stretch;     /* of a bone */
} Figures;

/* The walker on one frame, relative to the world's origin. */
typedef struct {
    Vec points[MAX_SPOTS];
    amble_hit hits[MAX_SPOTS];
    Frame joints[AMBLE_MAX_JOINTS];
    Vec spins[AMBLE_MAX_JOINTS]; /* radians a second, since the frame before */
    Vec velocity;                /* of the pelvis in metres a second, likewise */
    float gaps[AMBLE_MAX_LEGS];  /* leg lengths under each foot; infinite over nothing */
    float lowest_gap;
    double seconds; /* since the frame before; 0 if there was none */
} Sighting;

typedef struct {
    amble_rig *rig;
    amble_ground *ground;
    amble_world *world;
    amble_walker walker;
    int leg_count;
    float leg;   /* metres */
    float beat;  /* seconds that match one second of a body with legs 1 m long */
    float pace;  /* its natural speed */
    float scale; /* of the rig */
    double frame_time;

    Figures worst;
    Figures when; /* the world's time at which each was at its worst */
    Sighting now, before;
    Surface surface;
} Trial;

/* The four kinds of body that most trials loop over, from index 0 until NULL. */
const char *trial_body(int index);
float leg_length_of(const char *body);

/* A built-in body that stands at the origin, facing +Z. The trial takes the ground over, and NULL
 * is the level plane. Its world reports events. */
Trial *trial_begin(const char *body, amble_ground *ground);
/* The same for any rig, which it also takes over, and any place. */
Trial *trial_begin_with(amble_rig *rig, amble_ground *ground, amble_walker_def def);
void trial_end(Trial *trial);

/* Steps the world by one `frame_time`, and measures. */
void trial_frame(Trial *trial);
void trial_run(Trial *trial, double seconds);
/* Speeds are shares of its natural pace, and the turn is in degrees a second. */
void trial_command(Trial *trial, float speed, float turn, float strafe);
/* Tells both the world and the measurements that a support has moved. */
void trial_move_support(Trial *trial, uint32_t support, amble_placement from, amble_placement to);
/* Takes the present pose as a fresh start, as after a teleport. It keeps the figures. */
void trial_cut(Trial *trial);

amble_walker_state trial_state(const Trial *trial);
amble_step trial_step(const Trial *trial, int leg);
Vec trial_pelvis(const Trial *trial);
Vec trial_foot(const Trial *trial, int leg);

/* What any ordinary motion keeps within. */
Figures usual_limits(void);
/* Prints each figure that is past its limit, and when. */
bool is_within(const Trial *trial, Figures limits);

#endif
