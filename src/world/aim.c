/* The angles that aim one joint, in closed form.
 *
 * They depend on where the target is now and on nothing earlier. So where the answer would jump,
 * behind the joint and along its axis, the joint eases back to rest instead. */
#include "world/aim.h"

#include "rig/angles.h"

#define BEHIND_WIDTH 30.0f  /* degrees either side of straight behind, over which it lets go */
#define POLE_WIDTH 0.15f    /* the same about its axis, as a sine */
#define TRIM_COSINE 0.6f    /* a trimming joint is at full strength from this alignment up */
#define PROBE_SPREAD 0.7f   /* the tangent of the angle at which gimbals are tried */
#define PROBE_DISTANCE 1e4f /* metres: so far that where the ray starts does not matter */
#define PROBE_MARGIN 0.02f  /* a later gimbal must win by this much */

enum {
    X,
    Y,
    Z
};

static float component(amble_vec3 v, int axis) {
    return (float[]){v.x, v.y, v.z}[axis];
}

static Vec unit_along(int axis) {
    return (Vec){axis == X ? 1 : 0, axis == Y ? 1 : 0, axis == Z ? 1 : 0};
}

static bool turns_full_circle(const amble_joint *joint, int axis) {
    return component(joint->high, axis) - component(joint->low, axis) >= 360;
}

bool amb_turns_right_round(const amble_joint *joint) {
    return turns_full_circle(joint, joint->kind == AMBLE_JOINT_HINGE ? X : Y);
}

amble_vec3 amb_unwind_angles(const amble_joint *joint, amble_vec3 angles, amble_vec3 near) {
    return (amble_vec3){turns_full_circle(joint, X) ? wound_near(angles.x, near.x) : angles.x,
                        turns_full_circle(joint, Y) ? wound_near(angles.y, near.y) : angles.y,
                        turns_full_circle(joint, Z) ? wound_near(angles.z, near.z) : angles.z};
}

static float grip_at(float degrees_from_ahead) {
    return smoothstep((180 - absolute(degrees_from_ahead)) / BEHIND_WIDTH);
}

Vec amb_fold_target(Vec target) {
    float bearing = angle_of(target.x, target.z), grip = grip_at(bearing / RADIANS_PER_DEGREE);
    return turned_about(target, unit_along(Y), turn_of((grip - 1) * bearing));
}

/* What a joint gives of a turn that it is asked for: its share, as far as its limits allow. */
static float granted(const amble_joint *joint, int axis, float radians, float share) {
    float low = component(joint->low, axis), high = component(joint->high, axis);
    float middle = (low + high) / 2, degrees = wound_near(radians / RADIANS_PER_DEGREE, middle);
    if (turns_full_circle(joint, axis) && share == 1)
        return degrees;
    return grip_at(degrees - middle) * clamp(share * degrees, low, high);
}

/* The point of a ray that is this far from the joint. Turning it onto the target puts the whole ray
 * through the target, however far to one side the ray starts. */
static Vec point_at_range(Ray ray, float range) {
    float ahead = dot(ray.origin, ray.direction);
    float aside_squared = dot(ray.origin, ray.origin) - square(ahead);
    float along = square_root(at_least(square(range) - aside_squared, 0)) - ahead;
    return add_scaled(ray.origin, ray.direction, at_least(along, 0));
}

static float turn_about(Vec axis, Vec from, Vec to) {
    return angle_of(dot(axis, cross(from, to)), dot(across(from, axis), to));
}

/* 0 along the axis, where turning about it has no meaning, and 1 clear of it. */
static float clear_of_pole(Vec v, Vec axis) {
    return smoothstep(length(across(normalized(v), axis)) / POLE_WIDTH);
}

static amble_vec3 aim_hinge(const amble_joint *joint, const Sight *sight, Ray ray, Vec target) {
    Vec axis = vec_from(joint->axis), flat_target = across(target, axis);
    Ray flat = {across(ray.origin, axis), normalized(across(ray.direction, axis))};
    float radians = turn_about(axis, point_at_range(flat, length(flat_target)), flat_target);
    float upright = absolute(rotated(frame_from(&joint->rest).basis, axis).y);
    float share = mix(sight->pitch_share, sight->yaw_share, upright);
    float grip = clear_of_pole(ray.direction, axis) * clear_of_pole(target, axis);
    return (amble_vec3){grip * granted(joint, X, radians, share), 0, 0};
}

