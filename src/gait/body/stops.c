/* Compiles the limits of a hip, an ankle and a toe: into bounds for the pose, and into a stride and
 * a push-off that stay clear of them. */
#include <math.h>

#include "gait/body/compile.h"
#include "rig/angles.h"

#define STEEPEST 89.0f /* degrees; a sine or a tangent tells nothing past a quarter turn */

/* Degrees either way that a full stride and a full turn use. A leg with less makes less of them. */
#define STRIDING_HIP 34.0f
#define LEVEL_HIP 45.0f /* more, under a trunk that does not rise and dip with the stride */
#define STRIDING_ANKLE 26.0f
#define TURNING_JOINT 30.0f
#define TRUNK_ROCKING 4.0f /* degrees that the trunk's own motion takes, in any stride */
#define MOST_LENT 45.0f    /* degrees one way that count toward making up for the other way */

static Turn bound_at(float degrees) {
    return amb_turn_of_degrees(clamp(degrees, -STEEPEST, STEEPEST));
}

static amble_vec3 bounds_at(amble_vec3 degrees) {
    Turn y = bound_at(degrees.y), z = bound_at(degrees.z);
    return (amble_vec3){bound_at(degrees.x).sin, y.sin / y.cos, z.sin / z.cos};
}

/* Degrees that a joint can turn both ways from rest. Negative if its rest is past a limit. */
static float either_way(float low, float high) {
    return lesser(-low, high);
}

static Stop stop_of(const amble_joint *joint, Basis above, Basis below) {
    Basis rest = frame_from(&joint->rest).basis;
    above = combined(above, rest);
    below = combined(below, rest);
    float pitch = either_way(joint->low.x, joint->high.x);
    float aside =
        lesser(either_way(joint->low.y, joint->high.y), either_way(joint->low.z, joint->high.z));
    return (Stop){.joint = joint,
                  .least_upright = pitch > 0 && aside > 0 ? bound_at(pitch).cos : INFINITY,
                  .leeway = square(bound_at(aside).sin) / 2,
                  .low = bounds_at(joint->low),
                  .high = bounds_at(joint->high),
                  .above = matrix_from((Frame){.basis = above}),
                  .below = matrix_from((Frame){.basis = below}),
                  .has_own_axes = !is_identity(above) || !is_identity(below)};
}

/* The gait bends a toe about the body's X alone, so its bounds are put about that. One that cannot
 * bend so has bounds that nothing meets. */
static Stop toe_stop(const amble_joint *joint) {
    Stop stop = stop_of(joint, identity_basis(), identity_basis());
    float along = body_axis(joint).x, low = stop.low.x, high = stop.high.x;
    stop.low.x = along >= NEARLY_ONE ? low : -along >= NEARLY_ONE ? -high : 1;
    stop.high.x = along >= NEARLY_ONE ? high : -along >= NEARLY_ONE ? -low : -1;
    return stop;
}

static float share_of(float low, float high, float needed) {
    float travel = (at_most(-low, MOST_LENT) + at_most(high, MOST_LENT)) / 2;
    return clamp((travel - TRUNK_ROCKING) / (needed - TRUNK_ROCKING), 0, 1);
}

static float twist_share(const amble_joint *joint) {
    return share_of(joint->low.y, joint->high.y, TURNING_JOINT);
}

/* A splayed leg strides about the vertical, and any other about X. */
static void shorten_stride(const amble_joint *joint, float needed, Limb *limb) {
    float pitch = share_of(joint->low.x, joint->high.x, needed);
    limb->stride_share = lesser(limb->stride_share, limb->splay != 0 ? twist_share(joint) : pitch);
    limb->stiffness = clamp(1 - twist_share(joint), limb->stiffness, MOST_STIFFNESS);
}

/* A heel rises only as far as the toe can bend back. */
static void lower_push_off(const Stop *toe, Limb *limb) {
    float sine = clamp(-toe->low.x, 0, 1);
    limb->most_heel_up = lesser(limb->most_heel_up, angle_of(sine, square_root(1 - square(sine))));
}

void amb_compile_stops(const amble_rig *rig, const amble_leg *leg, Basis body_to_thigh,
                       Limb *limb) {
    Stops *stops = &limb->stops;
    stops->hip = stop_of(amble_rig_joint(rig, leg->joints[0]), identity_basis(), body_to_thigh);
    limb->stride_share = 1;
    shorten_stride(stops->hip.joint, amble_rig_leg_count(rig) > 2 ? LEVEL_HIP : STRIDING_HIP, limb);
    if (limb->round_foot || limb->stiff_foot)
        return;
    stops->ankle = stop_of(amble_rig_joint(rig, leg->joints[leg->joint_count - 1]),
                           frame_from(&limb->body_to_last).basis, identity_basis());
    shorten_stride(stops->ankle.joint, STRIDING_ANKLE, limb);
    limb->most_heel_up *= limb->stride_share;
    if (leg->toe < 0)
        return;
    stops->toe = toe_stop(amble_rig_joint(rig, leg->toe));
    lower_push_off(&stops->toe, limb);
}
