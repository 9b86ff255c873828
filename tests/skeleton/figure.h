/* Skeletons for tests: drawn plainly in body space, then disguised as files disguise them. */
#ifndef AMBLE_TESTS_SKELETON_FIGURE_H
#define AMBLE_TESTS_SKELETON_FIGURE_H

#include <amble/amble.h>

#include "rig/support.h"

enum {
    MOST_BONES = 200,
    MOST_VERTICES = 6000,
};

/* Where a leg's bones should be found. */
typedef struct {
    int hip, knee, foot; /* the foot is the bone that carries its sole */
} TrueLeg;

/* Y is up and it faces +Z. Parents come first. */
typedef struct {
    int bone_count, vertex_count, leg_count;
    int parents[MOST_BONES];
    const char *names[MOST_BONES];
    Vec places[MOST_BONES];
    Vec vertices[MOST_VERTICES];
    amble_influence influences[MOST_VERTICES];
    TrueLeg legs[AMBLE_MAX_LEGS + 2];
    int head, tail, shoulders[2], hands[2]; /* or -1 */
} Figure;

Figure *figure_create(void);
int add_bone(Figure *figure, int parent, Vec at);
/* A tube of skin on a bone, which shares its first ring with any parent but the root. */
void add_tube(Figure *figure, int bone, Vec to, float radius);
void add_box(Figure *figure, int bone, Vec low, Vec high);
/* Turns a bone, all below it and their skin about the X axis through it. */
void pitch_bone(Figure *figure, int bone, float degrees);

typedef struct {
    bool hides_mesh, turns_axes, mirrors_side, shuffles;
    float scale; /* of a node above it; 0 for none */
    Basis turn;  /* of that node; zero for none */
    Vec shift;
    uint32_t seed;
} Disguise;

/* The arrays that a game would hand over. */
typedef struct {
    amble_skeleton_def def;
    int bone_of[MOST_BONES]; /* for each of the figure's */
    int parents[MOST_BONES];
    const char *names[MOST_BONES];
    amble_transform transforms[MOST_BONES];
    amble_vec3 vertices[MOST_VERTICES];
    amble_influence influences[MOST_VERTICES];
    Vec up, forward;
} Handover;

Handover *hand_over(const Figure *figure, Disguise disguise);
/* Fails the test with the library's message. */
amble_rig *rig_from(const Handover *handover);
Basis random_turn(uint32_t seed, int index);

/* As an engine does it. `root` may be NULL. */
void pose_bones(const amble_skeleton_def *def, const amble_transform *root,
                const amble_transform *transforms, amble_matrix *matrices);

/* Where a bone is while the rig stands at rest, in body space. */
Vec standing_place(const amble_rig *rig, int bone);
int bone_of_joint(const amble_rig *rig, int joint);
amble_role role_of_bone(const amble_rig *rig, int bone);
/* The leg that starts at a bone, or -1. */
int leg_from(const amble_rig *rig, int hip);
bool has_finding(const amble_rig *rig, const char *words);

#endif
