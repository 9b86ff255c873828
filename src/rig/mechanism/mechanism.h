/* What the stages that make a robot's rig share. Places are in body space, as the robot stands so
 * far, and a joint is known by the bone that it moves. */
#ifndef AMBLE_RIG_MECHANISM_MECHANISM_H
#define AMBLE_RIG_MECHANISM_MECHANISM_H

#include "rig/skeleton/draft.h"

#define PARALLEL 0.9f /* the cosine between two axes */

enum {
    MOST_CHAINS = 32
};

/* A bone's joint. Positions are degrees or metres. */
typedef struct {
    bool moves, slides;
    int holder;          /* the nearest bone at or above it that moves, or else the root */
    int leader;          /* at the head of the joints that mimic each other; often itself */
    float ratio, offset; /* its position is ratio x the leader's + offset */
    float low, high;     /* its own limits */
    float least, most;   /* a leader's: those that keep all its followers within theirs too */
    float position;
    Frame zero; /* the bone with every joint at position 0 */

    /* Of a holder. */
    Vec tip;         /* the far end of what it holds, in its own frame */
    int tip_bone;    /* that lies there, or -1 */
    bool has_points; /* some of what it holds has a surface */
    float span;      /* from it to the furthest tip below, along the joints */
    int next, depth; /* the joint that leads there, or -1; and how many do, itself included */
    bool is_trunk;   /* limbs branch from it, or from a joint below it */
    amble_role role;
} Member;

/* The joints from where a limb leaves the trunk to its end. */
typedef struct {
    int count, bones[AMBLE_MAX_LEG_JOINTS];
    const amble_leg_hint *hint; /* or NULL */
    /* The rest is a leg's. These are places in `bones`. */
    int thigh, ankle;                  /* the ankle pitches a flat foot; -1 for a round one */
    float sides[AMBLE_MAX_LEG_JOINTS]; /* the sign of each knee's bend, and else 0 */
    bool is_splayed;                   /* it swings about an upright axis, as an insect's does */
    int wheel;                         /* a joint at its very end that it has no use for, or -1 */
    float ball;                        /* the radius of a foot that has to be added, or 0 */
    const char *why_knee;
} Chain;

typedef struct {
    Draft draft;
    const Skeleton *skeleton;
    int root;
    Member *members; /* one for each bone */
    Chain legs[AMBLE_MAX_LEGS], arms[MOST_CHAINS];
    int leg_count, arm_count;
} Mechanism;

static inline Vec place_of(const Mechanism *robot, int bone) {
    return robot->draft.stance[bone].origin;
}

static inline Vec axis_of(const Mechanism *robot, int bone) {
    return normalized(rotated(robot->draft.stance[bone].basis,
                              vec_from(robot->skeleton->def.mechanics[bone].axis)));
}

static inline Vec tip_of(const Mechanism *robot, int bone) {
    return placed(robot->draft.stance[bone], robot->members[bone].tip);
}

static inline int last_of(const Chain *chain) {
    return chain->bones[chain->count - 1];
}

/* From its first joint to its tip, along the joints. */
static inline float span_of(const Mechanism *robot, const Chain *chain) {
    return robot->members[chain->bones[0]].span;
}

/* Of a leg that has been analysed, as a place in its `bones`. */
static inline int first_knee(const Chain *leg) {
    int knee = 0;
    while (leg->sides[knee] == 0)
        knee++;
    return knee;
}

/* The joint that a bone's own joint hangs from, or the root. */
static inline int holder_above(const Mechanism *robot, int bone) {
    return robot->members[robot->skeleton->bones[bone].parent].holder;
}

/* What the gait steers: a flat foot's last joint, or the middle of a round one. */
static inline Vec ankle_of(const Mechanism *robot, const Chain *leg) {
    if (leg->wheel >= 0)
        return place_of(robot, leg->wheel);
    return leg->ankle >= 0 ? place_of(robot, last_of(leg)) : tip_of(robot, last_of(leg));
}

/* Or between one and the base. */
static inline bool is_in_a_leg(const Mechanism *robot, int bone) {
    for (int i = 0; i < robot->leg_count; i++) {
        int hip = robot->legs[i].bones[0];
        if (descends_from(robot->skeleton, bone, hip) || descends_from(robot->skeleton, hip, bone))
            return true;
    }
    return false;
}

/* joints.c */
/* Fills in the members, and puts each joint at 0, or midway if that is outside its limits. */
bool amb_read_joints(Mechanism *robot);
/* As near as its limits allow. Joints that mimic it, or that it mimics, move too. */
void amb_set_position(Mechanism *robot, int bone, float position);
/* Turns a hinge, so that one direction that it carries comes as near as it can to another. */
void amb_turn_toward(Mechanism *robot, int bone, Vec from, Vec to);
/* Radians about an axis, from one direction to another. */
float amb_angle_about(Vec axis, Vec from, Vec to);

/* The surface that rides on a holder, or with `below`, on all under it as well. */
typedef struct {
    const Mechanism *robot;
    int holder, rank, point;
    bool below;
    Frame motion;
} PointWalk;
PointWalk amb_walk_points(const Mechanism *robot, int holder, bool below);
bool amb_next_point(PointWalk *walk, Vec *point);

/* limbs.c: finds the chains, and which of them are legs. */
bool amb_find_limbs(Mechanism *robot);

/* legs.c: finds each leg's thigh, knees and foot. */
bool amb_analyse_leg(Mechanism *robot, Chain *leg);
/* Radians about a knee's axis, from the bone above it to the one below. */
float amb_knee_bend(const Mechanism *robot, const Chain *leg, int knee);
/* The positions at which a knee is as straight and as folded as it can be, bending to one side.
 * False if it cannot bend that way. */
bool amb_knee_travel(const Mechanism *robot, const Chain *leg, int knee, float side,
                     float *straight, float *folded);

/* stance.c */
void amb_take_stance(Mechanism *robot);

/* assembly.c: gives the draft its joints. */
void amb_assemble_joints(Mechanism *robot);

/* dressing.c */
/* Decides on a round foot's `ball`, before the stance is taken. */
void amb_size_foot(const Mechanism *robot, Chain *leg);
/* The height of a foot's lowest point, once it has been dressed. */
float amb_foot_bottom(const Mechanism *robot, const Chain *leg);
/* Adds plain parts wherever the surface leaves a gap. Needs the joints. */
void amb_dress_joints(Mechanism *robot);

#endif
