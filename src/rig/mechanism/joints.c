/* A robot's joints: their limits and mimicry, and moving them. */
#include <math.h>

#include "rig/angles.h"
#include "rig/mechanism/mechanism.h"

#define NO_LEVER 1e-6f /* square metres */

static void read_joint(Mechanism *robot, int bone) {
    const amble_mechanics *joint = &robot->skeleton->def.mechanics[bone];
    const amble_bone_hint *hint = amb_bone_hint(robot->skeleton, bone);
    Member *member = &robot->members[bone];
    bool moves = bone != robot->root && joint->kind != AMBLE_JOINT_FIXED;
    *member = (Member){.moves = moves,
                       .slides = joint->kind == AMBLE_JOINT_SLIDE,
                       .holder = moves || bone == robot->root ? bone : holder_above(robot, bone),
                       .leader = bone,
                       .ratio = 1,
                       .low = moves ? joint->low : 0,
                       .high = moves ? joint->high : 0,
                       .zero = robot->draft.stance[bone],
                       .tip_bone = -1,
                       .next = -1};
    if (moves && hint && hint->has_limits) {
        member->low = clamp(hint->low.x, joint->low, joint->high);
        member->high = clamp(hint->high.x, joint->low, joint->high);
    }
    member->least = member->low;
    member->most = member->high;
}

static bool find_leader(Mechanism *robot, int bone) {
    const amble_mechanics *joints = robot->skeleton->def.mechanics;
    Member *member = &robot->members[bone];
    for (int hops = 0; robot->members[member->leader].moves; hops++) {
        const amble_mechanics *joint = &joints[member->leader];
        if (joint->follows < 0)
            break;
        if (hops == robot->skeleton->count)
            return amb_draft_refuse(&robot->draft, "the joint of %s mimics itself, through others",
                                    amb_bone_label(robot->skeleton, bone).text);
        member->offset += member->ratio * joint->offset;
        member->ratio *= joint->ratio;
        member->leader = joint->follows;
    }
    return true;
}

static bool narrow_leader(Mechanism *robot, int bone) {
    const Member *member = &robot->members[bone];
    Member *leader = &robot->members[member->leader];
    if (member == leader || member->ratio == 0 || !leader->moves)
        return true;
    float one = (member->low - member->offset) / member->ratio;
    float other = (member->high - member->offset) / member->ratio;
    leader->least = greater(leader->least, lesser(one, other));
    leader->most = lesser(leader->most, greater(one, other));
    return leader->least <= leader->most ||
           amb_draft_refuse(&robot->draft,
                            "the joint of %s cannot both mimic that of %s and keep to its limits",
                            amb_bone_label(robot->skeleton, bone).text,
                            amb_bone_label(robot->skeleton, member->leader).text);
}

static Frame moved_by_joint(const Mechanism *robot, int bone) {
    const Member *member = &robot->members[bone];
    Vec axis = normalized(
        rotated(member->zero.basis, vec_from(robot->skeleton->def.mechanics[bone].axis)));
    if (member->slides)
        return (Frame){member->zero.basis, add_scaled(member->zero.origin, axis, member->position)};
    Basis turn = basis_about(axis, amb_turn_of_degrees(member->position));
    return (Frame){combined(turn, member->zero.basis), member->zero.origin};
}

/* Works a subtree out afresh from its positions, so that no error builds up. */
static void restand(Mechanism *robot, int top) {
    const Skeleton *skeleton = robot->skeleton;
    for (int rank = skeleton->bones[top].rank; rank < skeleton->bones[top].end_rank; rank++) {
        int bone = skeleton->order[rank], parent = skeleton->bones[bone].parent;
        if (parent < 0)
            continue;
        const Member *member = &robot->members[bone];
        Frame carried = chained(robot->draft.stance[parent], inverted(robot->members[parent].zero));
        robot->draft.stance[bone] =
            chained(carried, member->moves ? moved_by_joint(robot, bone) : member->zero);
    }
}

static float first_position(const Member *leader) {
    if (leader->least <= 0 && leader->most >= 0)
        return 0;
    float middle = (leader->least + leader->most) / 2;
    return isfinite(middle) ? middle : clamp(0, leader->least, leader->most);
}

bool amb_read_joints(Mechanism *robot) {
    const Skeleton *skeleton = robot->skeleton;
    for (int rank = 0; rank < skeleton->count; rank++)
        read_joint(robot, skeleton->order[rank]);
    for (int bone = 0; bone < skeleton->count; bone++)
        if (!find_leader(robot, bone) || !narrow_leader(robot, bone))
            return false;
    for (int bone = 0; bone < skeleton->count; bone++) {
        Member *member = &robot->members[bone];
        member->position =
            member->ratio * first_position(&robot->members[member->leader]) + member->offset;
    }
    restand(robot, robot->root);
    return true;
}

void amb_set_position(Mechanism *robot, int bone, float position) {
    const Member *own = &robot->members[bone], *leader = &robot->members[own->leader];
    if (own->ratio == 0)
        return;
    float led = clamp((position - own->offset) / own->ratio, leader->least, leader->most);
    for (int other = 0; other < robot->skeleton->count; other++) {
        Member *member = &robot->members[other];
        if (member->leader != own->leader)
            continue;
        member->position = member->ratio * led + member->offset;
        restand(robot, other);
    }
}

float amb_angle_about(Vec axis, Vec from, Vec to) {
    float sine = dot(cross(from, to), axis),
          cosine = dot(from, to) - dot(from, axis) * dot(to, axis);
    return square(sine) + square(cosine) > square(NO_LEVER) ? angle_of(sine, cosine) : 0;
}

static float beyond_limits(const Member *member, float position) {
    return absolute(position - clamp(position, member->low, member->high));
}

void amb_turn_toward(Mechanism *robot, int bone, Vec from, Vec to) {
    const Member *member = &robot->members[bone];
    if (member->slides)
        return;
    float turn = amb_angle_about(axis_of(robot, bone), from, to) / RADIANS_PER_DEGREE;
    float direct = member->position + turn, round = direct + (turn < 0 ? 360.0f : -360.0f);
    amb_set_position(robot, bone,
                     beyond_limits(member, round) < beyond_limits(member, direct) ? round : direct);
}

PointWalk amb_walk_points(const Mechanism *robot, int holder, bool below) {
    const Bone *top = &robot->skeleton->bones[holder];
    return (PointWalk){.robot = robot,
                       .holder = holder,
                       .rank = top->rank,
                       .point = top->first_point,
                       .below = below,
                       .motion = amb_draft_motion(&robot->draft, holder)};
}

bool amb_next_point(PointWalk *walk, Vec *point) {
    const Skeleton *skeleton = walk->robot->skeleton;
    int bone = skeleton->order[walk->rank];
    while (walk->point >= skeleton->bones[bone].end_point ||
           !(walk->below || walk->robot->members[bone].holder == walk->holder)) {
        if (walk->rank + 1 == skeleton->bones[walk->holder].end_rank)
            return false;
        bone = skeleton->order[++walk->rank];
        walk->point = skeleton->bones[bone].first_point;
        walk->motion = amb_draft_motion(&walk->robot->draft, bone);
    }
    *point = placed(walk->motion, skeleton->points[walk->point++]);
    return true;
}
