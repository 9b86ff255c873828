/* Finds a robot's limbs in its tree of joints, and tells its legs from the rest.
 *
 * Its zero pose may be anything, so a limb is judged by how low it could reach. */
#include "rig/mechanism/mechanism.h"

#define TIP_CAP 0.02f /* of a link's length: the end of its surface, whose middle is its tip */
#define TIP_BONE_REACH 0.8f /* of that length: a frame so far out was put there to mark the tip */
#define ONWARD 0.7f       /* of a link's own length, that a joint below it must reach to lead on */
#define LIMB_SPAN 0.2f    /* of the longest; less is a finger, a toe or a spring */
#define ALIKE 0.25f       /* of a limb's span, within which another is its twin */
#define HIGHEST_HIP 0.15f /* of a limb's span, above the trunk's centre of mass */
#define SAME_FLOOR 0.35f  /* likewise, within which they could stand on one floor */

static float farthest_point(const Mechanism *robot, int bone) {
    PointWalk walk = amb_walk_points(robot, bone, false);
    float farthest = 0;
    for (Vec point; amb_next_point(&walk, &point);)
        farthest = greater(farthest, distance_between(point, place_of(robot, bone)));
    return farthest;
}

static Vec middle_of_cap(const Mechanism *robot, int bone, float farthest) {
    PointWalk walk = amb_walk_points(robot, bone, false);
    Vec sum = {0};
    float count = 0;
    for (Vec point; amb_next_point(&walk, &point);) {
        if (distance_between(point, place_of(robot, bone)) >= (1 - TIP_CAP) * farthest) {
            sum = add(sum, point);
            count++;
        }
    }
    return scaled(sum, 1 / count);
}

static int farthest_held_bone(const Mechanism *robot, int holder, float *distance) {
    const Skeleton *skeleton = robot->skeleton;
    int farthest = -1;
    *distance = 0;
    for (int rank = skeleton->bones[holder].rank; rank < skeleton->bones[holder].end_rank; rank++) {
        int bone = skeleton->order[rank];
        float own = distance_between(place_of(robot, bone), place_of(robot, holder));
        if (robot->members[bone].holder == holder && own > *distance) {
            *distance = own;
            farthest = bone;
        }
    }
    return farthest;
}

/* A frame at its far end, or else the end of its surface, or else as far again as its mass is. */
static void find_tip(Mechanism *robot, int bone) {
    Member *member = &robot->members[bone];
    float surface = farthest_point(robot, bone), distance = 0;
    int marker = farthest_held_bone(robot, bone, &distance);
    Frame to_own = inverted(robot->draft.stance[bone]);
    member->has_points = surface > 0;
    if (marker >= 0 && distance >= TIP_BONE_REACH * surface) {
        member->tip_bone = marker;
        member->tip = placed(to_own, place_of(robot, marker));
    } else if (member->has_points) {
        member->tip = placed(to_own, middle_of_cap(robot, bone, surface));
    } else {
        member->tip = scaled(vec_from(robot->skeleton->def.mechanics[bone].center), 2);
    }
}

static float span_through(const Mechanism *robot, int bone) {
    return robot->members[bone].span +
           distance_between(place_of(robot, bone), place_of(robot, holder_above(robot, bone)));
}

/* Children come first, and each offers itself to the joint above. Returns the longest span. */
static float measure_spans(Mechanism *robot) {
    float longest = 0;
    for (int rank = robot->skeleton->count - 1; rank > 0; rank--) {
        int bone = robot->skeleton->order[rank];
        Member *member = &robot->members[bone];
        if (!member->moves)
            continue;
        find_tip(robot, bone);
        float own = distance_between(tip_of(robot, bone), place_of(robot, bone));
        if (member->next >= 0 && span_through(robot, member->next) < ONWARD * own)
            member->next = -1;
        member->span = member->next >= 0 ? span_through(robot, member->next) : own;
        member->depth = 1 + (member->next >= 0 ? robot->members[member->next].depth : 0);
        longest = greater(longest, member->span);
        Member *above = &robot->members[holder_above(robot, bone)];
        if (above->next < 0 || span_through(robot, bone) > span_through(robot, above->next))
            above->next = bone;
    }
    return longest;
}

