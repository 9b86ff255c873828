/* Works out what each joint of a robot's leg is for, and which way its knees should bend. */
#include "rig/mechanism/mechanism.h"

#define SAME_PLANE 0.8f     /* the cosine between two axes that fold a leg; a hip's may be canted */
#define CLEAR_BEND 8.0f     /* degrees in the zero pose, that show the way that it is meant to go */
#define CLEAR_ROOM 2.0f     /* times the travel that its limits leave the other way, likewise */
#define SPRING_TRAVEL 45.0f /* degrees; one of several knees that has less is only a spring */
#define FOOT_DROP 0.6f      /* of the bone above: a last link that carries on further is no foot */
#define WHEEL_SIZE 0.45f    /* likewise, for one that is only a wheel or a pad */
#define USUAL_SLIDE 0.5f    /* of the leg's span: each way, for a slide with no limits */

static bool are_parallel(const Mechanism *robot, int one, int other) {
    return !robot->members[one].slides && !robot->members[other].slides &&
           absolute(dot(axis_of(robot, one), axis_of(robot, other))) > SAME_PLANE;
}

static int count_parallel(const Mechanism *robot, const Chain *leg, int first) {
    int count = 0;
    for (int i = first; i < leg->count; i++)
        count += are_parallel(robot, leg->bones[first], leg->bones[i]);
    return count;
}

/* The hinges that fold a leg share an axis, and the thigh's is the first of them. With none alike,
 * it is the last joint but one. */
static int find_thigh(const Mechanism *robot, const Chain *leg) {
    int thigh = leg->count - 2, most = 2;
    for (int i = 0; i < leg->count; i++) {
        int count = count_parallel(robot, leg, i);
        if (count >= most) {
            most = count;
            thigh = i;
        }
    }
    return thigh;
}

static bool folds(const Mechanism *robot, const Chain *leg, int index) {
    return robot->members[leg->bones[index]].slides ||
           are_parallel(robot, leg->bones[leg->thigh], leg->bones[index]) ||
           (index == leg->count - 1 && leg->thigh == index - 1);
}

/* How far a joint's links carry on along the bone above it, as a share of that bone. */
static float overrun(const Mechanism *robot, const Chain *leg, int index) {
    int above = index - 1;
    while (above > leg->thigh && !folds(robot, leg, above))
        above--;
    Vec pivot = place_of(robot, leg->bones[index]);
    Vec bone = subtract(pivot, place_of(robot, leg->bones[above]));
    Vec rest = subtract(tip_of(robot, last_of(leg)), pivot);
    float reach = robot->leg_count == 2 ? dot(rest, normalized(bone))
                                        : length(cross(rest, axis_of(robot, leg->bones[index])));
    return reach / at_least(length(bone), 1e-9f);
}

/* Two legs need flat feet, if they have the joints. More stand on whatever they end in. */
static void find_foot(const Mechanism *robot, Chain *leg) {
    int last = -1, count = 0;
    for (int i = leg->thigh + 1; i < leg->count; i++) {
        last = folds(robot, leg, i) ? i : last;
        count += folds(robot, leg, i);
    }
    if (count < 2 || robot->members[leg->bones[last]].slides)
        return;
    if (robot->leg_count == 2 && overrun(robot, leg, last) < FOOT_DROP) {
        leg->ankle = last;
    } else if (robot->leg_count > 2 && overrun(robot, leg, last) < WHEEL_SIZE) {
        leg->wheel = leg->bones[last];
        leg->count = last;
    }
}

static float travel_of(const Mechanism *robot, int bone) {
    return robot->members[bone].high - robot->members[bone].low;
}

/* Marks each knee as bending the positive way, for now. Returns how many there are. */
static int mark_knees(Mechanism *robot, Chain *leg) {
    int end = leg->ankle >= 0 ? leg->ankle : leg->count, count = 0;
    float freest = 0;
    for (int i = leg->thigh + 1; i < end; i++)
        freest = folds(robot, leg, i) ? greater(freest, travel_of(robot, leg->bones[i])) : freest;
    for (int i = 0; i < leg->count; i++) {
        Member *member = &robot->members[leg->bones[i]];
        bool is_knee = i > leg->thigh && i < end && folds(robot, leg, i);
        bool is_spring = !member->slides && travel_of(robot, leg->bones[i]) < SPRING_TRAVEL &&
                         freest >= 2 * SPRING_TRAVEL;
        member->role = i <= leg->thigh ? AMBLE_ROLE_HIP
                       : is_knee       ? AMBLE_ROLE_KNEE
                                       : AMBLE_ROLE_NONE;
        leg->sides[i] = is_knee && !is_spring ? 1 : 0;
        count += is_knee && !is_spring;
    }
    if (leg->ankle >= 0)
        robot->members[last_of(leg)].role = AMBLE_ROLE_ANKLE;
    return count;
}

static Vec above_knee(const Mechanism *robot, const Chain *leg, int knee) {
    int above = knee - 1;
    while (above > leg->thigh && leg->sides[above] == 0)
        above--;
    return subtract(place_of(robot, leg->bones[knee]), place_of(robot, leg->bones[above]));
}

static Vec below_knee(const Mechanism *robot, const Chain *leg, int knee) {
    Vec pivot = place_of(robot, leg->bones[knee]);
    for (int below = knee + 1; below < leg->count; below++)
        if (leg->sides[below] != 0)
            return subtract(place_of(robot, leg->bones[below]), pivot);
    return subtract(ankle_of(robot, leg), pivot);
}

float amb_knee_bend(const Mechanism *robot, const Chain *leg, int knee) {
    return amb_angle_about(axis_of(robot, leg->bones[knee]), above_knee(robot, leg, knee),
                           below_knee(robot, leg, knee));
}

