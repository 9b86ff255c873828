/* Finds a leg's ankle, or where it meets the ground if it has none. */
#include <float.h>

#include "rig/character/anatomy.h"

/* Shares of the leg's length, unless they say otherwise. */
#define HIGHEST_ANKLE 0.36f /* of the hip's height */
#define LOW_ANKLE 0.15f     /* likewise; whatever is below it is a foot */
#define LOW_HOCK 0.24f      /* likewise */
#define LEAST_FOOT 0.9f     /* of the ankle's height, from heel to toe */
#define SOLE_BAND 0.03f     /* over the lowest point, within which a surface is sole */
#define HEEL_BAND 0.008f    /* and within which it bears weight */
#define LEAST_HEEL 0.1f     /* of that surface, for its bone to have a heel */
#define SOLE_REACH 1.3f     /* of the ankle's height: the sole begins no further off than this */
#define LONGEST_BARE_FOOT 0.32f /* with no mesh; a longer last bone is a shin */
#define BARE_FOOT_RUN 0.7f      /* of the ankle's height, that a foot with no mesh lies along */
#define STRAIGHT_ON 0.1f        /* radians; a bone that bends the leg less is no ankle */
#define SAME_LENGTH 0.01f       /* by which the bones of two like legs may differ */
#define AT_CONTROL 0.05f        /* from a foot's control, within which a bone is its ankle */
#define SLIGHT_BEND 0.004f      /* by which a later bone must be nearer to that control */
#define TIP_BAND 0.015f         /* over the lowest point, where a leg with no ankle touches */
#define UNDER_TIP 0.3f /* of the last bone's height, within which the contact is under it */

/* A foot lies on the ground under its ankle, and is longer than that is high. A hock's is not. */
static bool stands_on_a_foot(const Anatomy *anatomy, const Branch *branch, int bone) {
    Vec ankle = origin_of(anatomy, bone);
    float height = at_least(height_over_sole(anatomy, branch, ankle), 0);
    float band = SOLE_BAND * branch->length, nearest = FLT_MAX, farthest = 0, span = 0;
    Points points = subtree_points(anatomy, bone);
    Vec end = ankle;
    for (const Vec *point = points.begin; point < points.end; point++) {
        float off = length(across(subtract(*point, ankle), anatomy->up));
        float over = height_over_sole(anatomy, branch, *point);
        if (over < band)
            nearest = lesser(nearest, off);
        if (over < band + height / 2 && off > farthest) {
            farthest = off;
            end = *point;
        }
    }
    for (const Vec *point = points.begin; point < points.end; point++)
        if (height_over_sole(anatomy, branch, *point) < band + height / 2)
            span = greater(span, length(across(subtract(*point, end), anatomy->up)));
    bool is_low = height < LOW_ANKLE * branch->drop;
    /* A coarse sole has vertices only at its rim. */
    return nearest <= greater(SOLE_REACH * height, is_low ? span / 2 : 0) + band &&
           (span >= LEAST_FOOT * height || is_low);
}

/* With no mesh, a foot is a short last stretch that is low or lies more along than down. */
static bool leads_a_bare_foot(const Anatomy *anatomy, const Branch *branch, int bone) {
    Vec ankle = origin_of(anatomy, bone), foot = subtract(origin_of(anatomy, branch->tip), ankle);
    float height = height_over_sole(anatomy, branch, ankle);
    return length(foot) < LONGEST_BARE_FOOT * branch->length &&
           (height < LOW_ANKLE * branch->drop ||
            length(across(foot, anatomy->up)) > BARE_FOOT_RUN * height);
}

static bool could_be_ankle(const Anatomy *anatomy, const Branch *branch, int bone) {
    if (height_over_sole(anatomy, branch, origin_of(anatomy, bone)) > HIGHEST_ANKLE * branch->drop)
        return false;
    return anatomy->has_mesh ? stands_on_a_foot(anatomy, branch, bone)
                             : leads_a_bare_foot(anatomy, branch, bone);
}

/* How widely a bone's own surface lies on the ground, or -1 if it is clear of it. */
static float own_sole(const Anatomy *anatomy, const Branch *branch, int bone, float band) {
    Points points = own_points(anatomy, bone);
    const Vec *first = NULL;
    float span = -1;
    for (const Vec *point = points.begin; point < points.end; point++) {
        if (height_over_sole(anatomy, branch, *point) < band * branch->length) {
            first = first ? first : point;
            span = greater(span, distance_between(*point, *first));
        }
    }
    return span;
}

static bool carries_a_heel(const Anatomy *anatomy, const Branch *branch, int bone) {
    return anatomy->has_mesh &&
           own_sole(anatomy, branch, bone, HEEL_BAND) > LEAST_HEEL * branch->length;
}

/* High up, with none of its own surface on the ground. */
static bool is_a_hock(const Anatomy *anatomy, const Branch *branch, int bone) {
    Points points = own_points(anatomy, bone);
    return own_sole(anatomy, branch, bone, SOLE_BAND) < 0 && points.begin < points.end &&
           anatomy->has_mesh &&
           height_over_sole(anatomy, branch, origin_of(anatomy, bone)) > LOW_HOCK * branch->drop;
}

