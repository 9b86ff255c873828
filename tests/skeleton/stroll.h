/* Walks a rig on the level, and measures it as an engine would see it: from its bones alone. */
#ifndef AMBLE_TESTS_SKELETON_STROLL_H
#define AMBLE_TESTS_SKELETON_STROLL_H

#include "skeleton/figure.h"

/* In leg lengths. */
typedef struct {
    float travel;  /* of the pelvis, along +Z */
    float sink;    /* of any vertex, under the ground */
    float hover;   /* of a planted foot's lowest vertex */
    float slide;   /* of a planted foot's stillest vertex, as a share of the travel */
    float misfit;  /* between where the transforms put a bone and where its joint does */
    float stretch; /* of the distance from a hip to its knee */
    int fewest_steps;
} Stroll;

Stroll stroll(const amble_rig *rig, const Figure *figure, const Handover *handover);
/* Prints what is wrong with it. */
bool is_a_good_walk(Stroll walk);

#endif