static bool slide_travel(const Mechanism *robot, const Chain *leg, int knee, float side,
                         float *straight, float *folded) {
    const Member *member = &robot->members[leg->bones[knee]];
    float most = USUAL_SLIDE * span_of(robot, leg);
    float low = __builtin_isinf(member->low) ? -most : member->low;
    float high = __builtin_isinf(member->high) ? most : member->high;
    *straight = side > 0 ? low : high;
    *folded = side > 0 ? high : low;
    return low < high;
}

bool amb_knee_travel(const Mechanism *robot, const Chain *leg, int knee, float side,
                     float *straight, float *folded) {
    const Member *member = &robot->members[leg->bones[knee]];
    if (member->slides)
        return slide_travel(robot, leg, knee, side, straight, folded);
    float in_line = member->position - amb_knee_bend(robot, leg, knee) / RADIANS_PER_DEGREE;
    const float turns[] = {0, -360, 360};
    *straight = *folded = member->position;
    for (int i = 0; i < 3; i++) {
        float from = clamp(in_line + turns[i] + side * ROBOT_LEAST_BEND, member->low, member->high);
        float to = clamp(in_line + turns[i] + side * ROBOT_MOST_BEND, member->low, member->high);
        if (absolute(to - from) > absolute(*folded - *straight) + 1) {
            *straight = from;
            *folded = to;
        }
    }
    return *straight != *folded;
}

static float room_to_bend(const Mechanism *robot, const Chain *leg, int knee, float side) {
    float straight = 0, folded = 0;
    amb_knee_travel(robot, leg, knee, side, &straight, &folded);
    return absolute(folded - straight);
}

/* Once its leg hangs down, a knee points away from the way that its shin swings. */
static float side_pointing(const Mechanism *robot, const Chain *leg, int knee, Vec way) {
    return dot(cross(axis_of(robot, leg->bones[knee]), (Vec){0, 1, 0}), way) < 0 ? -1 : 1;
}

/* Where the zero pose and the limits both leave it open. Knees in a row zigzag. */
static float usual_side(const Mechanism *robot, const Chain *leg, int knee, int rank) {
    if (leg->is_splayed) {
        Vec out = subtract(place_of(robot, leg->bones[knee]), place_of(robot, leg->bones[0]));
        return side_pointing(robot, leg, knee, out);
    }
    bool forward = (robot->leg_count == 2) == (rank % 2 == 0);
    return side_pointing(robot, leg, knee, (Vec){0, 0, forward ? 1 : -1});
}

static float choose_side(const Mechanism *robot, Chain *leg, int knee, int rank) {
    const char *ignored = NULL, **why = rank == 0 ? &leg->why_knee : &ignored;
    if (robot->members[leg->bones[knee]].slides) {
        Vec line = subtract(ankle_of(robot, leg), place_of(robot, leg->bones[leg->thigh]));
        *why = "slides";
        return dot(axis_of(robot, leg->bones[knee]), line) > 0 ? -1 : 1;
    }
    if (rank == 0 && leg->hint && length(vec_from(leg->hint->knee)) > 0) {
        *why = "bends as it was told to";
        return side_pointing(robot, leg, knee, vec_from(leg->hint->knee));
    }
    float positive = room_to_bend(robot, leg, knee, 1),
          negative = room_to_bend(robot, leg, knee, -1);
    if (greater(positive, negative) > CLEAR_ROOM * lesser(positive, negative)) {
        *why = "bends the way that its limits leave open";
        return positive > negative ? 1 : -1;
    }
    float bend = amb_knee_bend(robot, leg, knee) / RADIANS_PER_DEGREE;
    if (!leg->is_splayed && absolute(bend) > CLEAR_BEND) {
        *why = "bends the way that it does in the zero pose";
        return bend < 0 ? -1 : 1;
    }
    *why = "could bend either way, and is given the usual one";
    return usual_side(robot, leg, knee, rank);
}

static bool refuse(Mechanism *robot, const Chain *leg, const char *fault) {
    return amb_draft_refuse(&robot->draft, "the leg from %s %s",
                            amb_bone_label(robot->skeleton, leg->bones[0]).text, fault);
}

bool amb_analyse_leg(Mechanism *robot, Chain *leg) {
    if (leg->count < 2)
        return refuse(robot, leg, "has one joint, and needs a hip and a knee");
    bool is_cut_short = robot->members[last_of(leg)].next >= 0;
    leg->thigh = find_thigh(robot, leg);
    leg->is_splayed = robot->leg_count > 2 && leg->thigh > 0 &&
                      absolute(axis_of(robot, leg->bones[0]).y) > PARALLEL;
    find_foot(robot, leg);
    if (is_cut_short || (leg->ankle < 0 && leg->count == AMBLE_MAX_LEG_JOINTS))
        return amb_draft_refuse(
            &robot->draft,
            "the leg from %s has too many joints; the limit is %d, its foot included",
            amb_bone_label(robot->skeleton, leg->bones[0]).text, AMBLE_MAX_LEG_JOINTS);
    bool lifts =
        leg->count > 2 || count_parallel(robot, leg, 0) == 2 || robot->members[last_of(leg)].slides;
    if (mark_knees(robot, leg) == 0 || !lifts)
        return refuse(robot, leg, "has no knee or slide, so its foot could only skid along");

    for (int knee = 0, rank = 0; knee < leg->count; knee++) {
        if (leg->sides[knee] == 0)
            continue;
        leg->sides[knee] = choose_side(robot, leg, knee, rank++);
        if (room_to_bend(robot, leg, knee, leg->sides[knee]) == 0)
            return refuse(robot, leg, "has a knee whose limits do not let it bend that way");
    }
    return true;
}
