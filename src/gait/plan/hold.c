/* Whether a leg can hold its foot in place, by the pose's own solvers and so within every limit.
 * That costs too much for each step of a walk, and is for what takes a leg far from one. */
#include "gait/plan/planning.h"
#include "gait/pose/stops.h"

#define HELD 1e-3f       /* metres from its place, at which a foot is still there */
#define FOLD_STEP 0.03f  /* metres between the heights that are tried */
#define FOLD_SPARE 0.03f /* metres kept in hand, since the curve between two keys may dip */

enum {
    FOLD_STEPS = 24 /* more than any leg folds by */
};

bool amb_leg_holds(const Planning *p, int limb, Frame trunk, Frame sole) {
    const Limb *leg = &p->body->limbs[limb];
    FootTarget foot = {.sole = sole.basis,
                       .ankle = {sole.basis, on_sole(sole, (Vec){0, leg->sole.ankle_height, 0})}};
    if (p->body->is_mechanism)
        return amb_linkage_reaches(
            &p->body->linkages[limb],
            vec3_from(unrotated(trunk.basis, subtract(foot.ankle.origin, trunk.origin))));
    Vec ankle = amb_stopped_ankle(leg, trunk.basis, placed(trunk, vec_from(leg->hip)), &foot);
    return length(subtract(ankle, foot.ankle.origin)) < HELD;
}

/* A leg that holds at no height has no say. */
static float rise_for_leg(Planning *p, int limb, Frame trunk, float least, float most) {
    trunk.origin.y += least;
    for (int i = 0; i < FOLD_STEPS && least + FOLD_STEP * (float)i <= most; i++) {
        if (amb_leg_holds(p, limb, trunk, sole_of(p, limb)))
            return least + FOLD_STEP * (float)i;
        trunk.origin.y += FOLD_STEP;
    }
    return least;
}

float amb_excess_fold(Planning *p, float time, float height, float most) {
    Frame trunk = amb_trunk_at(p, time);
    trunk.origin.y += height - FOLD_SPARE;
    float rise = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) && landing_of(p, limb) <= time && time <= p->lifts[limb])
            rise = rise_for_leg(p, limb, trunk, rise, most);
    return rise;
}
