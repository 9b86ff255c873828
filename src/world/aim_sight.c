/* Working out from a rig what each joint points with, and its part in aiming the whole body. */
#include "rig/rig.h"
#include "world/aim.h"

#define TORSO_PITCH_SHARE 0.4f /* a body turns to face a target, but only leans toward it */
#define BACKWARD_COSINE (-0.5f)

static bool is_arm(amble_role role) {
    return role == AMBLE_ROLE_SHOULDER || role == AMBLE_ROLE_ELBOW || role == AMBLE_ROLE_WRIST;
}

static bool is_trunk(amble_role role) {
    return role == AMBLE_ROLE_SPINE || role == AMBLE_ROLE_NECK || role == AMBLE_ROLE_HEAD;
}

bool amb_carries_a_leg(const amble_rig *rig, int index) {
    for (int leg = 0; leg < rig->leg_count; leg++)
        if (hangs_from(rig, rig->joints[rig->legs[leg].joints[0]].parent, index))
            return true;
    return false;
}

bool amb_aims_with_body(const amble_rig *rig, int index) {
    const amble_joint *joint = &rig->joints[index];
    bool takes_part =
        is_trunk(joint->role) || is_arm(joint->role) || joint->role == AMBLE_ROLE_MOUNT;
    return takes_part && joint->parent >= 0 && joint->leg < 0 && !amb_carries_a_leg(rig, index);
}

bool amb_is_neck_of(const amble_rig *rig, int index, int head) {
    if (head < 0 || rig->joints[head].role != AMBLE_ROLE_HEAD)
        return false;
    int neck = rig->joints[head].parent;
    while (neck > index && rig->joints[neck].role == AMBLE_ROLE_NECK)
        neck = rig->joints[neck].parent;
    return neck == index && rig->joints[index].role == AMBLE_ROLE_NECK &&
           amb_aims_with_body(rig, index);
}

int amble_rig_head(const amble_rig *rig) {
    int top = -1;
    for (int i = 0; rig && i < rig->joint_count; i++) {
        if (rig->joints[i].role == AMBLE_ROLE_HEAD)
            return i;
        if (is_trunk(rig->joints[i].role) && amb_aims_with_body(rig, i))
            top = i;
    }
    return top;
}

/* Whether a joint is another, or hangs from it within one limb. A mount on an arm aims itself. */
static bool carries(const amble_rig *rig, int joint, int below) {
    amble_role own = rig->joints[joint].role;
    for (; below > joint; below = rig->joints[below].parent) {
        amble_role role = rig->joints[below].role;
        bool same_limb = is_arm(own) ? is_arm(role) : own == AMBLE_ROLE_MOUNT && role == own;
        if (role != AMBLE_ROLE_NONE && !same_limb)
            return false;
    }
    return below == joint;
}

static const amble_marker *first_marker(const amble_rig *rig, int joint) {
    for (int i = 0; i < rig->marker_count; i++)
        if (carries(rig, joint, rig->markers[i].joint))
            return &rig->markers[i];
    return NULL;
}

static int next_arm_joint(const amble_rig *rig, int joint) {
    for (int i = joint + 1; i < rig->joint_count; i++)
        if (is_arm(rig->joints[i].role) && carries(rig, joint, i))
            return i;
    return -1;
}

static int end_of_arm(const amble_rig *rig, int joint) {
    for (int next = joint; next >= 0; next = next_arm_joint(rig, joint))
        joint = next;
    return joint;
}

static Vec body_forward(const amble_joint *joint) {
    return unrotated(frame_from(&joint->rest).basis, (Vec){0, 0, 1});
}

/* A hand carries on the forearm's line. Any other end of an arm runs through its parts. */
static Vec along_bone(const amble_rig *rig, int index) {
    const amble_joint *joint = &rig->joints[index];
    Vec along = {0, 0, 0};
    amble_vec3 middle;
    Frame rest = frame_from(&joint->rest);
    if (joint->role != AMBLE_ROLE_WRIST && amb_rig_bulk(rig, index, &middle))
        along = unrotated(rest.basis, subtract(vec_from(middle), rest.origin));
    if (length(along) == 0) {
        Frame attachment = frame_from(&joint->attachment);
        along = unrotated(attachment.basis, attachment.origin);
    }
    return length(along) > 0 ? normalized(along) : body_forward(joint);
}

