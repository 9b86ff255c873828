/* Brings one walker's leg back within its limits, and leaves its foot as near its place as they
 * allow. A leg that is already within them is not changed. */
#include "gait/pose/stops.h"

#include "base/geometry.h"
#include "gait/pose/reach.h"
#include "gait/pose/rocking.h"
#include "rig/angles.h"

#define SHARP_EDGE 1e-3f   /* metres of rocker, for a sole that must not sink as it tips */
#define ROCKING_SHARE 0.5f /* of the way that each round goes, since a long foot overshoots */

enum {
    AIMING_ROUNDS = 4, /* of pointing a stopped leg back at its foot's place */
    ROCKING_ROUNDS = 8 /* of standing a stopped foot on its edge, which moves the shin in turn */
};

/* Turns `below` to the nearest place within the joint's limits. False if it was there already. */
static bool hold(const Stop *stop, Basis above, Basis *below) {
    Basis joint = combined(above, frame_from(&stop->above).basis);
    Basis to_joint = frame_from(&stop->below).basis;
    Basis rotation = combined(transposed(joint), combined(*below, to_joint));
    if (!amb_joint_hold(stop->joint, &rotation))
        return false;
    *below = combined(combined(joint, rotation), transposed(to_joint));
    return true;
}

static void turn_leg(SolvedLeg *leg, Basis turn) {
    leg->thigh = combined(turn, leg->thigh);
    leg->shin = combined(turn, leg->shin);
    leg->ankle = add(leg->hip, rotated(turn, subtract(leg->ankle, leg->hip)));
}

static void aim_leg(SolvedLeg *leg, Vec target) {
    Vec from = subtract(leg->ankle, leg->hip), to = subtract(target, leg->hip);
    Vec axis = cross(from, to);
    if (length(axis) > MICRON)
        turn_leg(leg, basis_about(normalized(axis), turn_of(angle_between(from, to))));
}

/* A leg can turn about the line to its foot, so holding and aiming in turn often satisfies both. */
static void stop_hip(const Stop *stop, Basis trunk, SolvedLeg *leg) {
    Vec target = leg->ankle;
    for (int round = 0; round <= AIMING_ROUNDS; round++) {
        Basis thigh = leg->thigh;
        if (!hold(stop, trunk, &thigh))
            return;
        turn_leg(leg, combined(thigh, transposed(leg->thigh)));
        if (round < AIMING_ROUNDS)
            aim_leg(leg, target);
    }
}

/* A foot that cannot lie as it should keeps its lowest edge where that was, so a heel rises. */
static void rock_foot(const Limb *limb, Basis trunk, SolvedLeg *leg, FootTarget *foot) {
    const SolvedLeg first = *leg;
    const Rockers rockers = {{SHARP_EDGE, 0}, {SHARP_EDGE, 0}};
    const Basis wanted = foot->ankle.basis;
    Basis *held = &foot->ankle.basis;
    if (!hold(&limb->stops.ankle, *lowest_bone(limb, leg), held))
        return;
    Vec flat = subtract(leg->ankle, rocked_by(&limb->sole, foot->sole, wanted, rockers));
    Vec ankle = leg->ankle;
    for (int round = 0; round < ROCKING_ROUNDS; round++) {
        Vec rocked = add(flat, rocked_by(&limb->sole, foot->sole, *held, rockers));
        ankle = add_scaled(ankle, subtract(rocked, ankle), ROCKING_SHARE);
        *leg = solve_leg(limb, first.hip, ankle, first.thigh.x, 0);
        stop_hip(&limb->stops.hip, trunk, leg);
        *held = wanted;
        hold(&limb->stops.ankle, *lowest_bone(limb, leg), held);
    }
}

/* A toe is lifted with its foot, and stays flat under a heel that rises. */
static void stop_foot(const Limb *limb, Basis trunk, SolvedLeg *leg, FootTarget *foot) {
    Basis wanted = foot->ankle.basis;
    rock_foot(limb, trunk, leg, foot);
    if (dot(foot->ankle.basis.z, foot->sole.y) > dot(wanted.z, foot->sole.y))
        foot->toe = combined(foot->ankle.basis, combined(transposed(wanted), foot->toe));
    if (limb->stops.toe.joint)
        hold(&limb->stops.toe, foot->ankle.basis, &foot->toe);
}

Vec amb_stopped_ankle(const Limb *limb, Basis trunk, Vec hip, const FootTarget *foot) {
    SolvedLeg leg = pose_leg(limb, trunk, hip, foot);
    stop_hip(&limb->stops.hip, trunk, &leg);
    return leg.ankle;
}

static void copy_floats(float *to, int to_stride, const float *from, int from_stride,
                        size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(float); i++, to += to_stride, from += from_stride)
        *to = *from;
}

void amb_stop_leg(const Limb *limb, const float *trunk, float *leg, float *foot, int lanes) {
    Basis own_trunk;
    SolvedLeg own_leg;
    FootTarget own_foot;
    copy_floats((float *)&own_trunk, 1, trunk, lanes, sizeof own_trunk);
    copy_floats((float *)&own_leg, 1, leg, lanes, sizeof own_leg);
    copy_floats((float *)&own_foot, 1, foot, lanes, sizeof own_foot);
    stop_hip(&limb->stops.hip, own_trunk, &own_leg);
    if (limb->stops.ankle.joint)
        stop_foot(limb, own_trunk, &own_leg, &own_foot);
    copy_floats(leg, lanes, (const float *)&own_leg, 1, sizeof own_leg);
    copy_floats(foot, lanes, (const float *)&own_foot, 1, sizeof own_foot);
}
