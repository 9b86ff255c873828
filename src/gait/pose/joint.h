/* Where one joint is, given its parent and the Targets. */
#ifndef AMBLE_GAIT_POSE_JOINT_H
#define AMBLE_GAIT_POSE_JOINT_H

#include "gait/pose/leg.h"
#include "gait/pose/linkage.h"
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

AMB_INLINE lane softness_of(const FootTarget *foot) {
    return SWING_SOFTNESS * foot->loose / (SOFTNESS_ONSET + foot->loose) +
           LAST_SOFTNESS * at_most(foot->loose * (1 / LAST_ONSET), 1);
}

AMB_INLINE SolvedLeg pose_leg(const Limb *limb, Basis trunk, Vec hip, const FootTarget *foot) {
    return solve_leg(limb, hip, foot->ankle.origin, knee_axis(limb, trunk, hip, foot),
                     softness_of(foot));
}

/* A robot's hips are fixed to its pelvis, so its legs can all be solved before any joint is posed.
 */
static inline void solve_linkages(const Body *body, const Targets *targets, Positions *positions) {
    for (int i = 0; i < body->limb_count; i++) {
        const Limb *limb = &body->limbs[i];
        FootTarget foot = targets->feet[i];
        Vec hip = placed(targets->pelvis, vec_from(limb->hip));
        foot.ankle.origin =
            solve_leg(limb, hip, foot.ankle.origin, foot.sole.x, softness_of(&foot)).ankle;
        solve_linkage(&body->linkages[i], limb, &targets->pelvis, &foot, &positions[i]);
    }
}

AMB_INLINE lane axle_position(const Link *link, const Positions *positions) {
    return link->axle.ratio * positions[link->limb].of[link->axle.motor];
}

AMB_INLINE lane swivel_angle(const Swivel *swivel, const lane *signals) {
    lane angle = splat(0);
    for (int i = 0; i < swivel->term_count; i++)
        angle += swivel->terms[i].gain * signals[swivel->terms[i].signal];
    return clamp(angle, swivel->low, swivel->high);
}

AMB_INLINE Basis swivelled(Basis basis, const Swivel *swivel, const lane *signals) {
    Turn turn = small_turn(swivel_angle(swivel, signals));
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
                            const Targets *targets, SolvedLeg *legs, const Positions *positions) {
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
    case LINK_AXLE:
        return moved_on_axis(frame, link->axle.axis, link->axle.slides,
                             axle_position(link, positions));
    default:
        for (int i = 0; i < link->swivel_count; i++)
            frame.basis = swivelled(frame.basis, &link->swivels[i], targets->signals);
        return frame;
    }
}

#endif
