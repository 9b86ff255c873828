/* What the stages of one plan share. Lengths and times are in gait units, and time 0 is now. */
#ifndef AMBLE_GAIT_PLAN_PLANNING_H
#define AMBLE_GAIT_PLAN_PLANNING_H

#include "gait/plan/plan.h"
#include "gait/tick/foot.h"
#include "gait/tick/pelvis.h"

enum {
    FORECAST_POINTS = 8
};

/* Seconds, for a steady walk at the present command. */
typedef struct {
    float step;    /* from one foot's lift-off to the other's */
    float swing;   /* in the air */
    float overlap; /* with both feet down */
} Rhythm;

typedef struct {
    const Body *body;
    const amble_ground *ground;
    Planner *planner;
    Gait *gait;

    Root forecast[FORECAST_POINTS];
    int forecast_count;
    Rhythm rhythm;
    bool halting; /* the root's goal is to stand still */
    bool lifting; /* another lift-off is scheduled... */
    float lift;   /* ...at this time */
} Planning;

#define MID_SWING 0.41f   /* share of a swing at which the body passes over the other foot */
#define SETTLE_TIME 0.45f /* seconds from the last landing until the body is still */

static inline int other_limb(int limb) {
    return 1 - limb;
}

/* The time at which the body passes over the planted foot, during the latest swing. */
static inline float mid_swing_time(const Planning *p) {
    const Step *step = &p->gait->steps[p->planner->last_limb];
    return step->landing - (1 - MID_SWING) / step->per_swing;
}

static inline Foothold foothold_of(const Step *step) {
    return (Foothold){
        {step->x[0], step->y[0], step->z[0]}, step->yaw[0], step->slope_x[0], step->slope_z[0]};
}

static inline Frame frame_of(const Foothold *foothold) {
    return (Frame){sole_basis(foothold->yaw, foothold->slope_x, foothold->slope_z),
                   foothold->place};
}

/* forecast.c */
Root amb_root_at(Planning *p, float time);
Frame amb_pelvis_at(Planning *p, float time); /* at height 0 */
/* The ground's height under each point, or NaN. It changes the points. */
void amb_heights_under(const Planning *p, amble_vec3 *points, float *heights, int count);

/* lookahead.c: sets the root's goals from the command, as far as the ground ahead allows. */
void amb_obey_command(Planning *p);

/* timing.c */
Rhythm amb_choose_rhythm(Planning *p);
void amb_schedule_lift(Planning *p, int64_t tick);

/* foothold.c */
/* Where a foot belongs, ignoring the ground, when the root is like this. */
Foothold amb_home_of(const Planning *p, int limb, const Root *root);
/* Lays the sole on the ground. False if part of it has none. */
bool amb_fit_sole(const Planning *p, int limb, Foothold *foothold);
/* At most `max_shift` from the present one. False if there is nowhere better to go. */
bool amb_choose_foothold(Planning *p, int limb, float max_shift, Foothold *foothold);

/* swing.c */
void amb_plant(Step *step, const Foothold *foothold);
void amb_lift(Planning *p, int limb);
void amb_resteer(Planning *p, int limb);

/* sway.c */
void amb_plan_sway(Planning *p);

/* push.c */
/* The most heel-up that a foot may use to lengthen its leg, with its hip here. */
float amb_push_allowed(Frame sole, Vec hip);
/* Needs the pelvis's height planned. */
void amb_plan_push(Planning *p);

/* pelvis.c */
float amb_standing_height(Planning *p, float time);
void amb_plan_height(Planning *p);

#endif
