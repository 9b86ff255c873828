/* A character controller as games have them: it starts, stops and turns at once, snaps onto steps,
 * and falls when there is nothing under it. */
#ifndef AMBLE_TESTS_WORLD_CONTROLLER_H
#define AMBLE_TESTS_WORLD_CONTROLLER_H

#include "world/bodies.h"

#define SNAP_HEIGHT 0.25 /* leg lengths up or down */

typedef struct {
    Trial *trial;
    amble_placement at;
    double speed, strafe; /* shares of the body's pace, along +Z and +X */
    double climb;         /* metres a second */
    double radius;        /* leg lengths behind it at which ground still holds it up */
    bool falling;
    int jumps, landings; /* that the world has reported */
} Pawn;

static inline void move_pawn(Pawn *pawn) {
    const Trial *trial = pawn->trial;
    amble_point *at = &pawn->at.position;
    double seconds = trial->frame_time, snap = SNAP_HEIGHT * trial->leg;
    at->x += pawn->strafe * trial->pace * seconds;
    at->z += pawn->speed * trial->pace * seconds;
    double ground =
        amble_ground_height(trial->ground, (amble_point){at->x, at->y + snap, at->z}, NULL);
    amble_point behind = {at->x, at->y + snap, at->z - pawn->radius * trial->leg};
    double held = amble_ground_height(trial->ground, behind, NULL);
    ground = !pawn->falling && held == at->y ? fmax(ground, held) : ground;
    if (pawn->falling) {
        at->y += (pawn->climb - ONE_G * seconds / 2) * seconds;
        pawn->climb -= ONE_G * seconds;
    }
    pawn->falling = !(ground >= at->y - (pawn->falling ? 0 : snap));
    if (!pawn->falling) {
        at->y = ground;
        pawn->climb = 0;
    }
}

/* One frame, after which the walker must be exactly where the controller is. */
static inline void drive_frame(Pawn *pawn) {
    Trial *trial = pawn->trial;
    move_pawn(pawn);
    amble_point at = pawn->at.position;
    assert_true(amble_walker_follow(trial->world, trial->walker, at, pawn->at.heading, NULL));
    trial_frame(trial);
    amble_point walker = trial_state(trial).position;
    double miss = hypot(hypot(walker.x - at.x, walker.z - at.z), walker.y - at.y);
    assert_between(miss / trial->leg, 0, 1e-4);
    pawn->jumps += count_events(trial, AMBLE_EVENT_JUMPED);
    pawn->landings += count_events(trial, AMBLE_EVENT_LANDED);
}

static inline void drive(Pawn *pawn, double speed, double strafe, double beats) {
    pawn->speed = speed;
    pawn->strafe = strafe;
    for (int frame = frames_in(pawn->trial, beats); frame > 0; frame--)
        drive_frame(pawn);
}

/* The pelvis goes where the controller takes it, however suddenly. */
static inline Figures driven_limits(void) {
    Figures limits = sudden_limits();
    limits.jolt = INFINITY;
    return limits;
}

#endif
