/* What the stages of one plan share. Lengths and times are in gait units, and time 0 is now. */
#ifndef AMBLE_GAIT_PLAN_PLANNING_H
#define AMBLE_GAIT_PLAN_PLANNING_H

#include "gait/plan/plan.h"
#include "gait/plan/shaping.h"
#include "gait/tick/pelvis.h"
#include "ground/probes.h"

#define NO_LIFT 1e9f      /* as a time */
#define MID_SWING 0.43f   /* share of a swing at which a biped passes over its other foot */
#define SETTLE_TIME 0.45f /* seconds from the last landing until the body is still */
#define LOOK_FROM 0.6f    /* metres above a foot from which the ground is looked for */
#define ROUGH_SWING 1.12f /* of the usual time: a foot needs longer to get over an edge */
#define STAGGER_TIME 0.9f /* seconds of broken rhythm allowed after a shove or a landing */
#define COAST_TIME (2 / SPRING_RATE) /* a root with no goal goes on for this times its speed */
#define FORECAST_SPACING 0.1f        /* seconds; lines between the points are good to a few mm */

enum {
    FORECAST_POINTS = 24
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

static inline bool is_crawling(const Planning *p) {
    return p->planner->gait == AMBLE_GAIT_CRAWL;
}

static inline float landing_of(const Planning *p, int limb) {
    return p->gait->steps[limb].landing;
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
int64_t amb_tick_at(const Planning *p, float time); /* the nearest after this one */
/* The ground's height under each point, or NaN. Among walls it changes their Y. */
void amb_heights_under(const Planning *p, Probes *probes, float *heights);
float amb_height_under(const Planning *p, Vec point);
Vec amb_from_world(const Planning *p, amble_point place);

static inline void add_probe(Probes *probes, Vec point) {
    set_probe(probes, probes->count++, point.x, point.y, point.z);
}

/* Inlined, since most callers want only a part of it. */
AMB_INLINE Course amb_course_at(Planning *p, float time) {
    float position = clamp(time * (1 / FORECAST_SPACING), 0, FORECAST_POINTS - 1.001f);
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

/* lookahead.c: sets the root's goals from the command, as far as the ground ahead allows. */
void amb_obey_command(Planning *p);
/* For when a foot has nowhere to go. */
void amb_stop_over_feet(Planning *p);

/* walls.c. With no walls, nothing is walled. */
/* The Y of the floor at or below a place, for a body with legs `unit` metres long; or NaN. */
double amb_floor_for(const Subject *subject, amble_point place, float unit);
/* Metres above a foot that floors are really looked for from, where LOOK_FROM was asked. */
float amb_look_height(const Planning *p);
/* For a body this wide each side, going level from where its feet are. */
bool amb_is_walled_ahead(const Planning *p, Vec feet, Vec way, float distance, float flank);
/* The same along a slope, for a body whose feet may be `leeway` above or below that line. */
bool amb_is_walled_between(const Planning *p, Vec from, Vec to, float flank, float leeway);
/* For the body in one place, from `underside` metres above its feet. */
bool amb_is_body_walled(const Planning *p, Vec feet, float heading, float underside);
/* Whether anything stands up from the straight way between where a foot is and a foothold. */
bool amb_is_swing_cluttered(const Planning *p, int limb, const Foothold *to);
/* The top of what stands between two points and above `level`. NaN for nothing, or for a wall. */
float amb_ridge_between(const Planning *p, Vec from, Vec to, float level);
/* Whether a foothold that was found for a wanted one is in a wall, or behind one. */
bool amb_is_foot_walled(const Planning *p, int limb, const Foothold *wanted,
                        const Foothold *foothold);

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

/* governor.c: lowers the root's goals to what a robot's motors can keep up with. */
void amb_spare_motors(Planning *p);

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

/* balance.c, for more legs than two */
/* Whether the other feet are down, with the body's weight over them. */
bool amb_can_spare(Planning *p, int limb);
/* Metres that the trunk must move, from this time, before a leg can be spared. */
float amb_shift_to_spare(Planning *p, int limb, float time);
/* After the trunk's tilt has been planned. In any gait but the crawl it takes the shift back. */
void amb_plan_weight_shift(Planning *p);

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

/* sole.c: lays the sole on the ground, and says how uneven that is under it. NaN if there is none.
 */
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
void amb_leap_to(Planning *p, int limb, Leap leap, const Foothold *to);
void amb_leap(Planning *p, int limb, Leap leap);
/* Draws a foot up under a body that rises by so much meanwhile. */
void amb_tuck(Planning *p, int limb, float seconds, float rise);
/* Before launching a foot that may be tucked. */
void amb_untuck(Planning *p, int limb);

/* taken.c: legs that the caller has taken from the gait. */
void amb_obey_leg_orders(Planning *p);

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

/* sway.c, for a biped */
void amb_plan_sway(Planning *p);
/* For any body that has come to rest. */
void amb_plan_rest(Planning *p);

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

/* The level of the ground that the pelvis is now standing height above. */
static inline float level_of_body(const Planning *p) {
    return p->gait->height.start - p->stature;
}

/* For something that is thrown up at `speed` to end `drop` below its start. */
static inline float fall_time(float speed, float drop) {
    return (speed + square_root(at_least(square(speed) + 2 * GRAVITY * drop, 0))) / GRAVITY;
}

#endif
