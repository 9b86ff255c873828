/* The tick and the pose for one block of walkers, as built for one vector width. */
#ifndef AMBLE_GAIT_KERNEL_H
#define AMBLE_GAIT_KERNEL_H

#include "gait/body.h"

/* A block is a Gait whose every field holds `lanes` floats, aligned to their size. If more
 * blocks and their matrices follow in memory, posing one fetches the next. */
typedef struct {
    int lanes;
    void (*advance)(float *block);
    void (*pose)(const float *block, const Body *body, float fraction, amble_matrix *matrices,
                 bool more_follow);
} Kernel;

extern const Kernel amb_kernel_4, amb_kernel_8;

/* 0 lanes picks the widest that this processor runs. NULL if it cannot run the width asked for. */
const Kernel *amb_pick_kernel(int lanes);

#endif
