/* Tells a thigh from the bones above it, which only lead out to the hip. */
#include "rig/character/anatomy.h"

/* Shares of the length of the branch below a bone. */
#define NO_LINK 0.03f            /* a bone this short is never a thigh */
#define SHORT_LINK 0.1f          /* nor is this, if it slants out to a corner */
#define LONGEST_LINK 0.3f        /* nor this, if the leg also stands under that corner */
#define LONGEST_LEVEL_LINK 0.36f /* the same for one that lies level */
#define LONGEST_GIRDLE 0.6f      /* a shoulder blade or half a pelvis */
#define BIG_SIDE_BRANCH 0.9f     /* a bone that also carries one this long is of the trunk */
#define ON_THE_GROUND 0.17f      /* a bone this low is a root that leads up to the hip */
#define UPRIGHT 0.65f            /* the drop of a leg that stands under a girdle, unfolded */
#define UNDER_LINK 0.7f          /* the same under a link */

/* Shares of the bone's own length. */
#define SHARED_START 0.12f /* two that start this near are one pelvis */
#define MIRRORED 0.02f     /* by which its mirror image may be off */

/* Sines. */
#define LEVEL 0.15f           /* a link that lies across the body */
#define STEEP 0.8f            /* a bone that runs down as a thigh does */
#define STEEPEST_GIRDLE 0.65f /* which is less than a thigh */
#define GIRDLE_SPREAD 0.35f   /* out from the middle */

#define LEAST_CORNER 0.6f /* radians, between a link and the thigh */

enum {
    COUSINS = 2 /* bones up to the ancestor that they share */
};

float amb_length_from(const Anatomy *anatomy, const Path *path, int first) {
    int tip = path->bones[path->count - 1];
    float total = farthest_from(subtree_points(anatomy, tip), origin_of(anatomy, tip));
    for (int i = first + 1; i < path->count; i++)
        total += link_length(anatomy, path, i);
    return total;
}

/* Whether something as big as a leg, such as a neck or an arm, leaves a bone beside `next`. */
static bool has_big_side_branch(const Anatomy *anatomy, int bone, int next, float leg) {
    FOR_EACH_CHILD (c, anatomy, bone)
        if (c != next && is_pivot(anatomy, c) &&
            anatomy->traits[c].top > height_of(anatomy, bone) &&
            farthest_from(subtree_points(anatomy, c), origin_of(anatomy, c)) >
                BIG_SIDE_BRANCH * leg)
            return true;
    return false;
}

static bool shares_its_start(const Anatomy *anatomy, int bone, float span) {
    int parent = bone_of(anatomy, bone)->parent;
    int first = parent < 0 ? anatomy->skeleton->order[0] : bone_of(anatomy, parent)->first_child;
    for (int c = first; c >= 0; c = bone_of(anatomy, c)->next_sibling)
        if (c != bone && is_pivot(anatomy, c) && !anatomy->traits[c].is_trunk &&
            anatomy->traits[c].low < height_of(anatomy, c) - span &&
            distance_between(origin_of(anatomy, c), origin_of(anatomy, bone)) < SHARED_START * span)
            return true;
    return false;
}

/* The way to a sibling or a cousin that mirrors a bone, or zero. A raised thigh has none. */
static Vec toward_mirror_image(const Anatomy *anatomy, int bone, int next) {
    Vec origin = origin_of(anatomy, bone), link = subtract(origin_of(anatomy, next), origin);
    int kin = bone;
    for (int i = 0; i < COUSINS && bone_of(anatomy, kin)->parent >= 0; i++)
        kin = bone_of(anatomy, kin)->parent;
    for (int rank = bone_of(anatomy, kin)->rank; rank < bone_of(anatomy, kin)->end_rank; rank++) {
        int other = anatomy->skeleton->order[rank], child = bone_of(anatomy, other)->first_child;
        if (other == bone || child < 0 ||
            bone_of(anatomy, other)->depth != bone_of(anatomy, bone)->depth)
            continue;
        Vec sideways = normalized(subtract(origin_of(anatomy, other), origin));
        Vec image = add_scaled(link, sideways, -2 * dot(link, sideways));
        if (distance_between(add(origin_of(anatomy, other), image), origin_of(anatomy, child)) <
            MIRRORED * length(link))
            return sideways;
    }
    return (Vec){0};
}

/* A shoulder blade or half a pelvis lies along the body, and a whole leg stands under its end. */
static bool is_girdle(const Anatomy *anatomy, const Path *path, int index) {
    int bone = path->bones[index], next = path->bones[index + 1];
    Vec start = origin_of(anatomy, bone), end = origin_of(anatomy, next);
    Vec tip = origin_of(anatomy, path->bones[path->count - 1]);
    float span = distance_between(start, end), rest = amb_length_from(anatomy, path, index + 1);
    if (path->count - index <= BONES_WITH_KNEE || span > LONGEST_GIRDLE * rest ||
        dot(subtract(start, end), anatomy->up) > STEEPEST_GIRDLE * span ||
        2 * length(across(subtract(tip, end), anatomy->up)) >
            length(across(subtract(tip, start), anatomy->up)))
        return false;
    Vec sideways = toward_mirror_image(anatomy, bone, next);
    /* Over a folded leg it may be a bird's thigh, and if it points outward an insect's. */
    bool is_outward = absolute(dot(subtract(end, start), sideways)) > GIRDLE_SPREAD * span;
    float drop = height_of(anatomy, next) - anatomy->traits[next].low;
    return length(sideways) > 0 && (is_outward ? span < LONGEST_LEVEL_LINK * rest && drop > rest / 2
                                               : drop > UPRIGHT * rest);
}

bool amb_leads_to_hip(const Anatomy *anatomy, const Path *path, int index) {
    int bone = path->bones[index], next = path->bones[index + 1];
    Vec link = subtract(origin_of(anatomy, next), origin_of(anatomy, bone));
    float span = length(link), rest = amb_length_from(anatomy, path, index + 1);
    float low = anatomy->traits[next].low, drop = height_of(anatomy, next) - low;
    if (height_of(anatomy, bone) - low < ON_THE_GROUND * rest && drop > STEEP * rest)
        return true;
    if (span < NO_LINK * rest || has_big_side_branch(anatomy, bone, next, rest + span))
        return true;
    if ((span < rest && shares_its_start(anatomy, bone, span)) || is_girdle(anatomy, path, index))
        return true;
    if (path->count - index <= 2)
        return anatomy->has_mesh && !bone_of(anatomy, bone)->moves_vertices &&
               bone_of(anatomy, next)->shares_vertices && dot(link, anatomy->up) >= 0;
    Vec onward = subtract(origin_of(anatomy, path->bones[index + 2]), origin_of(anatomy, next));
    if (angle_between(link, onward) <= LEAST_CORNER)
        return false;
    if (absolute(dot(link, anatomy->up)) < LEVEL * span && span < LONGEST_LEVEL_LINK * rest &&
        drop > rest / 2)
        return true;
    return -dot(link, anatomy->up) < STEEP * span &&
           (span < SHORT_LINK * rest || (span < LONGEST_LINK * rest && drop > UNDER_LINK * rest));
}
