/* A rig compiled for the gait: constant, and shared by all its walkers.
 *
 * The gait works in gait units, in which every body has a leg 1 m long. Lengths are divided by the
 * real leg, and times by its square root, so gravity stays 9.81 and one set of constants serves a
 * mouse and a mech. The metres and seconds of those constants are the gait's, unless called real.
 */
#ifndef AMBLE_GAIT_BODY_H
#define AMBLE_GAIT_BODY_H

#include "base/lane.h"
#include "gait/linkage.h"
#include "gait/stops.h"
#include "rig/strain.h"

#define GRAVITY 9.81f /* m/s^2 */
#define TINY 1e-9f    /* in any unit: the least divisor, where the true one may be 0 */
#define MICRON 1e-6f  /* metres: a shorter length has no direction */

enum {
    MAX_FRAME_SLOTS = 32 /* frames that a pose keeps at once, on the stack */
};

/* A foot, measured from the point of its sole that is under the ankle. */
typedef struct {
    float ankle_height;
    float heel;              /* the back edge, on which it rolls toe-up; negative */
    float ball, ball_height; /* the line on which it rolls heel-up */
    float tip;
    float left, right; /* its side edges, along X */
} Sole;

/* A leg of any number of segments is solved as two bones. Each segment belongs to one of them and
 * turns with it, so a zigzag leg folds like a pantograph. */
typedef struct {
    amble_vec3 hip;  /* from the pelvis */
    amble_vec3 home; /* where the sole stands, from the root */
    amble_vec3 tuck; /* and where it is carried when drawn up, from the pelvis */
    float side;      /* 1 on the left, -1 on the right */
    int rank;        /* among the legs of its side, from 0 at the rear */
    int opposite;    /* the leg beside it on the other side, or -1 */

    float thigh, shin; /* the two bones; a leg with no knee has no shin, and slides at the hip */
    amble_vec3 axis;   /* of the knee */
    float bend;        /* 1 if the knee bends the way that a person's does about +X, else -1 */
    float splay; /* 0 for an upright leg; else 1 / how far out its foot is, signed by the axis */
    float stand_reach;          /* hip to ankle, standing on the level */
    float min_reach, max_reach; /* what the knees' limits allow */

    Sole sole;
    bool round_foot;    /* a ball or a point, which turns with the shin and does not roll */
    bool stiff_foot;    /* a flat one with no ankle, which rocks on its edges as the shin leans */
    float stiffness;    /* the share of a person's twist at the hip that it lacks */
    float stride_share; /* of a free leg's stride, that its hip's and ankle's limits leave it */
    float most_heel_up; /* radians, as it pushes off */
    bool ends_in_thigh; /* its last segment turns with the thigh, as a zigzag's third does */
    amble_matrix body_to_last; /* that segment's body_to_bone; see Link */
    Stops stops;
} Limb;

/* As a toy's is: no knee, and a flat foot with no ankle. */
static inline bool is_one_piece(const Limb *limb) {
    return limb->stiff_foot && limb->shin == 0;
}

/* What the walk is doing, as numbers that the upper body follows. */
typedef enum {
    SIGNAL_ONE,
    SIGNAL_STRIDE,      /* metres that the left foot leads the right by, smoothed into a wave */
    SIGNAL_STRIDE_RATE, /* its rate, which lets a joint lead or lag that wave */
    SIGNAL_LIST,        /* radians that the pelvis rolls, left side up */
    SIGNAL_LEAN,        /* radians that the trunk should pitch forward */
    SIGNAL_ARMS,        /* radians that both arms swing forward and up, in a jump */
    SIGNAL_PITCH,       /* radians that a many-legged body pitches with the ground */
    SIGNAL_BANK,        /* radians that it should roll into a turn */
    SIGNAL_TURN,        /* radians a second */
    SIGNAL_EFFORT,      /* metres a second, in any direction */
    SIGNAL_COUNT,
} Signal;

typedef enum {
    ABOUT_X,
    ABOUT_Y,
    ABOUT_Z,
    ABOUT_AXIS
} SwivelKind;

enum {
    PIVOT_X = 1 << ABOUT_X,
    PIVOT_Y = 1 << ABOUT_Y,
    PIVOT_Z = 1 << ABOUT_Z,
    ASKEW = 1 << ABOUT_AXIS
};

