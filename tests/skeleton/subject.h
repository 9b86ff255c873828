/* A figure, the arrays made from it and the rig made from those, kept together. */
#ifndef AMBLE_TESTS_SKELETON_SUBJECT_H
#define AMBLE_TESTS_SKELETON_SUBJECT_H

#include <stdlib.h>

#include "skeleton/creatures.h"
#include "skeleton/stroll.h"

/* With no disguise, bones keep the figure's numbers. */
typedef struct {
    Figure *figure;
    Handover *handover;
    amble_rig *rig;
} Subject;

static inline Subject prepared(Figure *figure, Disguise disguise) {
    return (Subject){figure, hand_over(figure, disguise), NULL};
}

static inline Subject found(Figure *figure, Disguise disguise) {
    Subject subject = prepared(figure, disguise);
    subject.rig = rig_from(subject.handover);
    return subject;
}

static inline void dismiss(Subject subject) {
    amble_rig_destroy(subject.rig);
    free(subject.handover);
    free(subject.figure);
}

static inline bool walks_well(Subject subject) {
    return is_a_good_walk(stroll(subject.rig, subject.figure, subject.handover));
}

static inline bool is_refused(const amble_skeleton_def *def, const char *words) {
    amble_error error = {0};
    amble_rig *rig = amble_rig_from_skeleton(def, &error);
    bool is_right = !rig && error.status != AMBLE_OK && strstr(error.message, words);
    if (!is_right)
        print_error("wanted \"%s\", and got \"%s\"\n", words, rig ? "a rig" : error.message);
    amble_rig_destroy(rig);
    return is_right;
}

/* How far a knee stands ahead of the line from its hip to its ankle. */
static inline float knee_lead(const amble_rig *rig, int hip) {
    const amble_leg *leg = amble_rig_leg(rig, leg_from(rig, hip));
    assert_non_null(leg);
    float z[3];
    for (int i = 0; i < 3; i++)
        z[i] = amble_rig_joint(rig, leg->joints[i])->rest.m[2][3];
    return z[1] - (z[0] + z[2]) / 2;
}

#endif
