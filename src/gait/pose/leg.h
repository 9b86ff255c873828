/* Two-bone inverse kinematics, by the cosine law and with no angles. */
#ifndef AMBLE_GAIT_POSE_LEG_H
#define AMBLE_GAIT_POSE_LEG_H

#include "base/vector.h"
#include "gait/body.h"

/* Each bone has X along the knee's axis and Y back up the bone. */
typedef struct {
    Basis thigh, shin;
    Vec hip, ankle;
} SolvedLeg;

/* The knee's axis is as near `across` as it can be. With some `softness`, in metres, the leg eases
 * toward full stretch instead of snapping to it, and falls a little short of a far target. */
AMB_INLINE SolvedLeg solve_leg(const Limb *limb, Vec hip, Vec target, Vec across, lane softness) {
    Vec to_hip = subtract(hip, target);
    lane distance = at_least(length(to_hip), MICRON);
    lane reach =
        at_least(smooth_lesser(distance, splat(limb->max_reach), softness), limb->min_reach);
    Vec up = scaled(to_hip, 1 / distance);
    Vec axis = normalized(add_scaled(across, up, -dot(across, up)));
    Basis line = {axis, up, cross(axis, up)};

    Vec ankle = add_scaled(hip, up, -reach);
    if (limb->shin == 0)
        return (SolvedLeg){line, line, add_scaled(ankle, up, splat(limb->thigh)), ankle};

    /* The knee lies `down` the line from the hip and `out` in front of it. */
    float thigh = limb->thigh, shin = limb->shin;
    lane down = 0.5f * (reach + (thigh * thigh - shin * shin) / reach);
    lane out = limb->bend * square_root(at_least((thigh - down) * (thigh + down), 0));
    return (SolvedLeg){turned_x(line, (Turn){out * (-1 / thigh), down * (1 / thigh)}),
                       turned_x(line, (Turn){out * (1 / shin), (reach - down) * (1 / shin)}), hip,
                       ankle};
}

#endif