/* One rotation of an upper-body joint: a weighted sum of signals, within the joint's limits. */
typedef struct {
    SwivelKind kind;
    amble_vec3 axis; /* in body space */
    float low, high; /* radians */
    int term_count;
    struct {
        Signal signal;
        float gain;
    } terms[SIGNAL_COUNT];
} Swivel;

typedef enum {
    LINK_PELVIS,
    LINK_UPPER,
    LINK_HIP,   /* a leg's first segment, which is in its thigh */
    LINK_THIGH, /* further segments, by the bone that they are in */
    LINK_SHIN,
    LINK_FOOT,
    LINK_TIP, /* a foot that turns with the shin */
    LINK_TOE,
    LINK_AXLE, /* a robot's joint that one of its legs' motors moves */
} LinkKind;

/* How to pose one joint. Posing carries body space along, so a frame is the identity at rest
 * whatever axes the joint was built with; those are put back on the way out. */
typedef struct {
    LinkKind kind;
    int limb;
    int slot, parent_slot; /* where its frame and its parent's are kept while they are needed */
    amble_vec3 offset;     /* from its parent, in body space */
    int swivel_count;
    Swivel swivels[3];
    int pivots;   /* a bit for each SwivelKind among them; ASKEW unless in the order Y, X, Z */
    bool repeats; /* its swivels are the same as the link's before it */
    Axle axle;
    float top_rate;    /* radians or gait units in a real second; 0 for no limit */
    bool slanted;      /* a thigh or shin that does not hang straight down at rest */
    bool has_own_axes; /* its axes are not body space's */
    amble_matrix body_to_bone, joint_to_body;
} Link;

typedef struct {
    float leg_length;  /* in the rig's metres: one gait unit */
    amble_style style; /* the rig's own */
    amble_vec3 pelvis; /* from the root, at rest */
    amble_vec3 extent; /* of its parts from the root: to either side, up, and to either end */
    amble_vec3 center; /* from the pelvis, of the mass that goes with the trunk */
    float footed;      /* the share of its mass that goes with the feet instead */
    float pitch_share, roll_share; /* of the ground's tilt, that a biped's trunk takes on */
    float hip_height;
    float half_stance, half_length; /* from the root to the furthest sole's home */
    float radius;                   /* likewise, in any direction */
    float range;                    /* how far the body can travel over a planted foot */
    float twist;                    /* radians that the pelvis yaws for each metre of stride */
    int limb_count, link_count;
    Limb limbs[AMBLE_MAX_LEGS];
    bool is_mechanism; /* a robot, which is posed by the next and held back by the one after */
    Linkage linkages[AMBLE_MAX_LEGS];
    Strain strain;
    Link links[];
} Body;

/* Two legs carry an upright trunk. More carry a level one, which tilts with the ground. */
static inline bool is_biped(const Body *body) {
    return body->limb_count == 2;
}

#if AMB_LANES == 1

/* The seconds that hips this high take, over what hips 1 m high take for the same motion. */
static inline float hip_beat(const Body *body) {
    return square_root(body->hip_height);
}

/* A robot whose motors are too slow for a walk moves as it would in weaker gravity. */
static inline float slowness_of(const Body *body, float unit) {
    return at_least(body->strain.least_second / square_root(unit), 1);
}

/* One second of the gait, in real ones, for a gait unit of this many metres. */
static inline float real_second(const Body *body, float unit) {
    return square_root(unit) * slowness_of(body, unit);
}

/* And one gait unit in each of those, in real metres a second. */
static inline float real_speed(const Body *body, float unit) {
    return square_root(unit) / slowness_of(body, unit);
}

#endif

static inline bool tilts_with_ground(const Body *body) {
    return body->pitch_share + body->roll_share > 0;
}

static inline bool is_upright(const Body *body) {
    return is_biped(body) && !tilts_with_ground(body);
}

/* Fails, saying why, for a rig that cannot walk. Free it with amb_release. */
Body *amb_body_compile(const amble_rig *rig, const amble_allocator *allocator, amble_error *error);
/* The same without the links, which needs no memory. False for a rig that cannot walk. */
bool amb_body_measure(const amble_rig *rig, Body *body);

#endif
