/* What the stages of a plan share. Lengths and times are in gait units, and time 0 is now. */
#ifndef AMBLE_GAIT_PLAN_PLANNING_H
#define AMBLE_GAIT_PLAN_PLANNING_H

#include "base/place.h"
#include "gait/plan/plan.h"
#include "gait/plan/shaping.h"
#include "gait/tick/pelvis.h"
#include "ground/probes.h"

#define NO_LIFT 1e9f       /* seconds: the lift-off of a foot that stays down */
#define MID_SWING 0.43f    /* share of a swing at which a biped passes over its other foot */
#define SETTLE_TIME 0.45f  /* seconds from the last landing until the body is still */
#define LOOK_FROM 0.6f     /* metres above a foot from which the ground is looked for */
#define ROUGH_SWING 1.12f  /* of the usual time: a foot needs longer to get over an edge */
#define FLIGHT_DUTY 0.5f   /* with each foot down for less of a cycle, there is flight */
#define JUST_LIFTED 0.999f /* share of a swing left, above which it began in this plan */
#define STILL_SPEED 0.1f   /* metres a second, below which a body is going nowhere */
#define STAGGER_TIME 0.9f  /* seconds of broken rhythm allowed after a shove or a landing */
#define COAST_TIME (2 / SPRING_RATE) /* a root with no goal goes on for this times its speed */
#define FORECAST_SPACING 0.1f        /* seconds; lines between the points are good to a few mm */
#define LAST_FORECAST (FORECAST_POINTS - 1.001f) /* in points; just short, so that one follows */
#define REPLAN_TICKS 3 /* between plans, under orders that keep changing */

enum {
    FORECAST_POINTS = 24 /* 2.3 seconds' worth; later times get the last */
};

/* The root at some time. */
typedef struct {
    Vec place;
    Turn facing;
    float heading, speed, strafe, turn;
} Course;

/* For a steady walk at the present command, in seconds. */
typedef struct {
    float cycle, swing, stance;
    float speed;  /* of the body over its busiest foot */
    float spring; /* 0 in a walk, up to 1 in a run */
} Rhythm;

typedef struct {
    float yaw, slope_x, slope_z;
    Basis basis;
} KnownSole;

typedef struct {
    const Body *body;
    const amble_ground *ground;
    const struct Mesh *walls; /* the ground's, or NULL if heights are all that it has */
    Planner *planner;
    Gait *gait;
    int64_t tick;

    Root forecast_root; /* at the last of the points so far */
    Course forecast[FORECAST_POINTS];
    int forecast_count;
    KnownSole soles[AMBLE_MAX_LEGS];
    float reaches[AMBLE_MAX_LEGS]; /* hip to ankle, standing in the present style */
    float stature;                 /* the pelvis's height over level ground, likewise */

    bool halting;     /* the root's goal is to stand still */
    bool rough;       /* there are steps or gaps near, so footholds must be searched for */
    bool searched;    /* the last foothold was, so it may be at an edge */
    bool cluttered;   /* a kerb or a wall stands on the way to it */
    float unevenness; /* of the ground where it was wanted */
    float grade;      /* the steepest gradient just ahead */
    int walking_limbs;
    Rhythm rhythm;
    float lifts[AMBLE_MAX_LEGS]; /* the time of each leg's next lift-off */
    int next_limb;               /* the first of them to lift, or -1 */
    float rest;                  /* with none, the time by which the body is still */
} Planning;

static inline bool is_walking(const Planning *p, int limb) {
    return p->planner->legs[limb].mode == LEG_WALKING;
}

static inline bool is_urgent(const Planning *p) {
    return p->planner->controller.in_charge || p->tick < p->planner->urgent_until;
}

static inline bool is_lame(const Planning *p) {
    return p->walking_limbs < p->body->limb_count;
}

static inline bool is_crawling(const Planning *p) {
    return p->planner->gait == AMBLE_GAIT_CRAWL;
}

static inline float landing_of(const Planning *p, int limb) {
    return p->gait->steps[limb].landing;
}

static inline float time_until(const Planning *p, int64_t tick) {
    return (float)(tick - p->tick) * p->gait->tick.seconds;
}

static inline float effort_of(const Course *course) {
    return square_root(square(course->speed) + square(course->strafe));
}

static inline Vec velocity_of(const Course *course) {
    return add_scaled(scaled(forward_of(course->facing), course->speed), left_of(course->facing),
                      course->strafe);
}

static inline float level_length(Vec v) {
    return square_root(square(v.x) + square(v.z));
}

/* The point from which the ground is looked for, at a foot's place. */
static inline Vec eye_over(Vec place) {
    return add(place, (Vec){0, LOOK_FROM, 0});
}

