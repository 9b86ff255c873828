/* The textbook walk: each limb's angle is a sine of time, and nothing looks at the ground. */
#ifndef LAB_SINE_WALK_H
#define LAB_SINE_WALK_H

#include <amble/scene.h>

typedef enum SineMode {
    SINE_OFF,
    SINE_ALONE,  /* on the walker itself */
    SINE_BESIDE, /* on a twin that goes beside it */
} SineMode;

/* A limb's angle is swing x sin(rate x t) + offset. */
typedef struct SineWalk {
    SineMode mode;
    float swing, offset; /* degrees */
    float rate;          /* radians a second */
} SineWalk;

#define SINE_WALK_CLASSIC ((SineWalk){.swing = 35, .offset = 10, .rate = 3})
#define SINE_WALK_JOINTS 12

/* Gives a pose for each limb joint that the rig has, and their number. The names are the rig's. */
int sine_walk_cues(const SineWalk *walk, const amble_rig *rig, double time,
                   amble_cue cues[SINE_WALK_JOINTS]);

#endif
