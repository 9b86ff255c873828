/* The pose: turns a Body and Targets into joint matrices, parents first. It keeps no state. */
#ifndef AMBLE_GAIT_POSE_HIERARCHY_H
#define AMBLE_GAIT_POSE_HIERARCHY_H

#include "base/memory.h"
#include "gait/pose/leg.h"
#include "gait/pose/rocking.h"
#include "gait/pose/store.h"
#include "gait/tick/tick.h"

/* Metres of softness in mid-swing. A planted leg has none, since it must hit its target. */
#define SWING_SOFTNESS 0.076f
#define SOFTNESS_ONSET 0.29f /* how loose a foot is when it has half of that */

/* A little more lasts almost to the ground: less than a landing leg has to spare. */
#define LAST_SOFTNESS 0.005f
#define LAST_ONSET 0.001f

#define REST_AXIS_SHARE 0.25f /* steadies a splayed knee when its foot comes under its hip */

/* An upright leg's knee points halfway between where the trunk and the foot do. A splayed leg
 * swings about the trunk's vertical, and so keeps its knee on top. */
AMB_INLINE Vec knee_axis(const Limb *limb, Basis trunk, Vec hip, const FootTarget *foot) {
    Vec carried = rotated(trunk, vec_from(limb->axis));
    if (limb->splay != 0)
        return add_scaled(scaled(carried, splat(REST_AXIS_SHARE)),
                          cross(trunk.y, subtract(foot->ankle.origin, hip)), splat(limb->splay));
    if (limb->stiff_foot)
        return rotated(foot->sole, vec_from(limb->axis));
    Vec between = add(carried, rotated(foot->sole, vec_from(limb->axis)));
    return (Vec){between.x, splat(0), between.z};
}

AMB_INLINE SolvedLeg pose_leg(const Limb *limb, Basis trunk, Vec hip, const FootTarget *foot) {
    lane softness = SWING_SOFTNESS * foot->loose / (SOFTNESS_ONSET + foot->loose) +
                    LAST_SOFTNESS * at_most(foot->loose * (1 / LAST_ONSET), 1);
    return solve_leg(limb, hip, foot->ankle.origin, knee_axis(limb, trunk, hip, foot), softness);
}

AMB_INLINE Basis swivelled(Basis basis, const Swivel *swivel, const lane *signals) {
    lane angle = splat(0);
    for (int i = 0; i < swivel->term_count; i++)
        angle += swivel->terms[i].gain * signals[swivel->terms[i].signal];
    Turn turn = small_turn(clamp(angle, swivel->low, swivel->high));
    switch (swivel->kind) {
    case ABOUT_X:
        return turned_x(basis, turn);
    case ABOUT_Y:
        return turned_y(basis, turn);
    case ABOUT_Z:
        return turned_z(basis, turn);
    default:
        return combined(basis, basis_about(vec_from(swivel->axis), turn));
    }
}

AMB_INLINE Basis bone_basis(const Link *link, Basis bone) {
    return link->slanted ? combined(bone, frame_from(&link->body_to_bone).basis) : bone;
}

/* With no ankle to take up the shin's lean, the whole leg gives a little at the hip. */
AMB_INLINE void rock_leg(const Limb *limb, SolvedLeg *leg, const FootTarget *foot) {
    Basis lowest_bone = combined(leg->shin, frame_from(&limb->body_to_shin).basis);
    Vec shift = rocked_by(&limb->sole, foot->sole, lowest_bone);
    leg->hip = add(leg->hip, shift);
    leg->ankle = add(leg->ankle, shift);
}

/* A leg is solved on reaching its hip, and `legs` keeps it for the joints below. */
AMB_INLINE Frame link_frame(const Body *body, const Link *link, const Frame *parent,
                            const Targets *targets, SolvedLeg *legs) {
    Frame frame = {parent->basis, placed(*parent, vec_from(link->offset))};
    int limb = link->limb;
    switch (link->kind) {
    case LINK_HIP:
        legs[limb] =
            pose_leg(&body->limbs[limb], parent->basis, frame.origin, &targets->feet[limb]);
        if (body->limbs[limb].stiff_foot)
            rock_leg(&body->limbs[limb], &legs[limb], &targets->feet[limb]);
        return (Frame){bone_basis(link, legs[limb].thigh), legs[limb].hip};
    case LINK_THIGH:
        return (Frame){bone_basis(link, legs[limb].thigh), frame.origin};
    case LINK_SHIN:
        return (Frame){bone_basis(link, legs[limb].shin), frame.origin};
    case LINK_FOOT:
        return (Frame){targets->feet[limb].ankle.basis, legs[limb].ankle};
    case LINK_TIP:
        return (Frame){frame.basis, legs[limb].ankle};
    case LINK_TOE:
        return (Frame){targets->feet[limb].toe, frame.origin};
    default:
        for (int i = 0; i < link->swivel_count; i++)
            frame.basis = swivelled(frame.basis, &link->swivels[i], targets->signals);
        return frame;
    }
}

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
    Frame frames[MAX_FRAME_SLOTS];
    for (int joint = 0; joint < body->link_count; joint++) {
        const Link *link = &body->links[joint];
        Frame frame = joint == 0
                          ? targets->pelvis
                          : link_frame(body, link, &frames[link->parent_slot], targets, legs);
        frames[link->slot] = frame;
        fetch_slice(&next_state);
        fetch_slice(&next_matrices);
        store_frame(world_frame(link, frame, gait), matrices + joint, (size_t)body->link_count);
    }
}

#endif
