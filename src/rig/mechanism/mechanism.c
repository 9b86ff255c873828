/* Makes a rig of a robot: the order of the stages, and what is told of them. */
#include "rig/mechanism/mechanism.h"

#include "base/memory.h"

#define SOLE_DEPTH 0.003f /* of a leg's span */
#define CALM_SWAY 0.5f    /* of an animal's: a machine holds its hull steady */

static bool has_one_root(Mechanism *robot) {
    const Skeleton *skeleton = robot->skeleton;
    int second = skeleton->bones[robot->root].next_sibling;
    return second < 0 ||
           amb_draft_refuse(
               &robot->draft, "a robot has one base, but %s and %s both hang from nothing",
               amb_bone_label(skeleton, robot->root).text, amb_bone_label(skeleton, second).text);
}

/* Robots are described Z up and X forward. */
static void orient(Mechanism *robot) {
    Vec up = vec_from(robot->skeleton->def.up), forward = vec_from(robot->skeleton->def.forward);
    if (length(up) == 0)
        up = absolute(forward.z) < PARALLEL ? (Vec){0, 0, 1} : (Vec){0, 1, 0};
    if (length(forward) == 0)
        forward = absolute(up.x) < PARALLEL ? (Vec){1, 0, 0} : (Vec){0, 0, 1};
    amb_draft_orient(&robot->draft, up, forward);
}

static bool can_step_aside(const Mechanism *robot, const Chain *leg) {
    for (int i = 0; i < leg->count; i++) {
        Vec axis = axis_of(robot, leg->bones[i]);
        bool slides = robot->members[leg->bones[i]].slides;
        if (slides ? absolute(axis.x) > 1 - PARALLEL : absolute(axis.x) < PARALLEL)
            return true;
    }
    return false;
}

static Vec knee_direction(const Mechanism *robot, const Chain *leg, int knee) {
    if (robot->members[leg->bones[knee]].slides)
        return (Vec){0};
    return scaled(cross(axis_of(robot, leg->bones[knee]), (Vec){0, 1, 0}), leg->sides[knee]);
}

static void tell_of_leg(Mechanism *robot, int index) {
    const Skeleton *skeleton = robot->skeleton;
    const Chain *leg = &robot->legs[index];
    int knee = first_knee(leg), tip = robot->members[last_of(leg)].tip_bone;
    int foot = leg->wheel >= 0 ? leg->wheel : leg->ankle < 0 && tip >= 0 ? tip : last_of(leg);
    amb_draft_note(&robot->draft, index, "%d joints from %s, %s. It stands on %s of %s.",
                   leg->count, amb_bone_label(skeleton, leg->bones[0]).text,
                   leg->hint ? "as it was told" : "which has a twin and reaches as low as any limb",
                   leg->ankle >= 0 ? "the flat sole" : "the round end",
                   amb_bone_label(skeleton, foot).text);
    amb_draft_note(&robot->draft, index, "Its knee, at %s, %s.",
                   amb_bone_label(skeleton, leg->bones[knee]).text, leg->why_knee);
    robot->draft.rig->leg_hints[robot->draft.rig->leg_hint_count++] =
        (amble_leg_hint){.hip = leg->bones[0],
                         .ankle = foot,
                         .toe = -1,
                         .foot = -1,
                         .knee = vec3_from(knee_direction(robot, leg, knee)),
                         .stance = leg->hint ? leg->hint->stance : (amble_vec3){0, 0, 0}};
}

static void warn_of_dragging(Mechanism *robot) {
    float floor = amb_foot_bottom(robot, &robot->legs[0]);
    PointWalk walk = amb_walk_points(robot, robot->root, false);
    for (Vec point; amb_next_point(&walk, &point);) {
        if (point.y < floor) {
            amb_draft_warn(
                &robot->draft, -1,
                "Its base reaches below its feet, so what were taken for legs may not be. "
                "A rig file can name them, or say which way is up.");
            return;
        }
    }
}

static void choose_style(Mechanism *robot) {
    bool steps_aside = can_step_aside(robot, &robot->legs[0]);
    if (!steps_aside)
        amb_draft_warn(&robot->draft, -1,
                       "Its legs have no joint to step sideways with, so its feet slip in turns "
                       "and across slopes.");
    if (!robot->skeleton->def.style)
        robot->draft.rig->style.sway = !steps_aside ? 0 : robot->leg_count > 2 ? CALM_SWAY : 1;
}

static void build(Mechanism *robot) {
    orient(robot);
    if (!has_one_root(robot) || !amb_read_joints(robot) || !amb_find_limbs(robot))
        return;
    for (int i = 0; i < robot->leg_count; i++) {
        if (!amb_analyse_leg(robot, &robot->legs[i]))
            return;
        amb_size_foot(robot, &robot->legs[i]);
    }
    amb_take_stance(robot);
    amb_assemble_joints(robot);
    if (!draft_is_sound(&robot->draft))
        return;
    amb_dress_joints(robot);
    for (int i = 0; i < robot->leg_count; i++)
        tell_of_leg(robot, i);
    warn_of_dragging(robot);
    choose_style(robot);
    robot->draft.sole_depth = SOLE_DEPTH * span_of(robot, &robot->legs[0]);
}

amble_rig *amb_rig_from_mechanism(const Skeleton *skeleton, amble_error *error) {
    Mechanism robot = {.skeleton = skeleton, .root = skeleton->order[0]};
    if (!amb_draft_open(&robot.draft, skeleton, error))
        return NULL;
    robot.members = amb_allocate(&skeleton->def.allocator, (size_t)skeleton->count,
                                 sizeof *robot.members, &robot.draft.mistake);
    if (robot.members)
        build(&robot);
    amb_release(&skeleton->def.allocator, robot.members);
    return amb_draft_finish(&robot.draft, error);
}