static amble_vec3 aim_ball(const amble_joint *joint, const Sight *sight, Ray ray, Vec target) {
    Gimbal gimbal = sight->gimbal;
    Vec outer = unit_along(gimbal.outer), inner = unit_along(gimbal.inner);
    Vec third = cross(outer, inner);
    Vec from = normalized(point_at_range(ray, length(target))), to = normalized(target);
    float shares[3] = {sight->pitch_share, sight->yaw_share, sight->pitch_share}, angles[3] = {0};

    /* The outer turn cannot move a point along its own axis, so the inner turn must do that. */
    float height = dot(to, outer);
    float level = square_root(at_least(1 - square(dot(from, inner)) - square(height), 0));
    float lift =
        angle_of(height, gimbal.side * level) - angle_of(dot(from, outer), dot(from, third));
    angles[gimbal.inner] =
        clear_of_pole(from, inner) * granted(joint, gimbal.inner, lift, shares[gimbal.inner]);

    Vec lifted = turned_about(from, inner, amb_turn_of_degrees(angles[gimbal.inner]));
    float grip = lesser(clear_of_pole(lifted, outer), clear_of_pole(to, outer));
    angles[gimbal.outer] =
        grip * granted(joint, gimbal.outer, turn_about(outer, lifted, to), shares[gimbal.outer]);
    return (amble_vec3){angles[X], angles[Y], angles[Z]};
}

amble_vec3 amb_aim_angles(const amble_joint *joint, const Sight *sight, Ray ray, Vec target) {
    if (joint->kind == AMBLE_JOINT_SLIDE)
        return (amble_vec3){0, 0, 0};
    Vec angles = vec_from(joint->kind == AMBLE_JOINT_HINGE ? aim_hinge(joint, sight, ray, target)
                                                           : aim_ball(joint, sight, ray, target));
    if (sight->trims) {
        float alignment = dot(ray.direction, normalized(subtract(target, ray.origin)));
        angles = scaled(angles, smoothstep(alignment / TRIM_COSINE));
    }
    return amb_joint_clamp(joint, vec3_from(angles));
}

/* How far a gimbal falls short, summed over a square of directions around `ahead`. */
static float total_miss(const amble_joint *joint, Gimbal gimbal, Ray ray, Vec ahead) {
    Sight sight = {.gimbal = gimbal, .yaw_share = 1, .pitch_share = 1};
    Vec sideways = normalized(cross(unit_along(absolute(ahead.y) < 0.9f ? Y : Z), ahead));
    Vec up = cross(ahead, sideways);
    float miss = 0;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            Vec aside = add_scaled(scaled(sideways, (float)column), up, (float)row);
            Vec probe = normalized(add_scaled(ahead, aside, PROBE_SPREAD));
            amble_vec3 angles = amb_aim_angles(joint, &sight, ray, scaled(probe, PROBE_DISTANCE));
            miss += length(subtract(rotated(amb_ball_rotation(angles), ray.direction), probe));
        }
    }
    return miss;
}

Gimbal amb_choose_gimbal(const amble_joint *joint, Ray ray, Vec ahead) {
    /* Yaw and pitch come first, since they keep a gun or a head from rolling. */
    static const Gimbal gimbals[] = {{Y, X, -1}, {Y, X, 1},  {Y, Z, -1},
                                     {Y, Z, 1},  {X, Z, -1}, {X, Z, 1}};
    Gimbal best = gimbals[0];
    if (joint->kind == AMBLE_JOINT_HINGE)
        return best;
    float least = total_miss(joint, best, ray, ahead);
    for (size_t i = 1; i < sizeof gimbals / sizeof *gimbals; i++) {
        float miss = total_miss(joint, gimbals[i], ray, ahead);
        if (miss < least - PROBE_MARGIN) {
            best = gimbals[i];
            least = miss;
        }
    }
    return best;
}