static bool could_be_limb(const Member *member, float longest) {
    return member->moves && member->depth >= 2 && member->span >= LIMB_SPAN * longest;
}

static void mark_trunk(Mechanism *robot, float longest) {
    robot->members[robot->root].is_trunk = true;
    for (int rank = robot->skeleton->count - 1; rank > 0; rank--) {
        int bone = robot->skeleton->order[rank];
        const Member *member = &robot->members[bone];
        Member *above = &robot->members[holder_above(robot, bone)];
        bool is_branch = above->next >= 0 && above->next != bone && could_be_limb(member, longest);
        above->is_trunk |= member->is_trunk || is_branch;
    }
}

static Chain chain_from(const Mechanism *robot, int first) {
    Chain chain = {.ankle = -1, .wheel = -1};
    for (int bone = first; bone >= 0 && chain.count < AMBLE_MAX_LEG_JOINTS;
         bone = robot->members[bone].next)
        chain.bones[chain.count++] = bone;
    return chain;
}

static float height_of(const Mechanism *robot, int bone) {
    return place_of(robot, bone).y;
}

static float floor_of(const Mechanism *robot, int bone) {
    return height_of(robot, bone) - robot->members[bone].span;
}

static bool has_twin(const Mechanism *robot, const int *starts, int count, int own) {
    float span = robot->members[own].span;
    for (int i = 0; i < count; i++)
        if (starts[i] != own && robot->members[starts[i]].depth == robot->members[own].depth &&
            absolute(robot->members[starts[i]].span - span) < ALIKE * span &&
            absolute(height_of(robot, starts[i]) - height_of(robot, own)) < ALIKE * span)
            return true;
    return false;
}

/* The first joints of the limbs that have twins. One alone is a tail, a neck or a manipulator. */
static int list_paired_limbs(const Mechanism *robot, float longest, int *paired) {
    int starts[MOST_CHAINS], count = 0, kept = 0;
    for (int rank = 1; rank < robot->skeleton->count && count < MOST_CHAINS; rank++) {
        int bone = robot->skeleton->order[rank];
        if (could_be_limb(&robot->members[bone], longest) && !robot->members[bone].is_trunk &&
            robot->members[holder_above(robot, bone)].is_trunk)
            starts[count++] = bone;
    }
    for (int i = 0; i < count; i++)
        if (has_twin(robot, starts, count, starts[i]))
            paired[kept++] = starts[i];
    return kept;
}

static bool reaches_floor(const Mechanism *robot, const int *starts, int count, int own) {
    for (int i = 0; i < count; i++)
        if (floor_of(robot, own) - floor_of(robot, starts[i]) >
            SAME_FLOOR * robot->members[starts[i]].span)
            return false;
    return true;
}

/* Of the links that are in no limb; NaN if they have no mass. */
static float height_of_mass(const Mechanism *robot) {
    float mass = 0, moment = 0;
    for (int bone = 0; bone < robot->skeleton->count; bone++) {
        const amble_mechanics *link = &robot->skeleton->def.mechanics[bone];
        if (!robot->members[robot->members[bone].holder].is_trunk)
            continue;
        mass += link->mass;
        moment += link->mass * placed(robot->draft.stance[bone], vec_from(link->center)).y;
    }
    return moment / mass;
}

/* Limbs that start well above a body's bulk are arms or fingers, even if it has no others. */
static bool is_over_body(const Mechanism *robot, int bone) {
    return height_of(robot, bone) - height_of_mass(robot) > HIGHEST_HIP * robot->members[bone].span;
}

