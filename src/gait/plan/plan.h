/* The plan: scalar, run once a step or when orders change, and alone in asking the ground. */
#ifndef AMBLE_GAIT_PLAN_PLAN_H
#define AMBLE_GAIT_PLAN_PLAN_H

#include "gait/tick/foot.h"

#define NEVER INT64_MAX /* as a tick */

/* How the plan looks at the ground. A route's scout judges it the same way. */
#define PROBE_SPACING 0.15f /* metres between stations: less than a stair's tread */
#define WIDEST_GAP 0.45f    /* metres that it steps over, for a body with a range of 1 */
#define LOOK_SHARE 0.55f    /* of the body's height, from which it looks for floors on a mesh... */
#define HIGHEST_LOOK 1.1f   /* ...up to these metres */

static inline float widest_gap(const Body *body) {
    return WIDEST_GAP * square_root(body->range);
}

/* Which of a seed's random numbers decides what. Its style takes the first few. */
enum {
    FIRST_FOOT_DRAW = 100,
    REACTION_DRAW,
    FIRST_IDLE_DRAW = 1000 /* and all that follow */
};

typedef struct {
    Foothold foothold;
    Vec hip, ankle;
} StepEnd;

typedef enum {
    LEG_WALKING,
    LEG_REACHING,
    LEG_TUCKED
} LegMode;

/* What the caller has asked of one leg. */
typedef struct {
    LegMode mode;
    bool is_new;
    float seconds;
    amble_point target;
} LegOrder;

typedef struct {
    int64_t lift_at, lands_at; /* ticks */
    float ahead;               /* cycles of the gait until its next lift-off */
    LegMode mode;
    bool settled;                  /* it has found the best place to stand that there is */
    bool at_edge;                  /* its foothold had to be searched for */
    bool heel_in_air, ball_in_air; /* over an edge, where the foot cannot roll on them */
    bool ball_hovers;              /* on a crest, where it rolls only once the other foot is down */
    bool redirected;               /* it has been sent elsewhere once already in this swing */
    bool adrift;                   /* its ground has gone from under it */
    uint32_t number;               /* of steps begun */
    uint32_t support, last_support; /* under the step's end and its start */
    uint32_t tag, last_tag;
    float start_level; /* of the ground that the step set out from */
    float under;       /* the ground's height at the step's end, when it was last looked at */
    StepEnd start, end;
    LegOrder order;
} Leg;

typedef struct {
    float step_up, drop;
    float slope; /* as a gradient */
} Limits;

typedef enum {
    ON_FOOT,
    CROUCHING, /* for a jump */
    FLYING,    /* in one */
    CARRIED,   /* off the ground with its legs drawn up, by a controller or a fall */
} Footing;

/* A game's controller, which owns the root. */
typedef struct {
    bool in_charge;
    amble_placement from, to; /* over the step that is being taken */
    float wanted_heading;     /* which `to` may lag */
    bool is_fresh;            /* `to` has been given since the last step */
    Vec planned;              /* the speed, turn and strafe that the last plan assumed */
    float crept;              /* metres moved since then, too slowly to count as motion */
    float level, climb;       /* of its feet: metres above the anchor, and their rate */
} Controller;

/* What avoidance puts in place of the command's speed and strafe, in the same units. */
typedef struct {
    bool is_on;
    float speed, strafe;
} Dodge;

/* What the plan remembers of a walker, in gait units unless a public type says otherwise. A tick
 * never touches it. */
typedef struct {
    amble_style style; /* the rig's, the caller's and the seed's together */
    amble_style given_style;

    /* From here on, stored.c copies it whole. */
    amble_point anchor;      /* in the world; it follows the walker, so that floats stay small */
    int64_t planned_at;      /* tick */
    int64_t due;             /* of the next plan, unless orders come */
    int64_t urgent_until;    /* till then it may break its rhythm to stay on its feet */
    int64_t absorbing_until; /* and till then it is sinking into a landing */
    unsigned news; /* a bit for each kind of event of the whole body, from the last plan */

    amble_command command;
    Dodge dodge;
    float beat, beat_lag; /* real seconds in a cycle of its march, or 0; and a share of that */
    float way_left;       /* that a pilot means it to go before it stops, or 0 */
    bool way_is_known;    /* that pilot has rehearsed it, and met no barrier */
    amble_gait wanted_gait, gait;
    Limits limits;
    Vec shove;           /* not yet felt */
    float jump;          /* the height of one that is wanted or under way, or 0 */
    int64_t take_off_at; /* tick */
    bool striding;       /* into that jump, rather than crouching */

    float phase, cycle, duty; /* of the gait: 0 to 1, seconds, and the share that a foot is down */
    int last_limb;            /* that lifted */
    Footing footing;
    bool blocked;
    bool stuck;   /* a foot found nowhere to go */
    float course; /* radians: the way that it was going then */
    uint32_t seed, breaths;
    int reaction;   /* ticks that it takes to set off from standing */
    float drag;     /* the share of a tick that a robot is holding back, for its motors' sake */
    float lateness; /* ticks that it has lost that way, and not yet put its steps off by */

    Controller controller;
    Leg legs[AMBLE_MAX_LEGS]; /* last, so that storage can leave off the unused ones */
} Planner;

