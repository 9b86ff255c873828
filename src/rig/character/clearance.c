/* Carries a low tail or long arms high enough that slopes do not swallow them. */
#include "rig/character/anatomy.h"

/* The gradient of the ground that is to be cleared, and the legs to spare for the body's dip. */
#define TAIL_SLOPE 0.65f
#define HAND_SLOPE 0.62f
#define STUMP_SLOPE 0.33f /* a body with no elbows is squat, and tilts with the ground */
#define SPARE 0.12f

/* What a forearm is bent toward: ahead, and a little up. */
static const Vec CARRIED = {0, 0.5f, 1};

enum {
    STEP = 3, /* degrees, as the rest are */
    MOST_TAIL_LIFT = 45,
    MOST_ELBOW_BEND = 60,
    MOST_ARM_LIFT = 27,
};

/* From the middle of a biped, or from the nearest of more feet. */
static float distance_from_support(const Anatomy *anatomy, Vec at) {
    const Vec up = {0, 1, 0};
    float nearest = length(across(subtract(at, anatomy->hips), up));
    for (int i = 0; i < anatomy->leg_count && anatomy->leg_count > 2; i++)
        nearest = lesser(nearest, length(across(subtract(at, anatomy->legs[i].ankle_at), up)));
    return nearest;
}

/* How far all that is under a bone would be below a slope, after a motion. */
static float shortfall(const Anatomy *anatomy, int top, Frame motion, float slope) {
    float worst = 0, floor = anatomy->floor + SPARE * anatomy->leg_length;
    for (int rank = bone_of(anatomy, top)->rank; rank < bone_of(anatomy, top)->end_rank; rank++) {
        int bone = anatomy->skeleton->order[rank];
        Points points = own_points(anatomy, bone);
        Frame moved = chained(motion, amb_draft_motion(anatomy->draft, bone));
        for (const Vec *point = points.begin; point < points.end; point++) {
            Vec at = placed(moved, *point);
            worst = greater(worst, floor + slope * distance_from_support(anatomy, at) - at.y);
        }
    }
    return worst;
}

/* Turns a bone by the least that clears the slope, or else by what comes nearest to that. */
static bool lift(Anatomy *anatomy, int bone, Vec axis, int most, float slope) {
    Frame best = {.basis = identity_basis()};
    float before = shortfall(anatomy, bone, best, slope), least = before;
    for (int degrees = STEP; degrees <= most && least > 0; degrees += STEP) {
        Frame motion =
            turning_about(place_of(anatomy, bone),
                          basis_about(axis, turn_of((float)degrees * RADIANS_PER_DEGREE)));
        float left = shortfall(anatomy, bone, motion, slope);
        if (left < least) {
            least = left;
            best = motion;
        }
    }
    amb_draft_move(anatomy->draft, bone, best);
    return least < before;
}

static bool raise_arm(Anatomy *anatomy, int shoulder) {
    int elbow = amb_role_under(anatomy, shoulder, AMBLE_ROLE_ELBOW);
    Vec along = amb_along_arm(anatomy, elbow >= 0 ? elbow : shoulder);
    if (elbow >= 0)
        return lift(anatomy, elbow, normalized(cross(along, CARRIED)), MOST_ELBOW_BEND, HAND_SLOPE);
    return lift(anatomy, shoulder, normalized(cross(along, (Vec){0, 1, 0})), MOST_ARM_LIFT,
                STUMP_SLOPE);
}

void amb_clear_ground(Anatomy *anatomy) {
    for (int bone = 0; bone < anatomy->skeleton->count && !anatomy->skeleton->def.keep_pose;
         bone++) {
        amble_role role = anatomy->traits[bone].role;
        int parent = bone_of(anatomy, bone)->parent;
        if (parent >= 0 && anatomy->traits[parent].role == role)
            continue;
        if ((role == AMBLE_ROLE_TAIL &&
             lift(anatomy, bone, (Vec){1, 0, 0}, MOST_TAIL_LIFT, TAIL_SLOPE)) ||
            (role == AMBLE_ROLE_SHOULDER && raise_arm(anatomy, bone)))
            amb_draft_note(anatomy->draft, -1,
                           "What hangs from %s is carried higher, to clear sloping ground.",
                           amb_bone_label(anatomy->skeleton, bone).text);
    }
}
