/* Which way a knee bends, also when the pose leaves it straight. */
#include "rig/character/anatomy.h"

#define SLIGHT_BEND (1.5f * RADIANS_PER_DEGREE) /* the least that is more than rounding */

/* Shares of a leg's length, from its knee. */
#define POLE_ASIDE 0.4f    /* the most that a pole target is out of line with it */
#define POLE_AHEAD 0.4f    /* and the least that it is before or behind it */
#define FORELEG_AHEAD 0.1f /* and of its hip, before the middle of them all */
#define LEAST_ACROSS 0.1f  /* the sine: a told way that is nearer along the leg says nothing */

/* A pole target is a bare bone off the leg, level with the knee and well before or behind it. */
float amb_pole_side(const Anatomy *anatomy, Vec knee, float leg_length) {
    float nearest = POLE_ASIDE * leg_length, side = 0, middle = 0;
    for (int i = 0; i < anatomy->leg_count; i++)
        middle += place_of(anatomy, anatomy->legs[i].branch.hip).x / (float)anatomy->leg_count;
    for (int bone = 0; anatomy->has_mesh && bone < anatomy->skeleton->count; bone++) {
        Vec off = subtract(place_of(anatomy, bone), knee);
        int parent = bone_of(anatomy, bone)->parent;
        float aside = length((Vec){off.x, off.y, 0});
        bool is_loose = parent < 0 || is_under(anatomy, anatomy->pelvis, parent) ||
                        !anatomy->traits[parent].is_solid;
        if (!anatomy->traits[bone].is_solid && is_loose &&
            absolute(off.z) > POLE_AHEAD * leg_length && aside < nearest &&
            absolute(off.x) < absolute(knee.x - middle)) {
            nearest = aside;
            side = off.z < 0 ? -1 : 1;
        }
    }
    return side;
}

static void settle(FoundLeg *leg, Vec knee, const char *reason) {
    leg->knee = normalized(knee);
    leg->knee_reason = reason;
}

static float bend_of(const Anatomy *anatomy, const FoundLeg *leg) {
    TwoBones bones = two_bones_of(anatomy, leg);
    return leg->count < 2 ? 0 : angle_between(bones.thigh, bones.shin);
}

static void find_knee(const Anatomy *anatomy, FoundLeg *leg) {
    TwoBones bones = two_bones_of(anatomy, leg);
    Vec line = normalized(add(bones.thigh, bones.shin)), out = across(bones.thigh, line);
    Vec told = across(normalized(vec_from(leg->hint.knee)), line);
    float bend = bend_of(anatomy, leg);
    float pole = amb_pole_side(anatomy, place_of(anatomy, leg->bones[1]), leg->length);
    bool is_biped = anatomy->leg_count == 2;
    bool is_foreleg = !is_biped && place_of(anatomy, leg->bones[0]).z >
                                       anatomy->hips.z + FORELEG_AHEAD * leg->length;
    if (length(told) > LEAST_ACROSS)
        settle(leg, vec_from(leg->hint.knee), "it was told so");
    else if (bend > CLEAR_BEND)
        settle(leg, out, "it is bent that way");
    else if (is_splayed(anatomy, leg))
        settle(leg, (Vec){0, 1, 0}, "it is straight, and a splayed leg carries its knee on top");
    else if (!is_biped && bend > SLIGHT_BEND && absolute(out.z) > absolute(out.x))
        settle(leg, (Vec){0, 0, out.z}, "it is slightly bent that way");
    else if (pole != 0)
        settle(leg, (Vec){0, 0, pole}, "it is straight, and its pole target is there");
    else if (is_foreleg)
        settle(leg, (Vec){0, 0, -1}, "it is straight, and a foreleg's elbow does");
    else
        settle(leg, (Vec){0, 0, 1}, "it is straight, and most knees do");
}

/* A stride may straighten one of a pair, or even push it a little the wrong way. */
static void follow_twin(const Anatomy *anatomy, FoundLeg *leg) {
    const FoundLeg *twin = &anatomy->legs[leg->twin];
    Vec image = {-twin->knee.x, twin->knee.y, twin->knee.z};
    if (length(vec_from(leg->hint.knee)) == 0 && dot(leg->knee, image) < 0 &&
        bend_of(anatomy, twin) > greater(bend_of(anatomy, leg), CLEAR_BEND))
        settle(leg, image, "its twin is bent further, and that way");
}

void amb_find_knees(Anatomy *anatomy) {
    for (int i = 0; i < anatomy->leg_count; i++)
        if (anatomy->legs[i].count > 1)
            find_knee(anatomy, &anatomy->legs[i]);
    for (int i = 0; i < anatomy->leg_count; i++)
        follow_twin(anatomy, &anatomy->legs[i]);
}
