/* Compiles a foot from its surface: its sole, and how it rolls. */
#include "gait/body/compile.h"

#define SMALLEST_SOLE 0.03f  /* metres; a shorter one is the bottom of a ball, or a point */
#define SMALLEST_BALL 0.012f /* metres of radius, as the plan takes such a foot */
#define LARGEST_BALL (4 * SMALLEST_BALL) /* however high its ankle is */
#define STRIDING_HEEL_UP 1.01f           /* radians of push-off, for a person's leg */
#define OTHER_HEEL_UP 0.55f   /* radians; a reverse knee's shin is already leaning that way */
#define LEVEL_HEEL_UP 0.38f   /* radians; the first swings of four legs are too quick for more */
#define LONG_SOLE 0.42f       /* metres; a longer one rolls less, as a clown walks */
#define LEAST_ROLL 0.5f       /* share of its push-off that the longest keeps */
#define NEAR_SOLE 0.025f      /* metres above the sole, within which skin may touch the ground */
#define SHIN_LEAN 0.5f        /* radians that a shin leans by over a planted foot */
#define MOST_ALLOWANCE 0.009f /* metres that a foot may hover for that skin's sake */
#define ROBOT_HEEL_UP 0.35f   /* radians; a robot keeps its soles nearly flat */
#define STIFF_ROCK 0.5f       /* radians that a leg with no ankle leans over its toe */

/* A foot with no toe rolls on the edge of its sole, unless a blunt nose would then dig in. This is
 * the line, along Z, that keeps all of it above the ground at that pitch. */
static float nose_of(const amble_rig *rig, const amble_leg *leg, float pitch) {
    Turn turn = turn_of(pitch);
    int carrier = sole_carrier(rig, leg);
    float nose = leg->sole_high.z;
    for (int i = 0; i < rig->surface_count; i++) {
        amble_vec3 at = rig->surface[i].at;
        if (hangs_from(rig, rig->surface[i].joint, carrier))
            nose = greater(nose, at.z - (at.y - leg->sole_low.y) * turn.cos / turn.sin);
    }
    return nose / amble_rig_leg_length(rig);
}

/* Skin that follows the shin right down to the sole dips as the shin leans. The foot stands a
 * little higher, to share that error out between hovering and sinking. */
static float shin_allowance(const amble_rig *rig, const amble_leg *leg) {
    Turn lean = turn_of(SHIN_LEAN);
    Vec ankle = frame_from(&rig->joints[leg->foot].rest).origin;
    float dip = 0, sole_top = leg->sole_low.y + NEAR_SOLE * amble_rig_leg_length(rig);
    for (int i = 0; i < rig->surface_count && rig->part_count == 0; i++) {
        Vec at = subtract(vec_from(rig->surface[i].at), ankle);
        if (rig->surface[i].joint == rig->joints[leg->foot].parent &&
            rig->surface[i].at.y < sole_top)
            dip = greater(dip,
                          leg->sole_low.y - ankle.y - at.y * lean.cos + absolute(at.z) * lean.sin);
    }
    return at_most(dip / amble_rig_leg_length(rig) / 2, MOST_ALLOWANCE);
}

static float most_heel_up(const amble_rig *rig, const Limb *limb) {
    if (limb->stiff_foot)
        return 0;
    if (rig->skeleton.is_mechanism)
        return ROBOT_HEEL_UP;
    if (amble_rig_leg_count(rig) > 2)
        return LEVEL_HEEL_UP;
    return limb->bend > 0 ? STRIDING_HEEL_UP : OTHER_HEEL_UP;
}

void amb_compile_foot(const amble_rig *rig, const amble_leg *leg, Limb *limb) {
    Vec ankle = rest_place(rig, leg->foot);
    Vec low = in_gait_units(rig, vec_from(leg->sole_low));
    Vec high = in_gait_units(rig, vec_from(leg->sole_high));
    float height = at_least(ankle.y - low.y, 0);
    bool is_fixed = amble_rig_joint(rig, leg->foot)->kind == AMBLE_JOINT_FIXED;
    limb->round_foot =
        !(high.z - low.z > SMALLEST_SOLE) || (is_fixed && rig->skeleton.is_mechanism);
    if (limb->round_foot) {
        float radius = clamp(height, SMALLEST_BALL, LARGEST_BALL);
        limb->sole = (Sole){height, -radius, radius, 0, radius, radius, -radius};
        return;
    }
    limb->stiff_foot = is_fixed;
    if (!is_fixed && !rig->skeleton.is_mechanism)
        height += shin_allowance(rig, leg);
    limb->most_heel_up =
        most_heel_up(rig, limb) * clamp(LONG_SOLE / (high.z - low.z), LEAST_ROLL, 1);
    if (leg->toe < 0)
        high.z = nose_of(rig, leg, is_fixed ? STIFF_ROCK : limb->most_heel_up);
    Vec ball = leg->toe >= 0 ? rest_place(rig, leg->toe) : high;
    limb->sole = (Sole){.ankle_height = height,
                        .heel = low.z - ankle.z,
                        .ball = ball.z - ankle.z,
                        .ball_height = leg->toe >= 0 ? ball.y - low.y : 0,
                        .tip = high.z - ankle.z,
                        .left = high.x - ankle.x,
                        .right = low.x - ankle.x};
}
