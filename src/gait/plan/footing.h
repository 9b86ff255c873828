/* The stages of a plan for a body that jumps, falls, staggers or is carried. */
#ifndef AMBLE_GAIT_PLAN_FOOTING_H
#define AMBLE_GAIT_PLAN_FOOTING_H

#include "gait/plan/planning.h"

/* Metres of crouch for each one above standing, at which it leaves the ground or meets it. */
#define CROUCH_PER_STRETCH 3
#define LEAST_CROUCH 0.03f /* metres, so that even a light landing or a stiff leg gives */

/* room.c */
typedef struct {
    Vec from, velocity; /* of the point between its feet */
} Throw;
/* 0 if it would meet a wall, or ground that it cannot stand and stop on, or nothing. */
float amb_flight_time(Planning *p, const Throw *flight);
/* How many of the `wanted` metres it can stagger from a place, along a level `way`. */
float amb_room_to_coast(Planning *p, Vec place, Vec way, float wanted);

/* jump.c */
void amb_prepare_jump(Planning *p);
void amb_schedule_take_off(Planning *p);
void amb_plan_crouch(Planning *p);
void amb_take_off(Planning *p);

/* flight.c */
/* For leaving the ground or meeting it at this speed: how far it crouches, and hip to ankle. */
float amb_crouch_depth(const Planning *p, float speed);
float amb_flight_reach(const Planning *p, int limb, float speed);
float amb_deepest_crouch(const Planning *p, float upright); /* as a height of the pelvis */
/* Makes a level trunk's bounce a part of its height, so that gravity governs all of it. */
void amb_fold_bounce(Planning *p);
/* Sends every foot to ground that is about this far off and this high, over lobes of `height`. */
void amb_come_down(Planning *p, float seconds, float level, float height);
int64_t amb_landing_tick(const Planning *p);
void amb_notice_landing(Planning *p);
/* Plans the height of a flight and of sinking into its landing. False if it is doing neither. */
bool amb_plan_landing(Planning *p);
float amb_first_landing(const Planning *p);
/* These three are for a body that is CARRIED. */
void amb_leave_ground(Planning *p);
void amb_watch_for_ground(Planning *p);
void amb_plan_carried_height(Planning *p);

/* stagger.c */
void amb_feel_shove(Planning *p);
/* After the usual steps: redirects wrong-footed ones, and leaves the ground or comes back to it. */
void amb_keep_footing(Planning *p);
/* After the height has been planned. */
void amb_keep_body_up(Planning *p);

/* follow.c */
/* Metres from a place down to the ground under it or just beside it, or NaN. */
float amb_gap_below(const Planning *p, Vec place);
bool amb_is_carried_off(const Planning *p);

#endif
