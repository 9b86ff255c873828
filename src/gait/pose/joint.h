/* Legs and swivels: what the Targets ask of the joints. */
#ifndef AMBLE_GAIT_POSE_JOINT_H
#define AMBLE_GAIT_POSE_JOINT_H

#include "gait/pose/leg.h"
#include "gait/pose/linkage.h"
#include "gait/pose/stops.h"
#include "gait/tick/tick.h"

/* Metres of softness in mid-swing. A planted leg has none, since it must hit its target. */
#define SWING_SOFTNESS 0.076f
#define SOFTNESS_ONSET 0.29f /* how loose a foot is when it has half of that */

/* A little more lasts almost to the ground: less than a landing leg has to spare. */
#define LAST_SOFTNESS 0.005f /* metres */
#define LAST_ONSET 0.001f    /* how loose a foot is when it has all of that */

#define HIP_SLIDE 0.45f       /* share of its stride, for a foot as long as its leg */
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

/* A leg that is all one piece stands square on its own patch of ground. The longer its foot, the
 * more of a stride it makes by sliding under the body, since leaning lifts it on its edge. */
AMB_INLINE Vec one_piece_hip(const Limb *limb, Basis trunk, Vec hip, const FootTarget *foot) {
    float span = limb->sole.ball - limb->sole.heel;
    float slide = span < 1 ? HIP_SLIDE * span * span : HIP_SLIDE;
    hip = add_scaled(hip, subtract(foot->sole.y, trunk.y), splat(limb->thigh));
    Vec lead = subtract(foot->ankle.origin, hip);
    return add_scaled(hip, add_scaled(lead, foot->sole.y, -dot(lead, foot->sole.y)), splat(slide));
}

AMB_INLINE SolvedLeg pose_leg(const Limb *limb, Basis trunk, Vec hip, const FootTarget *foot) {
    if (is_one_piece(limb))
        hip = one_piece_hip(limb, trunk, hip, foot);
    return solve_leg(limb, hip, foot->ankle.origin, knee_axis(limb, trunk, hip, foot),
                     softness_of(foot));
}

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