/* A point of the world, moved by so many gait units. */
static inline amble_point shifted(amble_point point, Vec shift, float unit) {
    return point_from(point, vec3_from(scaled(shift, unit)));
}

/* Where a step ends. */
static inline Foothold foothold_of(const Step *step) {
    return (Foothold){
        {step->x[0], step->y[0], step->z[0]}, step->yaw[0], step->slope_x[0], step->slope_z[0]};
}

/* The level of the ground under a step, eased from its start to its end. */
static inline float level_of_step(const Step *step, const Leg *leg, float time) {
    return mix(step->y[0], leg->start_level, smoothstep(swing_left(step, time)));
}

static inline bool is_aloft(const Planner *planner) {
    return planner->footing == FLYING || planner->footing == CARRIED;
}

static inline float rise_along(const Foothold *foothold, Vec direction) {
    return foothold->slope_x * direction.x + foothold->slope_z * direction.z;
}

/* From 0 for a sound leg to 1 for the one that a limp spares. */
static inline float soreness_of(const Planning *p, int limb) {
    return at_least(p->planner->style.asymmetry * p->body->limbs[limb].side, 0);
}

/* The time at which a biped passes over its planted foot, during the latest swing. */
static inline float mid_swing_time(const Planning *p) {
    const Step *step = &p->gait->steps[p->planner->last_limb];
    return step->landing - (1 - MID_SWING) / step->per_swing;
}

/* forecast.c */
void amb_begin_planning(Planning *p, const Subject *subject, int64_t tick);
void amb_extend_forecast(Planning *p, int count);
void amb_learn_sole(Planning *p, int limb);
Frame amb_trunk_at(Planning *p, float time); /* less the height */
Vec amb_hip_at(Planning *p, int limb, float time);
StepEnd amb_step_end_at(Planning *p, int limb, float time);
int64_t amb_tick_at(const Planning *p, float time); /* the nearest after this one */
/* The ground's height under each point, or NaN. Among walls it changes their Y. */
void amb_heights_under(const Planning *p, Probes *probes, float *heights);
float amb_height_under(const Planning *p, Vec point);
Vec amb_from_world(const Planning *p, amble_point place);

/* hold.c */
bool amb_leg_holds(const Planning *p, int limb, Frame trunk, Frame sole);
/* Metres, up to `most`, by which the pelvis must be above this height for the legs that are down to
 * hold their feet. */
float amb_excess_fold(Planning *p, float time, float height, float most);

/* After any change to the root or its goals. */
static inline void forget_forecast(Planning *p) {
    p->forecast_count = 0;
}

static inline void add_probe(Probes *probes, Vec point) {
    set_probe(probes, probes->count++, point.x, point.y, point.z);
}

/* Inlined, since most callers want only a part of it. */
AMB_INLINE Course amb_course_at(Planning *p, float time) {
    float position = clamp(time * (1 / FORECAST_SPACING), 0, LAST_FORECAST);
    int index = (int)position;
    if (index + 2 > p->forecast_count)
        amb_extend_forecast(p, index + 2);
    const Course *a = &p->forecast[index], *b = a + 1;
    float share = position - (float)index;
    return (Course){
        {mix(a->place.x, b->place.x, share), 0, mix(a->place.z, b->place.z, share)},
        {mix(a->facing.sin, b->facing.sin, share), mix(a->facing.cos, b->facing.cos, share)},
        mix(a->heading, b->heading, share),
        mix(a->speed, b->speed, share),
        mix(a->strafe, b->strafe, share),
        mix(a->turn, b->turn, share)};
}

/* Where a leg's step ends. That is asked for many times in a plan, and changes at most once. */
AMB_INLINE Frame sole_of(Planning *p, int limb) {
    const Step *step = &p->gait->steps[limb];
    const KnownSole *known = &p->soles[limb];
    if (known->yaw != step->yaw[0] || known->slope_x != step->slope_x[0] ||
        known->slope_z != step->slope_z[0])
        amb_learn_sole(p, limb);
    return (Frame){known->basis, foothold_of(step).place};
}

/* The level of the ground that the pelvis is now standing height above. */
static inline float level_of_body(const Planning *p) {
    return p->gait->height.start - p->stature;
}

static inline float height_in_fall(Motion from, float time) {
    return from.value + time * (from.rate - GRAVITY * time / 2);
}

/* For something that is thrown up at `speed` to end `drop` below its start. */
static inline float fall_time(float speed, float drop) {
    return (speed + square_root(at_least(square(speed) + 2 * GRAVITY * drop, 0))) / GRAVITY;
}

#endif
