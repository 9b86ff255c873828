/* Keeps a character's hips, ankles and toes within their limits. The plan seldom asks them to pass
 * one, so every walker has a quick test, and only one that fails it is dealt with, alone. */
#ifndef AMBLE_GAIT_POSE_STOPS_H
#define AMBLE_GAIT_POSE_STOPS_H

#include "gait/pose/leg.h"
#include "gait/tick/foot.h"

/* The bone that carries the ankle. */
AMB_INLINE const Basis *lowest_bone(const Limb *limb, const SolvedLeg *leg) {
    return limb->ends_in_thigh ? &leg->thigh : &leg->shin;
}

/* Takes one walker's floats from a Basis, a SolvedLeg and a FootTarget of so many lanes. */
void amb_stop_leg(const Limb *limb, const float *trunk, float *leg, float *foot, int lanes);

#if AMB_LANES == 1

/* Where the ankle ends up, which is off its target if the hip's limits or the leg's length say so.
 */
Vec amb_stopped_ankle(const Limb *limb, Basis trunk, Vec hip, const FootTarget *foot);

#else

AMB_INLINE lane_mask is_between(lane value, lane low, lane high) {
    return (low <= value) & (value <= high);
}

/* Ry Rx Rz has its Z axis at (sin y cos x, -sin x, cos y cos x), and its Y row begins with
 * (cos x sin z, cos x cos z). So the Y axes' cosine bounds x, and the X axes' sine over that bounds
 * sin y and sin z. */
AMB_INLINE lane_mask is_near_rest(const Stop *stop, const Basis *above, const Basis *below) {
    lane upright = dot(above->y, below->y);
    return (upright >= stop->least_upright) &
           (dot(above->x, below->x) + stop->leeway * square(upright) >= 1);
}

AMB_INLINE lane_mask is_within(const Stop *stop, const Basis *above, const Basis *below) {
    lane ahead = dot(above->z, below->z), upright = dot(above->y, below->y);
    return is_between(-dot(above->y, below->z), splat(stop->low.x), splat(stop->high.x)) &
           is_between(dot(above->x, below->z), stop->low.y * ahead, stop->high.y * ahead) &
           is_between(dot(above->y, below->x), stop->low.z * upright, stop->high.z * upright);
}

/* Not inlined, since it would stand four times in the leg's code. */
__attribute__((noinline)) static Basis in_own_axes(const Basis *bone, const amble_matrix *axes) {
    return combined(*bone, frame_from(axes).basis);
}

AMB_INLINE lane_mask ball_is_clear(const Stop *stop, const Basis *above, const Basis *below) {
    Basis own[2];
    if (stop->has_own_axes) {
        own[0] = in_own_axes(above, &stop->above);
        own[1] = in_own_axes(below, &stop->below);
        above = &own[0];
        below = &own[1];
    }
    lane_mask near = is_near_rest(stop, above, below);
    return __builtin_expect(is_all(near), 1) ? near : near | is_within(stop, above, below);
}

/* Past a quarter turn the sine falls again, and the cosine shows that. */
AMB_INLINE lane_mask toe_is_clear(const Stop *stop, const FootTarget *foot) {
    const Basis *above = &foot->ankle.basis;
    return is_between(-dot(above->y, foot->toe.z), splat(stop->low.x), splat(stop->high.x)) &
           (dot(above->z, foot->toe.z) > 0);
}

AMB_INLINE lane_mask leg_is_clear(const Limb *limb, const Basis *trunk, const SolvedLeg *leg,
                                  const FootTarget *foot) {
    const Stops *stops = &limb->stops;
    lane_mask clear = ball_is_clear(&stops->hip, trunk, &leg->thigh);
    if (stops->ankle.joint)
        clear &= ball_is_clear(&stops->ankle, lowest_bone(limb, leg), &foot->ankle.basis);
    if (stops->toe.joint)
        clear &= toe_is_clear(&stops->toe, foot);
    return clear;
}

AMB_INLINE void stop_leg(const Limb *limb, const Basis *trunk, SolvedLeg *leg, FootTarget *foot) {
    lane_mask clear = leg_is_clear(limb, trunk, leg, foot);
    if (__builtin_expect(is_all(clear), 1))
        return;
    for (int i = 0; i < AMB_LANES; i++)
        if (!clear[i])
            amb_stop_leg(limb, (const float *)trunk + i, (float *)leg + i, (float *)foot + i,
                         AMB_LANES);
}

#endif

#endif
