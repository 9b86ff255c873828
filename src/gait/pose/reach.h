/* How a character's leg reaches for its foot: where its knee points, and how softly it straightens.
 */
#ifndef AMBLE_GAIT_POSE_REACH_H
#define AMBLE_GAIT_POSE_REACH_H

#include "gait/pose/leg.h"
#include "gait/tick/foot.h"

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

#endif
