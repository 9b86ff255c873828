/* A rig compiled for the gait: constant, and shared by all its walkers.
 *
 * The gait works in gait units, in which every body has a leg 1 m long. Lengths are divided by the
 * real leg, and times by its square root, so gravity stays 9.81 and one set of constants serves a
 * mouse and a mech. */
#ifndef AMBLE_GAIT_BODY_H
#define AMBLE_GAIT_BODY_H

#include <amble/amble.h>

#define GRAVITY 9.81f

enum {
    MAX_FRAME_SLOTS = 32
};

/* A foot, measured from the point of its sole that is under the ankle. */
typedef struct {
    float ankle_height;
    float heel;              /* the back edge, on which it rolls toe-up; negative */
    float ball, ball_height; /* the line on which it rolls heel-up */
    float tip;
    float left, right; /* its side edges, along X */
} Sole;

typedef struct {
    int hip_joint;
    amble_vec3 hip;  /* from the pelvis */
    amble_vec3 home; /* where the sole stands, from the root */
    float side;      /* 1 on the left, -1 on the right */
    float thigh, shin;
    float bend;                 /* 1 for a knee that points forward, -1 for a reverse knee */
    float stand_reach;          /* hip to ankle, standing on the level */
    float min_reach, max_reach; /* what the knee's limits allow */
    Sole sole;
} Limb;

/* What the walk is doing, as numbers that the upper body follows. */
typedef enum {
    SIGNAL_ONE,
    SIGNAL_STRIDE,      /* metres that the left foot leads the right by, smoothed into a wave */
    SIGNAL_STRIDE_RATE, /* its rate, which lets a joint lead or lag that wave */
    SIGNAL_LIST,        /* radians that the pelvis rolls, left side up */
    SIGNAL_LEAN,        /* radians that the trunk should pitch forward */
    SIGNAL_BANK,        /* radians that it should roll into a turn */
    SIGNAL_TURN,        /* radians a second */
    SIGNAL_EFFORT,      /* metres a second, in any direction */
    SIGNAL_COUNT,
} Signal;

/* Radians that the pelvis yaws for each metre of stride: about 5 degrees in a normal walk. */
#define PELVIS_TWIST (-0.13f)

typedef enum {
    ABOUT_X,
    ABOUT_Y,
    ABOUT_Z,
    ABOUT_AXIS
} SwivelKind;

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
    LINK_THIGH,
    LINK_SHIN,
    LINK_FOOT,
    LINK_TOE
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
    bool slanted;      /* a thigh or shin that does not hang straight down at rest */
    bool has_own_axes; /* its axes are not body space's */
    amble_matrix body_to_bone, joint_to_body;
} Link;

typedef struct {
    float leg_length;  /* in the rig's metres: one gait unit */
    amble_vec3 pelvis; /* from the root, at rest */
    float half_stance; /* from the root to a sole's home, sideways */
    float radius;      /* of the circle that its feet need to turn on the spot */
    int limb_count, link_count;
    Limb limbs[AMBLE_MAX_LEGS];
    Link links[];
} Body;

/* Fails, saying why, for a rig that cannot walk. Free it with amb_release. */
Body *amb_body_compile(const amble_rig *rig, const amble_allocator *allocator, amble_error *error);

/* Decides how an upper-body joint follows the signals. */
void amb_compile_swivels(const amble_rig *rig, int joint, Link *link);

#endif
