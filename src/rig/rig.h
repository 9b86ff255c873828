/* What a rig holds. It never changes once it has been measured. */
#ifndef AMBLE_RIG_RIG_H
#define AMBLE_RIG_RIG_H

#include <amble/amble.h>

#include "rig/strain.h"

#define SPLAYED 0.25f /* of a leg, out from its hip: such a foot stands as an insect's does */
/* Degrees within which a robot's knee is kept: any straighter, and its motors would race. */
#define ROBOT_LEAST_BEND 14.0f
#define ROBOT_MOST_BEND 165.0f

/* A point of a body's outside, in body space, and the joint that it chiefly moves with. */
typedef struct {
    amble_vec3 at;
    int joint;
} SurfacePoint;

struct amble_rig {
    amble_allocator allocator;
    const char *name; /* owned, as every other name and text is */
    amble_joint *joints;
    amble_part *parts;
    amble_marker *markers;
    amble_leg legs[AMBLE_MAX_LEGS];
    int joint_count, part_count, marker_count, leg_count;
    float height, leg_length;
    amble_style style;

    SurfacePoint *surface; /* of its skin and its parts */
    int surface_count;

    amble_skeleton skeleton;
    amble_bone *bones;
    int *bone_order; /* parents first */
    amble_finding *findings;
    amble_leg_hint leg_hints[AMBLE_MAX_LEGS]; /* that would give each leg as it was found */
    int leg_hint_count;
    int bone_count, finding_count;
    Strain strain;
    bool has_stretched_bones; /* some bone moves under one that is scaled unevenly */
};

/* True of a joint and itself too. */
static inline bool hangs_from(const amble_rig *rig, int joint, int ancestor) {
    while (joint > ancestor)
        joint = rig->joints[joint].parent;
    return joint == ancestor;
}

/* The joint that a leg's sole is part of. A foot that is fixed is whatever the shin ends in. */
static inline int sole_carrier(const amble_rig *rig, const amble_leg *leg) {
    const amble_joint *ankle = &rig->joints[leg->foot];
    return ankle->kind == AMBLE_JOINT_FIXED ? ankle->parent : leg->foot;
}

/* Adds a new rig's parts to its surface, stands it on Y = 0, and finds its height and its legs. A
 * sole is what lies within `sole_depth` metres of its foot's lowest point. */
bool amb_rig_measure(amble_rig *rig, float sole_depth, amble_error *error);

/* All of amble_rig_from_skeleton that needs no gait. */
amble_rig *amb_rig_from_skeleton(const amble_skeleton_def *def, amble_error *error);

/* Gives a measured rig one bone for each joint. */
bool amb_rig_add_own_bones(amble_rig *rig, amble_error *error);

/* The same for rigs that are alike in every value. */
uint64_t amb_rig_fingerprint(const amble_rig *rig);

/* A copy that the rig will release. */
const char *amb_rig_copy_text(const amble_rig *rig, const char *text, amble_error *error);

/* The middle of the bounds of one joint's own surface. False if it has none. */
bool amb_rig_bulk(const amble_rig *rig, int joint, amble_vec3 *middle);

#endif
