/* Which way a knee bends, also when the pose leaves it straight. */
#include "rig/character/anatomy.h"

#define CLEAR_BEND (12 * RADIANS_PER_DEGREE)
#define SLIGHT_BEND (1.5f * RADIANS_PER_DEGREE)

/* A pole target is a bare bone off the leg, level with the knee and well before or behind it. */
static float pole_side(const Anatomy *anatomy, const FoundLeg *leg) {
    Vec knee = place_of(anatomy, leg->bones[1]);
    float nearest = 0.25f * leg->length, side = 0;
    for (int bone = 0; anatomy->has_mesh && bone < anatomy->skeleton->count; bone++) {
        Vec off = subtract(place_of(anatomy, bone), knee);
        int parent = bone_of(anatomy, bone)->parent;
        float aside = length((Vec){off.x, off.y, 0});
        bool is_loose = parent < 0 || is_under(anatomy, anatomy->pelvis, parent) ||
                        !anatomy->traits[parent].is_solid;
        if (!anatomy->traits[bone].is_solid && is_loose && absolute(off.z) > 0.4f * leg->length &&
            aside < lesser(nearest, absolute(knee.x - anatomy->hips.x))) {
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

void amb_find_knee(const Anatomy *anatomy, FoundLeg *leg) {
    if (leg->count < 2)
        return;
    TwoBones bones = two_bones_of(anatomy, leg);
    Vec line = normalized(add(bones.thigh, bones.shin)), out = across(bones.thigh, line);
    Vec told = across(normalized(vec_from(leg->hint.knee)), line);
    float bend = angle_between(bones.thigh, bones.shin), pole = pole_side(anatomy, leg);
    bool is_biped = anatomy->leg_count == 2;
    bool is_foreleg =
        !is_biped && place_of(anatomy, leg->bones[0]).z > anatomy->hips.z + 0.1f * leg->length;
    if (length(told) > 0.1f)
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
