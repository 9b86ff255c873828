/* Compiled once for each vector width, with AMB_LANES set. */
#include "gait/kernel.h"

#include "gait/pose/hierarchy.h"

static void advance_block(float *block) {
    gait_advance((Gait *)block);
}

static void pose_block(const float *block, const Body *body, float fraction, amble_matrix *matrices,
                       bool more_follow) {
    const Gait *gait = (const Gait *)block;
    Targets targets;
    gait_targets(gait, body, fraction, &targets);
    size_t state_bytes = gait_field_count(body->limb_count) * sizeof(lane);
    size_t pose_bytes = (size_t)body->link_count * AMB_LANES * sizeof *matrices;
    Fetch state = {.next = (const char *)block + state_bytes},
          poses = {.next = (const char *)matrices + pose_bytes};
    state.end = state.next + (more_follow ? state_bytes : 0);
    poses.end = poses.next + (more_follow ? pose_bytes : 0);
    pose_joints(body, gait, &targets, matrices, state, poses);
}

#if AMB_LANES == 8
const Kernel amb_kernel_8 = {AMB_LANES, advance_block, pose_block};
#else
const Kernel amb_kernel_4 = {AMB_LANES, advance_block, pose_block};
#endif
