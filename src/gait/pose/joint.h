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

/* Turns two of a basis's axes about the third, where they lie. */
AMB_INLINE void turn_axes(Vec *from, Vec *to, Turn turn) {
    lane *a[] = {&from->x, &from->y, &from->z}, *b[] = {&to->x, &to->y, &to->z};
    for (int i = 0; i < 3; i++) {
        lane old = *a[i];
        *a[i] = old * turn.cos + *b[i] * turn.sin;
        *b[i] = *b[i] * turn.cos - old * turn.sin;
    }
}

AMB_INLINE void swivel_by(Basis *basis, const Swivel *swivel, Turn turn) {
    if (swivel->kind == ABOUT_X)
        turn_axes(&basis->y, &basis->z, turn);
    else if (swivel->kind == ABOUT_Y)
        turn_axes(&basis->z, &basis->x, turn);
    else if (swivel->kind == ABOUT_Z)
        turn_axes(&basis->x, &basis->y, turn);
    else
        *basis = combined(*basis, basis_about(vec_from(swivel->axis), turn));
}

AMB_INLINE void lay_bone(Basis *basis, const Link *link, const Basis *bone) {
    if (link->slanted)
        *basis = combined(*bone, frame_from(&link->body_to_bone).basis);
    else
        *basis = *bone;
}

/* With no ankle to take up the shin's lean, the whole leg gives a little at the hip. */
AMB_INLINE void rock_leg(const Limb *limb, SolvedLeg *leg, const FootTarget *foot) {
    Basis lowest_bone = combined(leg->shin, frame_from(&limb->body_to_shin).basis);
    Vec shift = rocked_by(&limb->sole, foot->sole, lowest_bone,
                          rockers_for(&limb->sole, foot->loose * foot->haste));
    leg->hip = add(leg->hip, shift);
    leg->ankle = add(leg->ankle, shift);
}

/* What is kept from one joint to the next. A frame is too large for the registers, so each is
 * worked on in its slot. */
typedef struct {
    Frame frames[MAX_FRAME_SLOTS];
    SolvedLeg legs[AMBLE_MAX_LEGS];      /* each from when its hip is reached */
    Positions positions[AMBLE_MAX_LEGS]; /* of a robot's motors */
    Turn turns[3];                       /* of the last link's swivels */
} Posing;

AMB_INLINE void move_to_link(Frame *frame, const Link *link) {
    if (link->offset.x != 0)
        frame->origin = add_scaled(frame->origin, frame->basis.x, splat(link->offset.x));
    frame->origin = add_scaled(frame->origin, frame->basis.y, splat(link->offset.y));
    if (link->offset.z != 0)
        frame->origin = add_scaled(frame->origin, frame->basis.z, splat(link->offset.z));
}

AMB_INLINE void pose_hip(Frame *frame, const Link *link, const Limb *limb, const FootTarget *foot,
                         SolvedLeg *leg) {
    *leg = pose_leg(limb, frame->basis, frame->origin, foot);
    if (limb->stiff_foot)
        rock_leg(limb, leg, foot);
    lay_bone(&frame->basis, link, &leg->thigh);
    frame->origin = leg->hip;
}

/* A joint ahead of their use, so that the wait for them passes while that joint is stored. */
AMB_INLINE void prepare_turns(const Link *link, const lane *signals, Turn *turns) {
    for (int i = 0; i < link->swivel_count && !link->repeats; i++)
        turns[i] = loose_turn(swivel_angle(&link->swivels[i], signals));
}

/* Takes the frame in the link's slot from its parent's to its own. */
AMB_INLINE void pose_link(const Body *body, const Link *link, const Targets *targets,
                          Posing *posing) {
    Frame *frame = &posing->frames[link->slot];
    int limb = link->limb;
    if (link->kind != LINK_FOOT && link->kind != LINK_TIP)
        move_to_link(frame, link);
    switch (link->kind) {
    case LINK_HIP:
        pose_hip(frame, link, &body->limbs[limb], &targets->feet[limb], &posing->legs[limb]);
        break;
    case LINK_THIGH:
        lay_bone(&frame->basis, link, &posing->legs[limb].thigh);
        break;
    case LINK_SHIN:
        lay_bone(&frame->basis, link, &posing->legs[limb].shin);
        break;
    case LINK_FOOT:
        frame->basis = targets->feet[limb].ankle.basis;
        frame->origin = posing->legs[limb].ankle;
        break;
    case LINK_TIP:
        frame->origin = posing->legs[limb].ankle;
        break;
    case LINK_TOE:
        frame->basis = targets->feet[limb].toe;
        break;
    case LINK_AXLE:
        *frame = moved_on_axis(*frame, link->axle.axis, link->axle.slides,
                               axle_position(link, posing->positions));
        break;
    default:
        for (int i = 0; i < link->swivel_count; i++)
            swivel_by(&frame->basis, &link->swivels[i], posing->turns[i]);
    }
}

#endif
