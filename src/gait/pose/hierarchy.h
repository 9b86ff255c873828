/* The pose: turns a Body and Targets into joint matrices, parents first. It keeps no state. */
#ifndef AMBLE_GAIT_POSE_HIERARCHY_H
#define AMBLE_GAIT_POSE_HIERARCHY_H

#include "base/memory.h"
#include "gait/pose/joint.h"
#include "gait/pose/store.h"

/* Back from gait units to the world's metres, a row at a time so that each stays in registers. */
AMB_INLINE void store_in_world(const Frame *frame, const Gait *gait, amble_matrix *first,
                               size_t stride) {
    const Basis *b = &frame->basis;
    lane scale = gait->scale, unit = gait->unit;
    store_row(b->x.x * scale, b->y.x * scale, b->z.x * scale,
              gait->anchor.x + frame->origin.x * unit, 0, first, stride);
    store_row(b->x.y * scale, b->y.y * scale, b->z.y * scale,
              gait->anchor.y + frame->origin.y * unit, 1, first, stride);
    store_row(b->x.z * scale, b->y.z * scale, b->z.z * scale,
              gait->anchor.z + frame->origin.z * unit, 2, first, stride);
}

AMB_INLINE void store_joint(const Link *link, const Frame *frame, const Gait *gait,
                            amble_matrix *first, size_t stride) {
    Frame own;
    if (link->has_own_axes) {
        own =
            (Frame){combined(frame->basis, frame_from(&link->joint_to_body).basis), frame->origin};
        frame = &own;
    }
    store_in_world(frame, gait, first, stride);
}

/* Bytes that the next block will need, fetched a slice at each joint. A large crowd does not fit
 * the cache, and waiting for it would take longer than the maths. */
typedef struct {
    const char *next, *end;
} Fetch;

enum {
    FETCH_SLICE = AMB_LANES * sizeof(amble_matrix)
};

AMB_INLINE void fetch_slice(Fetch *fetch) {
    if (fetch->next >= fetch->end)
        return;
    for (size_t offset = 0; offset < FETCH_SLICE; offset += CACHE_LINE)
        __builtin_prefetch(fetch->next + offset, 1);
    fetch->next += FETCH_SLICE;
}

/* `matrices` gets each lane's joints in turn. */
AMB_INLINE void pose_joints(const Body *body, const Gait *gait, const Targets *targets,
                            amble_matrix *matrices, Fetch next_state, Fetch next_matrices) {
    Posing posing;
    if (body->is_mechanism)
        solve_linkages(body, targets, posing.positions);
    size_t count = (size_t)body->link_count;
    for (size_t joint = 0; joint < count; joint++) {
        const Link *link = &body->links[joint];
        Frame *frame = &posing.frames[link->slot];
        if (joint == 0 || link->slot != link->parent_slot)
            *frame = joint == 0 ? targets->pelvis : posing.frames[link->parent_slot];
        if (joint > 0)
            pose_link(body, link, targets, &posing);
        if (joint + 1 < count)
            prepare_turns(link + 1, targets->signals, posing.turns);
        fetch_slice(&next_state);
        fetch_slice(&next_matrices);
        store_joint(link, frame, gait, matrices + joint, count);
    }
}

#endif
