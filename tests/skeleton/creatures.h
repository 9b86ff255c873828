/* Figures of any build, with the habits of real rigs. Legs are about 1 long. */
#ifndef AMBLE_TESTS_SKELETON_CREATURES_H
#define AMBLE_TESTS_SKELETON_CREATURES_H

#include "skeleton/figure.h"

typedef struct {
    int legs, segments;
    float bend;   /* degrees that segments lean from the leg's line; negative reverses the knee */
    bool splayed; /* its legs stand out to the sides, on points */
    bool twists, control_feet, decoys, hip_links, toes, arms;
    bool tail, tail_drags;
    bool one_body; /* every leg hangs from one bone, rather than along a spine */
    float spacing; /* between the hips of one side */
} Build;

static inline Build person(void) {
    return (Build){.legs = 2, .segments = 2, .toes = true, .arms = true};
}

static inline Build beast(void) {
    return (Build){.legs = 4, .segments = 2, .bend = 18, .tail = true, .spacing = 1};
}

Figure *draw_creature(Build build);

#endif
