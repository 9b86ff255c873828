/* The stages of a plan that decide how fast the root goes, and which foot lifts when. */
#ifndef AMBLE_GAIT_PLAN_PACE_H
#define AMBLE_GAIT_PLAN_PACE_H

#include "gait/plan/planning.h"

/* goals.c: sets the root's goals from the command, as far as the ground ahead allows. */
void amb_obey_command(Planning *p);
/* For when a foot has nowhere to go. */
void amb_stop_over_feet(Planning *p);

/* governor.c: lowers the root's goals to what a robot's motors can keep up with. */
void amb_spare_motors(Planning *p);

/* pattern.c */
void amb_limit_goals(Planning *p);
void amb_choose_rhythm(Planning *p, bool stepping);
/* The phase of the gait at which a leg lifts. */
float amb_lift_phase(const Planning *p, int limb);

/* beat.c: each changes nothing for a walker that has no beat, or one that it cannot keep. */
float amb_cycle_to_beat(const Planning *p, float cycle);
/* The leg whose turn to lift is nearest to this time. */
int amb_first_on_beat(const Planning *p, float notice, int otherwise);
/* Brings the coming lift-offs nearer to the beat. */
void amb_catch_beat(Planning *p);

/* schedule.c */
/* Whether a leg may not lift while the other is in the air. */
bool amb_limbs_conflict(const Planning *p, int limb, int other);
/* The time, up to `until`, for which a foot can stay where its step ends. */
float amb_time_in_range(Planning *p, int limb, float until);
void amb_start_cycle(Planning *p, int first_limb, float wait);
void amb_count_lift(Planning *p, int limb);
void amb_schedule_lifts(Planning *p);
void amb_set_lift(Planning *p, int limb, float time);

/* crawl.c */
float amb_crawl_speed(const Body *body);
Rhythm amb_crawl_rhythm(const Body *body, float speed);
/* Slows the root's goals, all by one factor, to what the feet can keep up with. */
void amb_limit_crawl(Planning *p);
/* Gives a lift-off to the one whose turn it is, of the legs that have `steps` to take. */
void amb_schedule_crawl(Planning *p, const bool *steps);

static inline void scale_goals(Root *root, float share) {
    root->speed.goal *= share;
    root->strafe.goal *= share;
    root->turn.goal *= share;
}

#endif