/* Long arms may reach the floor too, but they start higher up. */
static bool is_leg(const Mechanism *robot, const int *starts, int count, int own) {
    for (int i = 0; i < count; i++)
        if (reaches_floor(robot, starts, count, starts[i]) &&
            height_of(robot, own) - height_of(robot, starts[i]) >
                SAME_FLOOR * robot->members[starts[i]].span)
            return false;
    return reaches_floor(robot, starts, count, own);
}

/* A told ankle is the end of its leg, whatever hangs from it. */
static bool follow_hint(Mechanism *robot, const amble_leg_hint *hint) {
    const Skeleton *skeleton = robot->skeleton;
    if (!robot->members[hint->hip].moves)
        return amb_draft_refuse(&robot->draft, "the hip %s has no joint that moves",
                                amb_bone_label(skeleton, hint->hip).text);
    if (hint->ankle >= 0 && !descends_from(skeleton, hint->ankle, hint->hip))
        return amb_draft_refuse(&robot->draft, "the ankle %s does not hang from the hip %s",
                                amb_bone_label(skeleton, hint->ankle).text,
                                amb_bone_label(skeleton, hint->hip).text);
    if (hint->ankle >= 0) {
        int end = robot->members[hint->ankle].holder;
        Member *last = &robot->members[end];
        last->next = -1;
        if (end != hint->ankle) {
            last->tip_bone = hint->ankle;
            last->tip = placed(inverted(robot->draft.stance[end]), place_of(robot, hint->ankle));
        }
        for (int bone = end; bone != hint->hip; bone = holder_above(robot, bone))
            robot->members[holder_above(robot, bone)].next = bone;
    }
    robot->legs[robot->leg_count] = chain_from(robot, hint->hip);
    robot->legs[robot->leg_count++].hint = hint;
    return true;
}

/* In the order of the tree, which is the order that the rig will number them in. */
static bool follow_hints(Mechanism *robot) {
    const Skeleton *skeleton = robot->skeleton;
    for (int rank = 0; rank < skeleton->count; rank++) {
        for (int i = 0; i < skeleton->def.leg_count; i++) {
            const amble_leg_hint *hint = &skeleton->def.legs[i];
            if (hint->hip != skeleton->order[rank])
                continue;
            if (is_in_a_leg(robot, hint->hip))
                return amb_draft_refuse(&robot->draft, "the hip %s is already in another leg",
                                        amb_bone_label(skeleton, hint->hip).text);
            if (!follow_hint(robot, hint))
                return false;
        }
    }
    return true;
}

static bool choose_legs(Mechanism *robot, const int *starts, int count) {
    for (int i = 0; i < count; i++) {
        if (!is_leg(robot, starts, count, starts[i]) || is_over_body(robot, starts[i]))
            continue;
        if (robot->leg_count == AMBLE_MAX_LEGS)
            return amb_fail(&robot->draft.mistake, AMBLE_LIMIT,
                            "rig \"%s\" has more than %d legs; list those to walk on in a rig file",
                            robot->draft.skeleton->def.name, AMBLE_MAX_LEGS);
        robot->legs[robot->leg_count++] = chain_from(robot, starts[i]);
    }
    return true;
}

bool amb_find_limbs(Mechanism *robot) {
    float longest = measure_spans(robot);
    mark_trunk(robot, longest);
    int starts[MOST_CHAINS], count = list_paired_limbs(robot, longest, starts);
    if (!(robot->skeleton->def.leg_count > 0 ? follow_hints(robot)
                                             : choose_legs(robot, starts, count)))
        return false;
    for (int i = 0; i < count; i++)
        if (!is_in_a_leg(robot, starts[i]))
            robot->arms[robot->arm_count++] = chain_from(robot, starts[i]);
    return robot->leg_count >= 2 ||
           amb_draft_refuse(&robot->draft,
                            "no legs were found. They are two or more like chains of joints that "
                            "can reach below the body; if it has some, list them in a rig file");
}