/* The highest bone that could be, unless it is a twist bone or a hock on the way to another. */
static int ankle_in(const Anatomy *anatomy, const Branch *branch) {
    Path path = amb_path_between(anatomy, branch->hip, branch->tip);
    for (int i = 1; i < path.count; i++) {
        if (!could_be_ankle(anatomy, branch, path.bones[i]))
            continue;
        if (i + 1 == path.count || carries_a_heel(anatomy, branch, path.bones[i]))
            return path.bones[i];
        Vec before = origin_of(anatomy, path.bones[i - 1]),
            here = origin_of(anatomy, path.bones[i]);
        Vec after = origin_of(anatomy, path.bones[i + 1]);
        bool runs_straight_on =
            distance_between(here, after) > SOLE_BAND * branch->length &&
            angle_between(subtract(here, before), subtract(after, here)) < STRAIGHT_ON;
        if (!(runs_straight_on || is_a_hock(anatomy, branch, path.bones[i])) ||
            !could_be_ankle(anatomy, branch, path.bones[i + 1]))
            return path.bones[i];
    }
    return anatomy->has_mesh || path.count < 2 ? -1 : branch->tip;
}

bool amb_has_ankle(const Anatomy *anatomy, const Branch *branch) {
    return branch->control >= 0 || ankle_in(anatomy, branch) >= 0;
}

static bool are_built_alike(const Anatomy *anatomy, const Path *one, const Path *other,
                            float slack) {
    for (int i = 1; i < one->count && one->count == other->count; i++)
        if (absolute(link_length(anatomy, one, i) - link_length(anatomy, other, i)) > slack)
            return false;
    return one->count == other->count;
}

/* A foot that is posed on its toes looks like one more segment, so its twin has a say too. */
static int agreed_ankle(const Anatomy *anatomy, const Branch *branch) {
    Path own = amb_path_between(anatomy, branch->hip, branch->tip);
    int highest = own.count;
    for (const FoundLeg *leg = anatomy->legs; leg < anatomy->legs + anatomy->leg_count; leg++) {
        Path path = amb_path_between(anatomy, leg->branch.hip, leg->branch.tip);
        if (!are_built_alike(anatomy, &own, &path, SAME_LENGTH * branch->length))
            continue;
        int ankle = ankle_in(anatomy, &leg->branch);
        for (int i = 0; i < highest; i++)
            highest = path.bones[i] == ankle ? i : highest;
    }
    return highest < own.count ? own.bones[highest] : -1;
}

/* The chain's end, where it has one at its control. */
static int bone_at_control(const Anatomy *anatomy, const Branch *branch) {
    const Bone *hip = bone_of(anatomy, branch->hip);
    float nearest = AT_CONTROL * branch->length;
    int found = -1;
    for (int rank = hip->rank + 1; rank < hip->end_rank; rank++) {
        int bone = anatomy->skeleton->order[rank];
        float distance =
            distance_between(anatomy->origins[rank], origin_of(anatomy, branch->control));
        if (distance < nearest && !anatomy->traits[bone].is_holder) {
            nearest = distance - SLIGHT_BEND * branch->length;
            found = bone;
        }
    }
    return found;
}

void amb_find_ankle(const Anatomy *anatomy, FoundLeg *leg) {
    Branch *branch = &leg->branch;
    leg->ankle = leg->hint.ankle;
    if (leg->ankle < 0)
        leg->ankle =
            branch->control >= 0 ? bone_at_control(anatomy, branch) : agreed_ankle(anatomy, branch);
    if (anatomy->has_mesh || branch->control < 0 || leg->hint.foot >= 0 || leg->ankle < 0)
        return;
    /* With no skin to tell, a control at the toe of a chain that has its own foot is a decoy. */
    int own = leg->hint.ankle >= 0 ? leg->hint.ankle : agreed_ankle(anatomy, branch);
    if (own >= 0 && own != branch->tip) {
        leg->ankle = own;
        branch->control = -1;
    }
}

Vec amb_over_contact(const Anatomy *anatomy, const Branch *branch) {
    Points points = subtree_points(anatomy, branch->hip);
    Vec hip = origin_of(anatomy, branch->hip), sum = {0};
    float count = 0, band = TIP_BAND * branch->length;
    for (const Vec *point = points.begin; point < points.end; point++) {
        if (height_over_sole(anatomy, branch, *point) <= band) {
            sum = add(sum, subtract(*point, hip));
            count++;
        }
    }
    Vec aside = across(scaled(sum, 1 / at_least(count, 1)), anatomy->up);
    Vec tip = origin_of(anatomy, branch->tip);
    /* A flat foot is under its leg, wherever its toes reach to. */
    Vec from_tip = across(subtract(add(hip, aside), tip), anatomy->up);
    if (length(from_tip) < UNDER_TIP * height_over_sole(anatomy, branch, tip)) {
        bool ahead = false, behind = false;
        for (const Vec *point = points.begin; point < points.end; point++) {
            if (height_over_sole(anatomy, branch, *point) <= band) {
                ahead |= dot(subtract(*point, tip), from_tip) > 0;
                behind |= dot(subtract(*point, tip), from_tip) < 0;
            }
        }
        if (ahead && behind)
            aside = subtract(aside, from_tip);
    }
    return add_scaled(add(hip, aside), anatomy->up, band - branch->drop);
}
