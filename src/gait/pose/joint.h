/* Legs and swivels: what the Targets ask of the joints. */
#ifndef AMBLE_GAIT_POSE_JOINT_H
#define AMBLE_GAIT_POSE_JOINT_H

#include "gait/pose/linkage.h"
#include "gait/pose/reach.h"
#include "gait/pose/stops.h"
#include "gait/tick/tick.h"

#ifndef AMB_ROBOTS
#define AMB_ROBOTS 1 /* the npm package has none, and leaves their solver out */
#endif

/* A robot's hips are fixed to its pelvis, so its legs can all be solved before any joint is posed.
 */
static inline void solve_linkages(const Body *body, const Targets *targets, Positions *positions) {
    for (int i = 0; AMB_ROBOTS && i < body->limb_count; i++) {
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

AMB_INLINE Basis swivelled(Basis basis, const Swivel *swivel, Turn turn) {
    if (swivel->kind == ABOUT_X)
        return turned_x(basis, turn);
    if (swivel->kind == ABOUT_Y)
        return turned_y(basis, turn);
    if (swivel->kind == ABOUT_Z)
        return turned_z(basis, turn);
    return combined(basis, basis_about(vec_from(swivel->axis), turn));
}

/* With no ankle to take up the shin's lean, the whole leg gives a little at the hip. */
AMB_INLINE void rock_leg(const Limb *limb, SolvedLeg *leg, const FootTarget *foot) {
    Basis last = combined(*lowest_bone(limb, leg), frame_from(&limb->body_to_last).basis);
    Vec shift = rocked_by(&limb->sole, foot->sole, last,
                          rockers_for(&limb->sole, foot->loose * foot->haste));
    leg->hip = add(leg->hip, shift);
    leg->ankle = add(leg->ankle, shift);
}

AMB_INLINE void pose_hip(const Limb *limb, const Basis *trunk, Vec hip, FootTarget *foot,
                         SolvedLeg *leg) {
    *leg = pose_leg(limb, *trunk, hip, foot);
    if (limb->stiff_foot)
        rock_leg(limb, leg, foot);
    stop_leg(limb, trunk, leg, foot);
}

#endif
