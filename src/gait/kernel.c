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
    size_t joints = (size_t)body->link_count;
    size_t first = first_gait_field(body), end = gait_field_count(body->limb_count);
    size_t ahead = more_follow ? 1 : 0;
    Fetch fetch = {.state = (const char *)((const lane *)block + ahead * end + first),
                   .matrices = (const char *)(matrices + ahead * joints * AMB_LANES),
                   .state_step = (end - first) * sizeof(lane) / (3 * joints)};
    pose_joints(body, &targets, (Output){gait, matrices, joints, fetch});
}

#if AMB_LANES == 8
const Kernel amb_kernel_8 = {AMB_LANES, advance_block, pose_block};
#else
const Kernel amb_kernel_4 = {AMB_LANES, advance_block, pose_block};
#endif
