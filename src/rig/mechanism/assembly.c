/* Gives a standing robot's rig its joints: the base, each joint that moves, and each round foot. */
#include "base/rotation.h"
#include "rig/mechanism/mechanism.h"

#define ENDLESS_TURN 180.0f /* degrees each way from the stance, for a joint with no limits */
#define ENDLESS_SLIDE 1e3f  /* metres */

static Frame rigid(Frame frame) {
    return (Frame){nearest_rotation(frame.basis), frame.origin};
}

static amble_joint fixed_joint(int parent, int bone, Frame rest, amble_role role) {
    amble_joint joint = amb_plain_joint(parent, bone, rigid(rest));
    joint.kind = AMBLE_JOINT_FIXED;
    joint.role = role;
    joint.low = joint.high = (amble_vec3){0, 0, 0};
    return joint;
}

static bool carries_an_arm(const Mechanism *robot, int bone) {
    for (int i = 0; i < robot->arm_count; i++)
        if (descends_from(robot->skeleton, robot->arms[i].bones[0], bone))
            return true;
    return false;
}

static amble_role role_of(Mechanism *robot, int bone) {
    const amble_bone_hint *hint = amb_bone_hint(robot->skeleton, bone);
    const Member *member = &robot->members[bone];
    /* The legs are solved from the base, so whatever lies between them must keep still. */
    bool is_placed = is_in_a_leg(robot, bone);
    if (amb_draft_takes_role(&robot->draft, hint, is_placed))
        return hint->role;
    bool is_waist =
        !is_placed && robot->leg_count == 2 && member->is_trunk && carries_an_arm(robot, bone);
    return is_waist ? AMBLE_ROLE_SPINE : member->role;
}

static amble_joint moving_joint(Mechanism *robot, int bone, int parent) {
    const amble_mechanics *given = &robot->skeleton->def.mechanics[bone];
    const Member *member = &robot->members[bone];
    amble_joint joint = fixed_joint(parent, bone, robot->draft.stance[bone], role_of(robot, bone));
    float endless = member->slides ? ENDLESS_SLIDE : ENDLESS_TURN;
    joint.kind = given->kind;
    joint.axis = vec3_from(unrotated(frame_from(&joint.rest).basis, axis_of(robot, bone)));
    joint.low.x = __builtin_isinf(member->low) ? -endless : member->low - member->position;
    joint.high.x = __builtin_isinf(member->high) ? endless : member->high - member->position;
    joint.position = member->position;
    joint.top_speed = given->top_speed;
    return joint;
}

/* Returns its joint. A frame that marks the tip becomes the foot, and else one is made there. */
static int add_round_foot(Mechanism *robot, const Chain *leg) {
    int shin = last_of(leg), bone = leg->wheel >= 0 ? -1 : robot->members[shin].tip_bone;
    Frame rest = {robot->draft.stance[bone >= 0 ? bone : shin].basis, ankle_of(robot, leg)};
    amble_joint foot = fixed_joint(robot->draft.carriers[shin], bone, rest, AMBLE_ROLE_ANKLE);
    foot.name = bone < 0 ? "foot" : NULL;
    return amb_draft_joint(&robot->draft, foot);
}

static void add_joint(Mechanism *robot, int bone, int *feet) {
    int parent = robot->draft.carriers[holder_above(robot, bone)];
    for (int i = 0; i < robot->leg_count; i++)
        parent = robot->legs[i].wheel == bone ? feet[i] : parent;
    amb_draft_joint(&robot->draft, moving_joint(robot, bone, parent));
    for (int i = 0; i < robot->leg_count; i++)
        if (robot->legs[i].ankle < 0 && last_of(&robot->legs[i]) == bone)
            feet[i] = add_round_foot(robot, &robot->legs[i]);
}

/* Each bone's mass goes to the joint that it rides on. */
static void add_mass(Mechanism *robot, int bone) {
    const amble_mechanics *given = &robot->skeleton->def.mechanics[bone];
    int carrier = bone;
    while (robot->draft.carriers[carrier] < 0)
        carrier = robot->skeleton->bones[carrier].parent;
    amble_joint *joint = &robot->draft.rig->joints[robot->draft.carriers[carrier]];
    if (given->mass == 0)
        return;
    Vec center = placed(inverted(frame_from(&joint->rest)),
                        placed(robot->draft.stance[bone], vec_from(given->center)));
    Vec so_far = vec_from(joint->center);
    joint->mass += given->mass;
    joint->center =
        vec3_from(add_scaled(so_far, subtract(center, so_far), given->mass / joint->mass));
}

/* One that mimics a joint that cannot move is held where that puts it. */
static void link_mimic(Mechanism *robot, int bone) {
    const Member *member = &robot->members[bone];
    if (!member->moves || member->leader == bone)
        return;
    amble_joint *joint = &robot->draft.rig->joints[robot->draft.carriers[bone]];
    if (!robot->members[member->leader].moves) {
        joint->low.x = joint->high.x = 0;
        return;
    }
    joint->follows = robot->draft.carriers[member->leader];
    joint->ratio = member->ratio;
}

void amb_assemble_joints(Mechanism *robot) {
    const Skeleton *skeleton = robot->skeleton;
    amble_joint base = amb_plain_joint(-1, robot->root, rigid(robot->draft.stance[robot->root]));
    base.role = AMBLE_ROLE_PELVIS;
    amb_draft_joint(&robot->draft, base);
    int feet[AMBLE_MAX_LEGS] = {0};
    for (int rank = 1; rank < skeleton->count && draft_is_sound(&robot->draft); rank++)
        if (robot->members[skeleton->order[rank]].moves)
            add_joint(robot, skeleton->order[rank], feet);
    for (int bone = 0; bone < skeleton->count && draft_is_sound(&robot->draft); bone++) {
        add_mass(robot, bone);
        link_mimic(robot, bone);
    }
}
