/* The stages of a plan that carry the body over its feet: its height, sway and tilt. */
#ifndef AMBLE_GAIT_PLAN_CARRIAGE_H
#define AMBLE_GAIT_PLAN_CARRIAGE_H

#include "gait/plan/planning.h"

#define MOST_SWAY 0.8f /* of the way over a foot */

/* sway.c, for a biped */
void amb_plan_sway(Planning *p);
/* Metres from the root to a foot, to the left. */
float amb_aside_of(Planning *p, int limb, float time);

/* rest.c, for any body that has stopped */
void amb_plan_rest(Planning *p);
/* With a leg out of use, metres to the left that the body stands, to be over the rest. */
float amb_balancing_sway(Planning *p, float time);

/* gesture.c, for a biped; it overrides the spine's bend in a jump */
void amb_plan_gesture(Planning *p);

/* push.c */
/* The most heel-up that a foot may use to lengthen its leg, with its hip here. */
float amb_push_allowed(const Planning *p, int limb, Frame sole, Vec hip);
/* Needs the pelvis's height planned. */
void amb_plan_push(Planning *p);

/* ceiling.c */
/* The greatest height that keeps a leg within `reach`, with its foot rolled by `pitch`. */
float amb_leg_ceiling(Planning *p, int limb, Frame trunk, float pitch, float reach);
/* The same for a leg that rolls as it already means to, and is `slack` shorter than standing. */
float amb_rolling_ceiling(Planning *p, int limb, Frame trunk, float time, float slack);
/* If a planted leg has been holding the pelvis below its plan, goes on from where it really is. */
void amb_accept_height(Planning *p);
float amb_standing_height(Planning *p, float time);
/* Metres by which the planned height is more than the legs that are down at this time allow. */
float amb_excess_height(Planning *p, float time);
/* With no foot down, the key at which the fall ends. False if one is down. */
bool amb_touchdown_key(Planning *p, Key *key);

/* pelvis.c, for a biped */
void amb_plan_height(Planning *p);

/* tilt.c, for a squat biped; they do nothing for any other body */
void amb_start_tilt(Planning *p);
void amb_plan_tilt(Planning *p);

/* trunk.c, for more legs */
void amb_level_trunk(Planning *p);
void amb_plan_trunk_sway(Planning *p);
/* Also says where the height should head, unless a jump has other ideas. */
void amb_plan_trunk_tilt(Planning *p, Key *height);
void amb_plan_trunk_height(Planning *p, Key key);

/* balance.c, for more legs than two */
/* Whether the other feet are down, with the body's weight over them. */
bool amb_can_spare(Planning *p, int limb);
/* Metres that the trunk must move, from this time, before a leg can be spared. */
float amb_shift_to_spare(Planning *p, int limb, float time);
/* After the trunk's tilt has been planned. In any gait but the crawl it takes the shift back. */
void amb_plan_weight_shift(Planning *p);

#endif
