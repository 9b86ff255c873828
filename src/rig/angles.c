#include "rig/angles.h"

#include <math.h>

#include "base/geometry.h"

/* Nearer the pole than this sine, a ball's Y and Z turn about one line. */
#define GIMBAL_LOCK 1e-4f

enum {
    FITTING_ROUNDS = 2 /* over a ball's three angles, in search of its nearest rotation */
};

Turn amb_turn_of_degrees(float degrees) {
    float within_turn = isfinite(degrees) ? fmodf(degrees, 360) : 0; /* fmod is exact */
    float quarters = nearest_whole(within_turn / 90);
    Turn turn = small_turn((within_turn - 90 * quarters) * RADIANS_PER_DEGREE);
    for (int left = ((int)quarters + 4) % 4; left > 0; left--)
        turn = (Turn){.sin = turn.cos, .cos = 0 - turn.sin};
    return turn;
}

Basis amb_ball_rotation(amble_vec3 angles) {
    Basis yawed = turned_y(identity_basis(), amb_turn_of_degrees(angles.y));
    Basis pitched = turned_x(yawed, amb_turn_of_degrees(angles.x));
    return turned_z(pitched, amb_turn_of_degrees(angles.z));
}

Basis amb_joint_rotation(const amble_joint *joint, amble_vec3 angles) {
    if (joint->kind == AMBLE_JOINT_HINGE)
        return basis_about(vec_from(joint->axis), amb_turn_of_degrees(angles.x));
    return joint->kind == AMBLE_JOINT_BALL ? amb_ball_rotation(angles) : identity_basis();
}

void amb_joint_place(const amble_joint *joint, amble_vec3 angles, Frame *local) {
    Frame rest = frame_from(&joint->attachment);
    local->basis = combined(rest.basis, amb_joint_rotation(joint, angles));
    if (joint->kind == AMBLE_JOINT_SLIDE)
        local->origin = placed(rest, scaled(vec_from(joint->axis), angles.x));
}

amble_vec3 amb_joint_clamp(const amble_joint *joint, amble_vec3 angles) {
    return (amble_vec3){clamp(angles.x, joint->low.x, joint->high.x),
                        clamp(angles.y, joint->low.y, joint->high.y),
                        clamp(angles.z, joint->low.z, joint->high.z)};
}

static float degrees_of(float y, float x) {
    return angle_of(y, x) / RADIANS_PER_DEGREE;
}

static float beside_range(float degrees, float low, float high) {
    return wound_near(degrees, (low + high) / 2);
}

static amble_vec3 beside_limits(const amble_joint *joint, amble_vec3 angles) {
    return (amble_vec3){beside_range(angles.x, joint->low.x, joint->high.x),
                        beside_range(angles.y, joint->low.y, joint->high.y),
                        beside_range(angles.z, joint->low.z, joint->high.z)};
}

static float past_limits(const amble_joint *joint, amble_vec3 angles) {
    return length(subtract(vec_from(angles), vec_from(amb_joint_clamp(joint, angles))));
}

static float hinge_angle(Vec axis, Basis r) {
    /* A rotation's antisymmetric part is its axis times twice the sine; its trace is 1 + 2 cos. */
    Vec antisymmetric = {r.y.z - r.z.y, r.z.x - r.x.z, r.x.y - r.y.x};
    float across_axis = r.x.x + r.y.y + r.z.z - dot(axis, rotated(r, axis));
    return degrees_of(dot(axis, antisymmetric), across_axis);
}

/* With the Y and X turns undone, the X axis shows the Z turn. */
static amble_vec3 with_roll(Basis rotation, float x, float y) {
    Vec side = unrotated(amb_ball_rotation((amble_vec3){x, y, 0}), rotation.x);
    return (amble_vec3){x, y, degrees_of(side.y, side.x)};
}

/* The Z axis shows the Y and X turns. At the pole, Z takes what it can, and Y takes the rest. */
static amble_vec3 ball_angles(const amble_joint *joint, Basis rotation) {
    Vec forward = rotation.z;
    float level = square_root(square(forward.x) + square(forward.z));
    float x = degrees_of(-forward.y, level);
    if (level > GIMBAL_LOCK)
        return with_roll(rotation, x, degrees_of(forward.x, forward.z));
    float roll = beside_limits(joint, with_roll(rotation, x, 0)).z;
    float rest = roll - clamp(roll, joint->low.z, joint->high.z);
    return with_roll(rotation, x, x > 0 ? -rest : rest);
}

amble_vec3 amb_joint_angles(const amble_joint *joint, Basis rotation) {
    if (joint->kind == AMBLE_JOINT_HINGE)
        return beside_limits(joint,
                             (amble_vec3){hinge_angle(vec_from(joint->axis), rotation), 0, 0});
    amble_vec3 direct = beside_limits(joint, ball_angles(joint, rotation));
    amble_vec3 over_pole =
        beside_limits(joint, (amble_vec3){180 - direct.x, direct.y + 180, direct.z + 180});
    return past_limits(joint, over_pole) < past_limits(joint, direct) ? over_pole : direct;
}

static Basis about(Vec axis, float degrees) {
    return basis_about(axis, amb_turn_of_degrees(degrees));
}

/* The angle about an axis, between two other turns, that comes nearest to making `whole`. */
static float best_between(Basis before, Vec axis, Basis after, Basis whole, float low, float high) {
    Basis rest = combined(transposed(before), combined(whole, transposed(after)));
    return clamp(beside_range(hinge_angle(axis, rest), low, high), low, high);
}

/* Near the pole, Y and Z are large and cancel, so clamping each alone would swing the joint round.
 * Each angle in turn makes up for what the others lack. */
static amble_vec3 nearest_angles(const amble_joint *joint, Basis rotation, amble_vec3 at) {
    const Vec x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    amble_vec3 low = joint->low, high = joint->high;
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        at.y = best_between(identity_basis(), y, amb_ball_rotation((amble_vec3){at.x, 0, at.z}),
                            rotation, low.y, high.y);
        at.x = best_between(about(y, at.y), x, about(z, at.z), rotation, low.x, high.x);
        at.z = best_between(amb_ball_rotation((amble_vec3){at.x, at.y, 0}), z, identity_basis(),
                            rotation, low.z, high.z);
    }
    return at;
}

bool amb_joint_hold(const amble_joint *joint, Basis *rotation) {
    amble_vec3 angles = amb_joint_angles(joint, *rotation), held = amb_joint_clamp(joint, angles);
    if (joint->kind == AMBLE_JOINT_BALL && past_limits(joint, angles) == 0)
        return false;
    *rotation = amb_joint_rotation(
        joint, joint->kind == AMBLE_JOINT_BALL ? nearest_angles(joint, *rotation, held) : held);
    return true;
}
