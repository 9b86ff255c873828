/* A caller's skeleton, checked and indexed. Bones keep the numbers that they were given. */
#ifndef AMBLE_RIG_SKELETON_SKELETON_H
#define AMBLE_RIG_SKELETON_SKELETON_H

#include <amble/amble.h>

#include "base/error.h"
#include "base/geometry.h"

typedef struct {
    int parent, first_child, next_sibling; /* or -1; the roots are siblings */
    int rank, end_rank;                    /* its subtree is order[rank] to order[end_rank - 1] */
    int depth;
    Frame rest; /* to skeleton space; may scale, mirror or shear */
    /* The vertices that it weighs most on are `points` from first_point to end_point - 1. Those of
     * its whole subtree go on to subtree_end_point - 1. */
    int first_point, end_point, subtree_end_point;
    bool moves_vertices;  /* with any weight at all */
    bool shares_vertices; /* with another bone, as skin does and a rigid part does not */
} Bone;

typedef struct {
    /* Its name is never NULL, its up and forward are unit or zero, and its mechanics and hints are
     * checked copies with this release's sizes. */
    amble_skeleton_def def;
    int count;
    Bone *bones;
    int *order;  /* depth first, so parents come first */
    Vec *points; /* in skeleton space */
    int point_count;
    amble_style style;
} Skeleton;

/* Fails with the skeleton's name in front of the message. */
AMB_PRINTF(3, 4)
bool amb_skeleton_refuse(const Skeleton *skeleton, amble_error *error, const char *format, ...);

/* For a message: its name in quotes, or else its number. Use it as amb_bone_label(...).text. */
typedef struct {
    char text[72];
} BoneLabel;
BoneLabel amb_bone_label(const Skeleton *skeleton, int bone);

/* As given, or "". */
const char *amb_bone_name(const Skeleton *skeleton, int bone);

/* The last hint for a bone, or NULL. */
const amble_bone_hint *amb_bone_hint(const Skeleton *skeleton, int bone);

/* True of a bone and itself too. Everything descends from -1. */
static inline bool descends_from(const Skeleton *skeleton, int bone, int ancestor) {
    if (ancestor < 0 || bone < 0)
        return ancestor < 0;
    int rank = skeleton->bones[bone].rank;
    return rank >= skeleton->bones[ancestor].rank && rank < skeleton->bones[ancestor].end_rank;
}

/* Or -1 for bones under different roots. */
static inline int common_ancestor(const Skeleton *skeleton, int a, int b) {
    while (!descends_from(skeleton, b, a))
        a = skeleton->bones[a].parent;
    return a;
}

/* The two makers of rigs: for a skeleton with mechanics, and for one without. */
amble_rig *amb_rig_from_mechanism(const Skeleton *skeleton, amble_error *error);
amble_rig *amb_rig_from_character(const Skeleton *skeleton, amble_error *error);

/* check.c: fills in `def` and `style`. */
bool amb_skeleton_check(Skeleton *skeleton, const amble_skeleton_def *def, amble_error *error);

/* The bone with the greatest weight, or -1 if none has any. */
static inline int heaviest_bone(const amble_influence *influence) {
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = influence->weights[i] > influence->weights[best] ? i : best;
    return influence->weights[best] > 0 ? influence->bones[best] : -1;
}

#endif
