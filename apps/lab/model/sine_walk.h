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

/* The pose of one of those joints, under the rig's own name for it. False if the rig lacks it. */
bool sine_walk_cue(const SineWalk *walk, const amble_rig *rig, int limb, double time,
                   amble_cue *cue);

#endif
