/* Traces a leg: its toe, and the bones above its ankle at which it really bends. */
#include <float.h>

#include "rig/character/anatomy.h"

/* Shares of the leg's length, unless they say otherwise. */
#define IN_LINE 0.025f         /* a bone this near to the line through its neighbours only twists */
#define SHORTEST_SEGMENT 0.07f /* a shorter bone is a helper, and no thigh or shin */
#define LOWEST_HIP 0.02f       /* over its ankle */
#define LEAST_TOE 0.2f         /* of the foot's length, ahead of the ankle */
#define TOE_REACH 0.8f         /* of that length, that a toe's surface reaches */
#define KINK_MERIT 10          /* of a metre off the line, against one nearer to the middle */

static float distance_from_line(Vec point, Vec from, Vec to) {
    return length(across(subtract(point, from), normalized(subtract(to, from))));
}

/* ---- The toe ---- */

/* The only child of the foot that reaches its far end. Several are claws, and stay stiff. */
static int toe_of(const Anatomy *anatomy, const FoundLeg *leg) {
    int foot = foot_bone(leg), toe = -1;
    if (foot < 0)
        return -1;
    Vec ankle = origin_of(anatomy, foot);
    float reach = farthest_from(subtree_points(anatomy, foot), ankle);
    float height = height_over_sole(anatomy, &leg->branch, ankle);
    FOR_EACH_CHILD (c, anatomy, foot) {
        Vec at = origin_of(anatomy, c);
        float out = length(across(subtract(at, ankle), anatomy->up));
        float far = farthest_from(subtree_points(anatomy, c), ankle);
        bool is_marker = !anatomy->has_mesh && bone_of(anatomy, c)->first_child < 0;
        if (!is_pivot(anatomy, c) || is_marker || far < TOE_REACH * reach)
            continue;
        if (toe >= 0 || out < LEAST_TOE * reach ||
            height_over_sole(anatomy, &leg->branch, at) > height)
            return -1;
        toe = c;
    }
    return toe;
}

/* ---- The segments ---- */

typedef struct {
    int count; /* the last point is the ankle */
    Vec points[LONGEST_PATH + 1];
    bool is_joint[LONGEST_PATH + 1];
    float length;
} Polyline;

/* The joint that bends the leg least, and by how much of its length. */
static int slightest_bend(const Polyline *line, float *least) {
    int slightest = -1;
    *least = FLT_MAX;
    for (int before = 0, at = 0, after = 1; after < line->count; after++) {
        if (!line->is_joint[after])
            continue;
        Vec from = line->points[before], point = line->points[at], to = line->points[after];
        float room = lesser(distance_between(point, from), distance_between(point, to));
        float off = distance_from_line(point, from, to) / line->length;
        off *= room < SHORTEST_SEGMENT * line->length ? IN_LINE : 1;
        if (at > 0 && off < *least) {
            *least = off;
            slightest = at;
        }
        before = at;
        at = after;
    }
    return slightest;
}

/* A straight leg's knee is the bone nearest to its middle, and a slight kink settles a tie. */
static int straight_knee(const Polyline *line) {
    Vec hip = line->points[0], ankle = line->points[line->count - 1];
    float best = SHORTEST_SEGMENT * line->length;
    int knee = -1;
    for (int i = 1; i + 1 < line->count; i++) {
        Vec at = line->points[i];
        float room = lesser(distance_between(at, hip), distance_between(at, ankle));
        float merit = room + KINK_MERIT * distance_from_line(at, hip, ankle);
        if (room > SHORTEST_SEGMENT * line->length && merit > best) {
            best = merit;
            knee = i;
        }
    }
    return knee;
}

static void find_segments(const Anatomy *anatomy, FoundLeg *leg, Vec ankle) {
    int last = leg->ankle >= 0 ? bone_of(anatomy, leg->ankle)->parent : leg->branch.tip;
    Path path = amb_path_between(anatomy, leg->branch.hip, last);
    path.bones[0] = leg->branch.hip;
    Polyline line = {.count = path.count + 1};
    for (int i = 0; i < line.count; i++) {
        line.points[i] = i < path.count ? origin_of(anatomy, path.bones[i]) : ankle;
        line.is_joint[i] = true;
        line.length += i > 0 ? distance_between(line.points[i], line.points[i - 1]) : 0;
    }
    int segments = path.count;
    for (; segments > 1; segments--) {
        float bend = 0;
        int slightest = slightest_bend(&line, &bend);
        if (slightest < 0 || (bend > IN_LINE && segments <= MOST_SEGMENTS))
            break;
        line.is_joint[slightest] = false;
    }
    if (segments == 1 && straight_knee(&line) > 0)
        line.is_joint[straight_knee(&line)] = true;
    for (int i = 0; i < path.count && leg->count < MOST_SEGMENTS; i++)
        if (line.is_joint[i])
            leg->bones[leg->count++] = path.bones[i];
    leg->twists = path.count - leg->count;
    leg->length = line.length;
}

static bool refuse_leg(const Anatomy *anatomy, const FoundLeg *leg, const char *fault) {
    return amb_draft_refuse(anatomy->draft, "the leg from %s %s",
                            amb_bone_label(anatomy->skeleton, leg->branch.hip).text, fault);
}

static bool check_hint(const Anatomy *anatomy, const FoundLeg *leg) {
    const amble_leg_hint *hint = &leg->hint;
    if (hint->ankle >= 0 &&
        (hint->ankle == hint->hip || !is_under(anatomy, hint->ankle, hint->hip)))
        return refuse_leg(
            anatomy, leg,
            "must have its ankle somewhere under its hip. Name a bone outside it as its foot");
    if (hint->foot >= 0 && (is_under(anatomy, hint->foot, hint->hip) ||
                            is_under(anatomy, anatomy->pelvis, hint->foot)))
        return refuse_leg(anatomy, leg,
                          "must have as its foot a control bone, outside the leg and the trunk");
    return true;
}

bool amb_trace_leg(const Anatomy *anatomy, FoundLeg *leg) {
    if (!check_hint(anatomy, leg))
        return false;
    amb_find_ankle(anatomy, leg);
    int control = leg->branch.control, foot = leg->ankle >= 0 ? leg->ankle : control;
    leg->toe = leg->hint.toe >= 0 ? leg->hint.toe : toe_of(anatomy, leg);
    if (leg->toe >= 0 && (leg->toe == foot || leg->toe == control || foot < 0 ||
                          !(is_under(anatomy, leg->toe, foot) ||
                            (control >= 0 && is_under(anatomy, leg->toe, control)))))
        return refuse_leg(anatomy, leg, "must have its toe under its ankle or its foot");
    leg->ankle_at = foot >= 0 ? origin_of(anatomy, foot) : amb_over_contact(anatomy, &leg->branch);
    find_segments(anatomy, leg, leg->ankle_at);
    float drop = dot(subtract(origin_of(anatomy, leg->branch.hip), leg->ankle_at), anatomy->up);
    return drop > LOWEST_HIP * leg->length ||
           refuse_leg(anatomy, leg, "must have its ankle below its hip");
}
