/* The stages of a plan that decide where a foot lands, and its way there. */
#ifndef AMBLE_GAIT_PLAN_FEET_H
#define AMBLE_GAIT_PLAN_FEET_H

#include "gait/plan/planning.h"

/* foothold.c */
/* Where a foot belongs, ignoring the ground, when the root is on this course. */
Foothold amb_home_of(const Planning *p, int limb, const Course *course);
/* Whether a foot that lands then can go straight to where it will stand. */
bool amb_is_last_step(Planning *p, float landing);
Foothold amb_wanted_foothold(Planning *p, int limb, float landing);
/* Metres of height by which a foot may be off the surface that the body's path is on. */
float amb_path_tolerance(const Limb *limb);
/* Moves a wanted foothold onto ground that will bear it. False if there is none near. */
bool amb_find_foothold(Planning *p, int limb, Foothold *foothold);
/* How far a foot here must move outward to be clear of the opposite one, side to side. */
float amb_crowding(const Planning *p, int limb, const Foothold *foothold, Vec *outward);

/* sole.c: lays the sole on the ground, and says how uneven that is. NaN if there is none. */
float amb_fit_sole(const Planning *p, int limb, Foothold *foothold);
/* Notes whether the heel or the ball is over an edge at a foothold. */
void amb_note_overhang(const Planning *p, int limb, const Foothold *foothold);

/* search.c */
bool amb_search_foothold(const Planning *p, int limb, Foothold *foothold);

/* swing.c */
void amb_plant(Planning *p, int limb, const Foothold *foothold);
/* Starts a new swing from wherever the foot is, and aims it at a foothold. */
void amb_launch(Planning *p, int limb, const Foothold *to, float seconds, float pitch);
void amb_lift(Planning *p, int limb);
void amb_resteer(Planning *p, int limb);
void amb_note_ground(Planning *p, int limb);

/* clearance.c: bends the rest of a swing around the other leg and over the ground. False if
 * something stands right beside one of its ends. */
bool amb_clear_swing(Planning *p, int limb, bool closely);

/* leap.c */
typedef struct {
    float seconds;
    float level, leeway; /* where the ground is expected, and how far from that it may be */
    float height;        /* of extra lobes */
    bool trails;         /* it lands a step after the body does, so only its first lobe is high */
} Leap;
/* Near where the foot is wanted, or else nearer the body. False if it is left in the air. */
bool amb_find_landing(Planning *p, int limb, Leap leap, Foothold *foothold);
float amb_level_leeway(Planning *p, int limb); /* the usual one */
/* For a walker that has just been placed, and so stands at level 0. */
bool amb_is_past_cliff(Planning *p, int limb, const Foothold *foothold);
void amb_leap_to(Planning *p, int limb, Leap leap, const Foothold *to);
void amb_leap(Planning *p, int limb, Leap leap);
/* Draws a foot up under a body that rises by so much meanwhile. */
void amb_tuck(Planning *p, int limb, float seconds, float rise);
/* Before launching a foot that may be tucked. */
void amb_untuck(Planning *p, int limb);

/* taken.c: legs that the caller has taken from the gait. */
void amb_obey_leg_orders(Planning *p);

static inline float distance_from_home(const Planning *p, int limb, Vec place,
                                       const Course *course) {
    return level_length(subtract(place, amb_home_of(p, limb, course).place));
}

/* Over the whole of a swing that has just been launched. */
static inline void add_place_lobe(Step *step, Lobe lobe, Vec travel, float height) {
    amb_add_lobe(step->x, 1, lobe, travel.x);
    amb_add_lobe(step->y, 1, lobe, travel.y + height);
    amb_add_lobe(step->z, 1, lobe, travel.z);
}

#endif
