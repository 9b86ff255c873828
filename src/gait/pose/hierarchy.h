/* The pose: turns a Body and Targets into joint matrices, parents first. It keeps no state. */
#ifndef AMBLE_GAIT_POSE_HIERARCHY_H
#define AMBLE_GAIT_POSE_HIERARCHY_H

#include "base/memory.h"
#include "gait/pose/joint.h"
#include "gait/pose/store.h"

/* Back from gait units and body axes to the world's metres and the joint's own axes. */
AMB_INLINE Frame world_frame(const Link *link, Frame frame, const Gait *gait) {
    Basis b = frame.basis;
    if (link->has_own_axes)
        b = combined(b, frame_from(&link->joint_to_body).basis);
    return (Frame){{scaled(b.x, gait->scale), scaled(b.y, gait->scale), scaled(b.z, gait->scale)},
                   add_scaled(gait->anchor, frame.origin, gait->unit)};
}

/* Bytes that the next block will need, fetched a slice at each joint. A large crowd does not fit
 * the cache, and waiting for it would take longer than the maths. */
typedef struct {
    const char *next;
    size_t slice;
} Fetch;

AMB_INLINE void fetch_slice(Fetch *fetch) {
    for (size_t offset = 0; offset < fetch->slice; offset += CACHE_LINE)
        __builtin_prefetch(fetch->next + offset, 1);
    fetch->next += fetch->slice;
}

/* `matrices` gets each lane's joints in turn. */
AMB_INLINE void pose_joints(const Body *body, const Gait *gait, const Targets *targets,
                            amble_matrix *matrices, Fetch next_state, Fetch next_matrices) {
    SolvedLeg legs[AMBLE_MAX_LEGS];
    Positions positions[AMBLE_MAX_LEGS];
    Frame frames[MAX_FRAME_SLOTS];
    if (body->is_mechanism)
        solve_linkages(body, targets, positions);
    for (int joint = 0; joint < body->link_count; joint++) {
        const Link *link = &body->links[joint];
        Frame frame = joint == 0 ? targets->pelvis
                                 : link_frame(body, link, &frames[link->parent_slot], targets, legs,
                                              positions);
        frames[link->slot] = frame;
        fetch_slice(&next_state);
        fetch_slice(&next_matrices);
        store_frame(world_frame(link, frame, gait), matrices + joint, (size_t)body->link_count);
    }
}

#endif
