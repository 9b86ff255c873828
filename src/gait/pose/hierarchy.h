/* The pose: turns a Body and Targets into joint matrices, parents first. It keeps no state. */
#ifndef AMBLE_GAIT_POSE_HIERARCHY_H
#define AMBLE_GAIT_POSE_HIERARCHY_H

#include "gait/pose/leg.h"
#include "gait/pose/store.h"
#include "gait/tick/tick.h"

/* Metres of softness in mid-swing. A planted leg has none, since it must hit its target. */
#define SWING_SOFTNESS 0.076f
#define SOFTNESS_ONSET 0.29f /* how loose a foot is when it has half of that */

/* The knee points halfway between where the pelvis and the foot do. */
AMB_INLINE SolvedLeg pose_leg(const Limb *limb, const Targets *targets, int index) {
    const FootTarget *foot = &targets->feet[index];
    Vec across = add(targets->pelvis.basis.x, foot->sole.basis.x);
    across.y = splat(0);
    return solve_leg(limb, targets->hips[index], foot->ankle.origin, across,
                     SWING_SOFTNESS * foot->loose / (SOFTNESS_ONSET + foot->loose));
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

AMB_INLINE Frame upper_frame(const Link *link, const Frame *parent, const lane *signals) {
    Frame frame = {parent->basis, placed(*parent, vec_from(link->offset))};
    for (int i = 0; i < link->swivel_count; i++)
        frame.basis = swivelled(frame.basis, &link->swivels[i], signals);
    return frame;
}

AMB_INLINE Frame bone_frame(const Link *link, Basis bone, Vec origin) {
    if (link->slanted)
        bone = combined(bone, frame_from(&link->body_to_bone).basis);
    return (Frame){bone, origin};
}

AMB_INLINE Frame link_frame(const Link *link, const Frame *parent, const Targets *targets,
                            const SolvedLeg *legs) {
    switch (link->kind) {
    case LINK_PELVIS:
        return targets->pelvis;
    case LINK_THIGH:
        return bone_frame(link, legs[link->limb].thigh, targets->hips[link->limb]);
    case LINK_SHIN:
        return bone_frame(link, legs[link->limb].shin, legs[link->limb].knee);
    case LINK_FOOT:
        return (Frame){targets->feet[link->limb].ankle.basis, legs[link->limb].ankle};
    case LINK_TOE:
        return (Frame){targets->feet[link->limb].toe, placed(*parent, vec_from(link->offset))};
    default:
        return upper_frame(link, parent, targets->signals);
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

/* `matrices` gets each lane's joints in turn. */
AMB_INLINE void pose_joints(const Body *body, const Gait *gait, const Targets *targets,
                            amble_matrix *matrices) {
    SolvedLeg legs[AMBLE_MAX_LEGS];
    for (int i = 0; i < body->limb_count; i++)
        legs[i] = pose_leg(&body->limbs[i], targets, i);

    Frame frames[MAX_FRAME_SLOTS];
    for (int joint = 0; joint < body->link_count; joint++) {
        const Link *link = &body->links[joint];
        Frame frame = link_frame(link, &frames[link->parent_slot], targets, legs);
        frames[link->slot] = frame;
        store_frame(world_frame(link, frame, gait), matrices + joint, (size_t)body->link_count);
    }
}

#endif
