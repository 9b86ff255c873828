/* Keeps the feet where the walk put them when a posture has moved the hips.
 *
 * Each leg starts from the shape and the bearing that it had, so a small change to the body is a
 * small change to the leg. Where one cannot reach, the body gives way. */
#include "rig/rig.h"
#include "world/posture_frames.h"
#include "world/posture_state.h"

#define FULLEST_STRETCH 0.97f /* of its bones, unless the walk has the leg straighter */
#define REACH_SLACK 1e-4f     /* of a leg: rounding must not bend a straight knee */
#define STRAIGHT_SINE 0.01f   /* a knee this straight bends the way that its limits allow */

enum {
    ROUNDS = 12 /* of each search; a leg with one knee needs only the first */
};

static Frame *frame_of(Posture *posture, int joint) {
    return &posture->joints[joint].frame;
}

static int carrier_of(const Posture *posture, const amble_leg *leg) {
    return posture->rig->joints[leg->joints[0]].parent;
}

static bool needs_planting(const Posture *posture, const amble_leg *leg) {
    return carrier_of(posture, leg) >= 0 && posture->joints[carrier_of(posture, leg)].moved;
}

static Vec hip_of(Posture *posture, const amble_leg *leg) {
    return placed(*frame_of(posture, carrier_of(posture, leg)),
                  posture->joints[leg->joints[0]].local.origin);
}

/* ---- The body -------------------------------------------------------------------------------- */

typedef struct {
    Vec to_foot;
    float reach;
    float hold; /* a leg that is posed lets its foot go */
} Tether;

static Tether tether_of(Posture *posture, int index, double time) {
    const amble_leg *leg = &posture->rig->legs[index];
    Vec hip = frame_of(posture, leg->joints[0])->origin, end = hip;
    float bones = 0;
    for (int i = 1; i < leg->joint_count; i++) {
        Vec next = frame_of(posture, leg->joints[i])->origin;
        bones += length(subtract(next, end));
        end = next;
    }
    return (Tether){subtract(posture->feet[index].origin, hip_of(posture, leg)),
                    greater(FULLEST_STRETCH * bones, length(subtract(end, hip))),
                    clamp(amb_ease_at(&posture->joints[leg->joints[0]].ease, time).gait, 0, 1)};
}

/* Each leg in turn pulls the body in by what it lacks. */
static Vec pull_of_legs(Posture *posture, double time) {
    Tether tethers[AMBLE_MAX_LEGS];
    int count = 0;
    float hold = 0;
    for (int i = 0; i < posture->rig->leg_count; i++) {
        if (carrier_of(posture, &posture->rig->legs[i]) < 0)
            continue;
        tethers[count] = tether_of(posture, i, time);
        hold = greater(hold, tethers[count++].hold);
    }
    Vec shift = {0, 0, 0};
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < count; i++) {
            Vec to_foot = subtract(tethers[i].to_foot, shift);
            float lack = length(to_foot) - (1 + REACH_SLACK) * tethers[i].reach;
            if (lack > 0)
                shift = add_scaled(shift, normalized(to_foot), lack * square(tethers[i].hold));
        }
    }
    return scaled(shift, hold);
}

static void shift_body(Posture *posture, Frame placement, Vec shift) {
    PostureJoint *root = &posture->joints[0];
    root->local.origin = add(root->local.origin, seen_from(placement.basis, shift));
    root->altered = true;
    for (int i = 0; i < posture->rig->joint_count; i++) {
        PostureJoint *own = &posture->joints[i];
        if (!own->carries_leg)
            continue;
        own->frame.origin = add(own->frame.origin, shift);
        own->moved = true;
    }
}

/* ---- A leg ----------------------------------------------------------------------------------- */

/* Its joints' frames, with the hip at zero. */
typedef struct {
    Frame links[AMBLE_MAX_LEG_JOINTS];
    int last;
} Chain;

