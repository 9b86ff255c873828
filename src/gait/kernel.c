/* Compiled once for each vector width, with AMB_LANES set. */
#include "gait/kernel.h"

#include "gait/pose/hierarchy.h"

static void advance_block(float *block) {
    gait_advance((Gait *)block);
}

static void pose_block(const float *block, const Body *body, float fraction,
                       amble_matrix *matrices) {
    const Gait *gait = (const Gait *)block;
    Targets targets;
    gait_targets(gait, body, fraction, &targets);
    pose_joints(body, gait, &targets, matrices);
}

#if AMB_LANES == 8
const Kernel amb_kernel_8 = {AMB_LANES, advance_block, pose_block};
#else
const Kernel amb_kernel_4 = {AMB_LANES, advance_block, pose_block};
#endif
