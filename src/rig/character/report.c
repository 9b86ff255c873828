/* Says what was found and why. */
#include <stdio.h>

#include "rig/character/anatomy.h"

#define ALONG_AXIS 0.9999f /* the cosine within which a direction is named by its axis */

typedef struct {
    char text[48];
} Direction;

static Direction direction_of(Vec v) {
    const float parts[3] = {v.x, v.y, v.z};
    Direction direction;
    (void)snprintf(direction.text, sizeof direction.text, "(%.2f, %.2f, %.2f)", (double)v.x,
                   (double)v.y, (double)v.z);
    for (int i = 0; i < 3; i++)
        if (absolute(parts[i]) > ALONG_AXIS)
            (void)snprintf(direction.text, sizeof direction.text, "%c%c", parts[i] < 0 ? '-' : '+',
                           "XYZ"[i]);
    return direction;
}

static BoneLabel label(const Anatomy *anatomy, int bone) {
    return amb_bone_label(anatomy->skeleton, bone);
}

static void report_up(const Anatomy *anatomy) {
    Direction up = direction_of(anatomy->up);
    if (length(vec_from(anatomy->skeleton->def.up)) > 0)
        amb_draft_note(anatomy->draft, -1, "Up is %s, because it was told so.", up.text);
    else if (anatomy->up.y > ALONG_AXIS)
        amb_draft_note(anatomy->draft, -1, "Up is +Y, because it stands on its legs that way.");
    else
        amb_draft_warn(anatomy->draft, -1,
                       "It is not upright as given. Up is taken as %s, because it stands best that "
                       "way. If that is wrong, give \"up\" in a rig file.",
                       up.text);
}

void amb_report_facing(const Anatomy *anatomy, const char *reason, bool is_doubtful) {
    Draft *draft = anatomy->draft;
    Direction forward = direction_of(vec_from(draft->rig->skeleton.forward));
    report_up(anatomy);
    if (is_doubtful)
        amb_draft_warn(draft, -1,
                       "Forward is taken as %s, because %s, but little shows it. If it walks "
                       "backward, give \"forward\" in a rig file.",
                       forward.text, reason);
    else
        amb_draft_note(draft, -1, "Forward is %s, because %s.", forward.text, reason);
}

static const char *way_of(Vec knee) {
    if (absolute(knee.z) >= greater(absolute(knee.x), absolute(knee.y)))
        return knee.z > 0 ? "forward" : "backward";
    if (absolute(knee.y) >= absolute(knee.x))
        return knee.y > 0 ? "up" : "down";
    return knee.x > 0 ? "left" : "right";
}

static void report_leg(const Anatomy *anatomy, int index) {
    const FoundLeg *leg = &anatomy->legs[index];
    Draft *draft = anatomy->draft;
    const char *reason = anatomy->skeleton->def.leg_count > 0 ? "it was told so"
                         : leg->twin != index
                             ? "it runs down to the ground and has a twin across the body"
                             : "it runs down to the ground and is built like the others";
    amb_draft_note(draft, index, "%s starts a leg of %d %s, because %s.",
                   label(anatomy, leg->bones[0]).text, leg->count,
                   leg->count == 1 ? "segment" : "segments", reason);
    if (leg->twists > 0)
        amb_draft_note(draft, index, "%d of its bones only %s along a segment, and %s with it.",
                       leg->twists, leg->twists == 1 ? "lies" : "lie",
                       leg->twists == 1 ? "moves" : "move");
    if (leg->count > 1)
        amb_draft_note(draft, index, "Its knee points %s, because %s.", way_of(leg->knee),
                       leg->knee_reason);
    else
        amb_draft_note(draft, index, "It has no knee, so it swings whole and slides at the hip.");
    if (leg->branch.control >= 0)
        amb_draft_note(
            draft, index,
            "Its foot is %s, a separate bone at the end of the leg, which is carried along.",
            label(anatomy, leg->branch.control).text);
    else if (leg->ankle < 0)
        amb_draft_note(draft, index, "It has no ankle, and stands on the end of %s.",
                       label(anatomy, leg->bones[leg->count - 1]).text);
}

static void report_role(const Anatomy *anatomy, amble_role role, const char *sentence) {
    for (int rank = 0; rank < anatomy->skeleton->count; rank++) {
        int bone = anatomy->skeleton->order[rank], parent = bone_of(anatomy, bone)->parent;
        const amble_bone_hint *hint = amb_bone_hint(anatomy->skeleton, bone);
        if (anatomy->traits[bone].role == role &&
            (parent < 0 || anatomy->traits[parent].role != role) && !(hint && hint->has_role))
            amb_draft_note(anatomy->draft, -1, "%s %s.", label(anatomy, bone).text, sentence);
    }
}

void amb_report_anatomy(const Anatomy *anatomy) {
    for (int i = 0; i < anatomy->leg_count; i++)
        report_leg(anatomy, i);
    report_role(anatomy, AMBLE_ROLE_SPINE,
                "starts the spine, which runs along the middle of the body");
    report_role(anatomy, AMBLE_ROLE_HEAD,
                "is the head, at the far end of the body from the pelvis");
    report_role(anatomy, AMBLE_ROLE_SHOULDER,
                "starts an arm: one of a pair that does not reach the ground");
    report_role(anatomy, AMBLE_ROLE_TAIL,
                "starts the tail, which trails behind the hips and has no twin");
    if (anatomy->lowered_arms > 0)
        amb_draft_note(anatomy->draft, -1, "Its arms were held out, and are lowered to its sides.");
    if (!anatomy->has_mesh)
        amb_draft_note(anatomy->draft, -1, "It has no mesh, so it is given plain links and feet.");
}
