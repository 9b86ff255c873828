/* Plain links, a hull and feet, for whatever a robot's own surface leaves out. */
#include "base/box.h"
#include "rig/mechanism/mechanism.h"

/* Shares of a leg's span. */
#define LINK_THICKNESS 0.065f
#define BALL_RADIUS 0.04f
#define NEAR_ENOUGH 0.1f /* between a leg's end and its surface, for that to serve as a foot */
#define FOOT_HEIGHT 0.05f
#define FOOT_LENGTH 0.2f
#define FOOT_WIDTH 0.05f /* narrow, since it may have no joint to lay it flat sideways */
#define FOOT_AHEAD 0.025f
#define HULL_THICKNESS 0.2f

#define BARE_END 0.2f /* of a link, that its surface may leave out at each end */
#define SLIM 0.7f     /* a shin or a forearm, against other links */
#define KNOB 1.25f    /* of a link's thickness */

static bool has_surface_near(const Mechanism *robot, int holder, Vec place) {
    PointWalk walk = amb_walk_points(robot, holder, false);
    float near = NEAR_ENOUGH * span_of(robot, &robot->legs[0]);
    for (Vec point; amb_next_point(&walk, &point);)
        if (distance_between(point, place) < near)
            return true;
    return false;
}

void amb_size_foot(const Mechanism *robot, Chain *leg) {
    bool is_shown = leg->ankle >= 0 || (leg->wheel >= 0 && robot->members[leg->wheel].has_points) ||
                    has_surface_near(robot, last_of(leg), ankle_of(robot, leg));
    leg->ball = is_shown ? 0 : BALL_RADIUS * span_of(robot, leg);
}

static bool needs_sole(const Mechanism *robot, const Chain *leg) {
    return leg->ankle >= 0 && !robot->members[last_of(leg)].has_points;
}

/* As far below the ankle as a frame that marks it, if there is one. */
static float sole_drop(const Mechanism *robot, const Chain *leg) {
    bool is_marked = robot->members[last_of(leg)].tip_bone >= 0;
    float marked = is_marked ? ankle_of(robot, leg).y - tip_of(robot, last_of(leg)).y : 0;
    return greater(marked, FOOT_HEIGHT * span_of(robot, leg));
}

float amb_foot_bottom(const Mechanism *robot, const Chain *leg) {
    float bottom =
        ankle_of(robot, leg).y - (needs_sole(robot, leg) ? sole_drop(robot, leg) : leg->ball);
    PointWalk walk = amb_walk_points(robot, last_of(leg), true);
    for (Vec point; amb_next_point(&walk, &point);)
        bottom = lesser(bottom, point.y);
    return bottom;
}

static int foot_joint(const Mechanism *robot, const Chain *leg) {
    int last = robot->draft.carriers[last_of(leg)];
    return leg->ankle >= 0 ? last : last + 1;
}

static void dress_foot(Mechanism *robot, const Chain *leg) {
    Vec ankle = ankle_of(robot, leg);
    float span = span_of(robot, leg);
    int joint = foot_joint(robot, leg);
    if (leg->ball > 0)
        amb_draft_ball(&robot->draft, joint, ankle, 2 * leg->ball);
    if (!needs_sole(robot, leg))
        return;
    float drop = sole_drop(robot, leg), thickness = FOOT_HEIGHT * span / 2;
    Vec center = add(ankle, (Vec){0, thickness / 2 - drop, FOOT_AHEAD * span});
    amb_draft_part(&robot->draft, joint, AMBLE_SHAPE_BOX,
                   box_at(center, (Vec){FOOT_WIDTH * span, thickness, FOOT_LENGTH * span}), true);
    amb_draft_link(&robot->draft, joint, ankle, center, thickness);
}

/* A box between the hips. */
static void add_hull(Mechanism *robot) {
    Box hull = NO_BOX;
    for (int i = 0; i < robot->leg_count; i++)
        hull = box_with(hull, place_of(robot, robot->legs[i].bones[0]));
    hull = box_with(hull, place_of(robot, robot->root));
    float least = HULL_THICKNESS * span_of(robot, &robot->legs[0]);
    Vec size = subtract(hull.high, hull.low);
    size = (Vec){greater(size.x, least), greater(size.y, least), greater(size.z, least)};
    amb_draft_part(&robot->draft, 0, AMBLE_SHAPE_BOX, box_at(box_middle(hull), size), false);
}

static bool starts_a_leg(const Mechanism *robot, int bone) {
    for (int i = 0; i < robot->leg_count; i++)
        if (robot->legs[i].bones[0] == bone)
            return true;
    return false;
}

/* Whether a joint's own surface runs most of the way from it to a place. */
static bool is_covered(const Mechanism *robot, int holder, Vec to) {
    Vec from = place_of(robot, holder), line = subtract(to, from);
    PointWalk walk = amb_walk_points(robot, holder, false);
    float first = 1, last = 0;
    for (Vec point; amb_next_point(&walk, &point);) {
        float share = dot(subtract(point, from), line) / at_least(dot(line, line), 1e-12f);
        if (share > 1 + BARE_END && holder != robot->root &&
            length(cross(subtract(point, from), line)) > BARE_END * dot(line, line))
            continue; /* some other part, such as a head */
        first = lesser(first, share);
        last = greater(last, share);
    }
    /* A base may have its origin anywhere, even on the floor. */
    return (first < BARE_END || holder == robot->root) && last > 1 - BARE_END;
}

static float link_thickness(const Mechanism *robot) {
    return LINK_THICKNESS * span_of(robot, &robot->legs[0]);
}

static void bridge_gap(Mechanism *robot, int index, bool has_hull) {
    const amble_joint *joint = &robot->draft.rig->joints[index];
    int above = robot->draft.rig->joints[joint->parent].bone;
    Vec to = frame_from(&joint->rest).origin;
    if (above < 0 || is_covered(robot, above, to))
        return;
    float thickness = link_thickness(robot) * (joint->role == AMBLE_ROLE_ANKLE ? SLIM : 1);
    bool is_far = distance_between(to, place_of(robot, above)) > thickness / 2;
    if (is_far && !(has_hull && starts_a_leg(robot, joint->bone)))
        amb_draft_link(&robot->draft, joint->parent, place_of(robot, above), to, thickness);
    if (joint->kind != AMBLE_JOINT_FIXED && (is_far || !robot->members[above].has_points))
        amb_draft_ball(&robot->draft, index, to, KNOB * thickness);
}

static void finish_arm(Mechanism *robot, const Chain *arm) {
    int last = last_of(arm);
    if (!is_covered(robot, last, tip_of(robot, last)))
        amb_draft_link(&robot->draft, robot->draft.carriers[last], place_of(robot, last),
                       tip_of(robot, last), SLIM * link_thickness(robot));
}

void amb_dress_joints(Mechanism *robot) {
    PointWalk base = amb_walk_points(robot, robot->root, false);
    bool has_hull = !amb_next_point(&base, &(Vec){0});
    if (has_hull)
        add_hull(robot);
    for (int joint = 1; joint < robot->draft.rig->joint_count; joint++)
        bridge_gap(robot, joint, has_hull);
    for (int i = 0; i < robot->leg_count; i++)
        dress_foot(robot, &robot->legs[i]);
    for (int i = 0; i < robot->arm_count; i++)
        finish_arm(robot, &robot->arms[i]);
}