static void turn_from(Chain *chain, int first, Vec axis, float radians) {
    Basis turn = basis_about(axis, turn_of(radians));
    Vec pivot = chain->links[first].origin;
    for (int i = first; i <= chain->last; i++) {
        Frame *link = &chain->links[i];
        *link = (Frame){combined(turn, link->basis),
                        add(pivot, rotated(turn, subtract(link->origin, pivot)))};
    }
}

/* Turns one knee to make the leg this long, by the law of cosines in the plane of its hinge. */
static void bend_knee(Chain *chain, int index, const amble_joint *joint, float span) {
    Frame knee = chain->links[index];
    Vec own_axis = joint->kind == AMBLE_JOINT_HINGE ? vec_from(joint->axis) : (Vec){1, 0, 0};
    Vec axis = normalized(rotated(knee.basis, own_axis));
    Vec upper = knee.origin, lower = subtract(chain->links[chain->last].origin, knee.origin);
    float along_axis = dot(upper, axis) * dot(lower, axis);
    float sine = dot(axis, cross(upper, lower)), cosine = dot(upper, lower) - along_axis;
    float size = square_root(square(sine) + square(cosine));
    float wanted = (square(span) - dot(upper, upper) - dot(lower, lower)) / 2 - along_axis;
    float way = absolute(sine) > STRAIGHT_SINE * size ? sine : joint->low.x + joint->high.x;
    float bend = angle_of(square_root(at_least(square(size) - square(wanted), 0)), wanted);
    if (size > 0)
        turn_from(chain, index, axis, (way < 0 ? -bend : bend) - angle_of(sine, cosine));
}

/* The knees share the change in length. */
static void bend_knees(Chain *chain, const amble_rig *rig, const amble_leg *leg, float span) {
    float start = length(chain->links[chain->last].origin), slack = REACH_SLACK * start;
    if (absolute(span - start) <= slack)
        return;
    span += span > start ? -slack : slack;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 1; i < chain->last; i++) {
            float now = length(chain->links[chain->last].origin);
            float share = round == 0 ? 1 / (float)(chain->last - i) : 1;
            if (absolute(span - now) > slack / 10)
                bend_knee(chain, i, &rig->joints[leg->joints[i]], mix(now, span, share));
        }
    }
}

static void plant_leg(Posture *posture, const amble_leg *leg, Frame foot) {
    Chain chain = {.last = leg->joint_count - 1};
    for (int i = 0; i <= chain.last; i++) {
        chain.links[i] = *frame_of(posture, leg->joints[i]);
        chain.links[i].origin =
            subtract(chain.links[i].origin, frame_of(posture, leg->joints[0])->origin);
    }
    Vec hip = hip_of(posture, leg);
    foot.origin = subtract(foot.origin, hip);
    bend_knees(&chain, posture->rig, leg, length(foot.origin));
    Vec ankle = chain.links[chain.last].origin, axis = normalized(cross(ankle, foot.origin));
    turn_from(&chain, 0, axis, angle_between(ankle, foot.origin));
    chain.links[chain.last] = foot; /* if all else has failed, the last bone stretches */

    Frame parent = *frame_of(posture, carrier_of(posture, leg));
    parent.origin = subtract(parent.origin, hip);
    for (int i = 0; i <= chain.last; i++) {
        posture->joints[leg->joints[i]].local = frame_seen_from(parent, chain.links[i]);
        parent = chain.links[i];
    }
}

void amb_posture_plant(Posture *posture, double time, Frame placement) {
    const amble_rig *rig = posture->rig;
    bool any = false;
    for (int i = 0; i < rig->leg_count; i++)
        any |= needs_planting(posture, &rig->legs[i]);
    if (!any)
        return;
    Vec shift = pull_of_legs(posture, time);
    if (dot(shift, shift) > 0)
        shift_body(posture, placement, shift);
    for (int i = 0; i < rig->leg_count; i++)
        if (needs_planting(posture, &rig->legs[i]))
            plant_leg(posture, &rig->legs[i], posture->feet[i]);
}