static Sight what_points(const amble_rig *rig, int joint) {
    const amble_marker *marker = first_marker(rig, joint);
    if (marker) {
        Frame frame = frame_from(&marker->matrix);
        return (Sight){.carrier = marker->joint, .ray = {frame.origin, frame.basis.z}};
    }
    if (!is_arm(rig->joints[joint].role))
        return (Sight){.carrier = joint, .ray.direction = body_forward(&rig->joints[joint])};
    int end = end_of_arm(rig, joint);
    return (Sight){.carrier = end, .ray.direction = along_bone(rig, end)};
}

static Ray ray_at_rest(const amble_rig *rig, int joint, const Sight *sight) {
    Frame own = frame_from(&rig->joints[joint].rest);
    Frame carrier = frame_from(&rig->joints[sight->carrier].rest);
    return (Ray){unrotated(own.basis, subtract(placed(carrier, sight->ray.origin), own.origin)),
                 unrotated(own.basis, rotated(carrier.basis, sight->ray.direction))};
}

/* Each joint of a spine, or of a neck and head, takes an equal part of the turn that is left. */
static float share_of_trunk(const amble_rig *rig, int joint) {
    bool is_spine = rig->joints[joint].role == AMBLE_ROLE_SPINE;
    int links = 1;
    for (int i = joint + 1; i < rig->joint_count; i++) {
        amble_role role = rig->joints[i].role;
        if (rig->joints[i].parent == joint && is_trunk(role) &&
            (role == AMBLE_ROLE_SPINE) == is_spine) {
            joint = i;
            links++;
        }
    }
    return 1 / (float)links;
}

/* Whether a joint, or one that carries it and aims with it, can follow a target straight behind. */
static bool reaches_behind(const amble_rig *rig, int index, Ray ray, Company company) {
    bool reaches = dot(ray.direction, body_forward(&rig->joints[index])) < BACKWARD_COSINE;
    for (; index >= 0; index = rig->joints[index].parent) {
        amble_role role = rig->joints[index].role;
        if (company == AIMING_WITH_NECK && role != AMBLE_ROLE_HEAD && role != AMBLE_ROLE_NECK)
            break;
        reaches |= amb_aims_with_body(rig, index) && amb_turns_right_round(&rig->joints[index]);
    }
    return reaches;
}

Sight amb_find_sight(const amble_rig *rig, int index, Company company) {
    bool whole_body = company == AIMING_WITH_BODY;
    const amble_joint *joint = &rig->joints[index];
    Sight sight = what_points(rig, index);
    sight.company = company;
    Ray ray = ray_at_rest(rig, index, &sight);
    /* An arm may hang or stick out at rest, but its work is in front of the body. */
    Vec ahead = joint->role == AMBLE_ROLE_SHOULDER ? body_forward(joint) : ray.direction;
    sight.gimbal = amb_choose_gimbal(joint, ray, ahead);
    sight.yaw_share = sight.pitch_share = 1;
    if (company != AIMING_ALONE && is_trunk(joint->role))
        sight.yaw_share = sight.pitch_share = share_of_trunk(rig, index);
    if (whole_body && joint->role == AMBLE_ROLE_SPINE && !first_marker(rig, index))
        sight.pitch_share *= TORSO_PITCH_SHARE;
    /* An empty hand stays in line with its arm. */
    if (whole_body && joint->role == AMBLE_ROLE_WRIST && !first_marker(rig, index))
        sight.yaw_share = sight.pitch_share = 0;
    sight.lets_go_behind = company != AIMING_ALONE && !reaches_behind(rig, index, ray, company);
    sight.trims = whole_body && is_arm(joint->role) && joint->role != AMBLE_ROLE_SHOULDER;
    return sight;
}