static inline size_t planner_bytes(const Body *body) {
    return offsetof(Planner, legs) + (size_t)body->limb_count * sizeof(Leg);
}

/* Never assign one: a stored planner ends with its last leg. */
static inline void copy_planner(Planner *to, const Planner *from, const Body *body) {
    memcpy(to, from, planner_bytes(body));
}

/* The first tick at which it acts on an order that is given at this one. */
static inline int64_t ready_at(const Planner *planner, int64_t tick) {
    bool stands =
        planner->cycle == 0 && planner->footing == ON_FOOT && !planner->controller.in_charge;
    return tick + 1 + (stands && planner->beat == 0 ? planner->reaction : 0);
}

/* One walker, as the plan is handed it. */
typedef struct {
    const Body *body;
    const amble_ground *ground;
    Planner *planner;
    Gait *gait;
} Subject;

static inline Interval usual_tick(const Body *body, float unit) {
    return interval_of(1 / (AMBLE_TICK_RATE * real_second(body, unit)));
}

/* governor.c: in real metres, seconds and degrees, for a gait unit of this length. */
amble_command amb_command_limits(const Body *body, float unit);

/* tempo.c */
/* Whether it needs the next two on every tick. */
bool amb_is_held_back(const Body *body, const Planner *planner);
/* Before a plan: gives the gait its usual tick. */
void amb_restore_tempo(const Subject *subject);
/* After any plan: shortens the coming tick, if a joint would be too fast in it. */
void amb_set_tempo(const Subject *subject, int64_t tick);

/* pattern.c */
float amb_natural_pace(const Body *body);
float amb_natural_cycle(const Body *body, float speed);
/* What its legs allow, were its motors fast enough. The turn is in radians. */
amble_command amb_free_limits(const Body *body, float unit);
bool amb_has_gait(int limb_count, amble_gait gait);

/* lookahead.c */
Limits amb_default_limits(const Body *body);

/* stand.c */
/* Stands a new walker on the ground below `at`. False if there is none under every foot. */
bool amb_stand(const Subject *subject, amble_placement at, float scale, uint32_t seed);
void amb_restyle(const Body *body, Planner *planner, const amble_style *style);

/* plan.c */
/* Plans on from this tick. It must run again when the planner is `due`. */
void amb_plan(const Subject *subject, int64_t tick);
/* Brings the next plan forward to `tick`, or as near it as the last plan allows. */
void amb_request_plan(Planner *planner, int64_t tick);

/* carry.c */
bool amb_stands_on(const Body *body, const Planner *planner, uint32_t support);
void amb_ride_support(const Subject *subject, uint32_t support, amble_placement from,
                      amble_placement to, int64_t tick);

/* teleport.c */
/* False, with nothing changed, if a foot would have no ground. */
bool amb_teleport(const Subject *subject, amble_placement to, float fraction);
/* The same to a place in the air, where the feet need no ground. */
void amb_teleport_aloft(const Subject *subject, amble_placement to, float fraction);

/* heave.c */
/* Whether the ground under a foot has moved by itself. It needs no Gait. */
bool amb_ground_has_moved(const Subject *subject, float unit);
void amb_follow_ground(const Subject *subject, int64_t tick);

/* follow.c */
/* Before each step of the world, which starts `fraction` of a tick after the last. */
void amb_begin_following(const Subject *subject, double seconds, float fraction);
/* Puts the root where the controller is at this `share` of a step that lasts `seconds`, which is
 * `fraction` of a tick after `tick`. */
void amb_follow_controller(const Subject *subject, double share, double seconds, int64_t tick,
                           float fraction);

/* report.c: the public view of a walker, `fraction` of a tick after the last one. */
amble_walker_state amb_report_state(const Subject *subject, float fraction);
amble_step amb_report_step(const Subject *subject, int limb, float fraction);
/* All of an event but its walker and its time. */
amble_event amb_report_event(const Subject *subject, amble_event_kind kind, int limb);

#endif
