/* Given up, parts the trunk from the branches that hang down from it. */
#include <float.h>

#include "rig/character/anatomy.h"

/* Shares of a branch's length, unless they say otherwise. */
#define TALL_FORK 0.4f           /* of the height above a fork; toes are lower than this */
#define FORK_APART 0.25f         /* of their height, between two legs that are single bones */
#define ON_THE_SOLE 0.05f        /* of the hip's height */
#define AS_FAR 0.9f              /* as the bone above does */
#define HIGHEST_END 0.5f         /* of the branch's height */
#define LEAST_DROP 0.17f         /* of its reach; a branch that falls less is no leg */
#define SMALLEST_LEG 0.04f       /* of the body's size */
#define CONTROL_REACH 0.15f      /* from its end, within which a loose bone may be its foot */
#define BARE_CONTROL_REACH 0.03f /* the same with no mesh to bridge the gap */
#define SHINLESS_REACH 2         /* and for a lone thigh, whose foot is a whole shin away */
#define CLEARLY_NEARER 1e-3f     /* so that of two controls in one place the first is kept */
#define TALLEST_FOOT 0.25f       /* of the leg's height */
#define LARGEST_FOOT 0.75f       /* from its own origin to its farthest point */
#define HIGHEST_CONTROL 0.4f     /* of the hip's height */

enum {
    BONES_OVER_FORK = 3 /* that give its height, as a leg's do over its toes */
};

static void measure_heights(Anatomy *anatomy) {
    const Skeleton *skeleton = anatomy->skeleton;
    for (int bone = 0; bone < skeleton->count; bone++) {
        Trait *trait = &anatomy->traits[bone];
        trait->low = lowest_own_point(anatomy, bone);
        trait->top = is_pivot(anatomy, bone) ? height_of(anatomy, bone) : -FLT_MAX;
        trait->is_trunk = false;
    }
    for (int rank = skeleton->count - 1; rank >= 0; rank--) {
        int bone = skeleton->order[rank], parent = skeleton->bones[bone].parent;
        if (parent < 0)
            continue;
        Trait *above = &anatomy->traits[parent];
        above->low = lesser(above->low, anatomy->traits[bone].low);
        above->top = greater(above->top, anatomy->traits[bone].top);
    }
}

/* ---- The trunk ---- */

static bool holds_most_of_body(const Anatomy *anatomy, int bone) {
    Points points = subtree_points(anatomy, bone);
    int all = anatomy->has_mesh ? anatomy->skeleton->point_count : anatomy->skeleton->count;
    return 2 * (points.end - points.begin) > all;
}

static bool is_single_bone(const Anatomy *anatomy, int bone) {
    int child = bone_of(anatomy, bone)->first_child;
    while (child >= 0 && !is_pivot(anatomy, child))
        child = bone_of(anatomy, child)->next_sibling;
    return child < 0;
}

/* Whether two children of a fork are both legs, rather than toes, or a leg and its twist bone. */
static bool are_two_legs(const Anatomy *anatomy, int a, int b, float above) {
    const Trait *one = &anatomy->traits[a], *other = &anatomy->traits[b];
    float floor = lesser(one->low, other->low), tall = lesser(one->top, other->top) - floor;
    if (tall <= TALL_FORK * (above - floor) || absolute(one->low - other->low) > tall / 2 ||
        is_single_bone(anatomy, a) != is_single_bone(anatomy, b))
        return false;
    Vec apart = across(subtract(origin_of(anatomy, a), origin_of(anatomy, b)), anatomy->up);
    return !is_single_bone(anatomy, a) || length(apart) > FORK_APART * tall;
}

static bool forks_into_legs(const Anatomy *anatomy, int fork) {
    float above = height_of(anatomy, fork);
    for (int i = 0, bone = bone_of(anatomy, fork)->parent;
         i < BONES_OVER_FORK && bone >= 0 && !holds_most_of_body(anatomy, bone);
         i++, bone = bone_of(anatomy, bone)->parent)
        above = greater(above, height_of(anatomy, bone));
    int lowest = -1, first = bone_of(anatomy, fork)->first_child;
    for (int c = first; c >= 0; c = bone_of(anatomy, c)->next_sibling)
        if (is_pivot(anatomy, c) &&
            (lowest < 0 || anatomy->traits[c].low < anatomy->traits[lowest].low))
            lowest = c;
    for (int c = first; c >= 0; c = bone_of(anatomy, c)->next_sibling)
        if (c != lowest && is_pivot(anatomy, c) && are_two_legs(anatomy, lowest, c, above))
            return true;
    return false;
}

static void mark_trunk(Anatomy *anatomy) {
    const Skeleton *skeleton = anatomy->skeleton;
    for (int rank = skeleton->count - 1; rank >= 0; rank--) {
        int bone = skeleton->order[rank], parent = skeleton->bones[bone].parent;
        Trait *trait = &anatomy->traits[bone];
        trait->is_trunk =
            trait->is_trunk || holds_most_of_body(anatomy, bone) || forks_into_legs(anatomy, bone);
        if (parent >= 0)
            anatomy->traits[parent].is_trunk |= trait->is_trunk;
    }
}

/* ---- One branch ---- */

/* A mesh of several rigid pieces hangs them all on one bone that has none itself. */
static bool is_piece(const Anatomy *anatomy, int index) {
    const Bone *bone = bone_of(anatomy, index);
    return anatomy->has_mesh && bone->first_child < 0 && !bone->shares_vertices &&
           !bone_of(anatomy, bone->parent)->moves_vertices;
}

static bool carries_on(const Anatomy *anatomy, int bone, int child) {
    Vec origin = origin_of(anatomy, bone);
    return !amb_is_prop(anatomy, child) &&
           farthest_from(subtree_points(anatomy, child), origin) >
               AS_FAR * farthest_from(own_points(anatomy, bone), origin);
}

/* Goes down for as long as some child reaches the sole, or at least reaches further out. */
static int tip_below(const Anatomy *anatomy, int top) {
    const Trait *traits = anatomy->traits;
    float sole = traits[top].low + ON_THE_SOLE * at_least(traits[top].top - traits[top].low, 0);
    for (int tip = top;;) {
        int next = -1;
        FOR_EACH_CHILD (c, anatomy, tip)
            if (is_pivot(anatomy, c) && !is_piece(anatomy, c) &&
                (traits[c].low <= sole || (anatomy->has_mesh && carries_on(anatomy, tip, c))) &&
                (next < 0 || traits[c].low < traits[next].low))
                next = c;
        if (next < 0)
            return tip;
        tip = next;
    }
}

static Branch branch_from(const Anatomy *anatomy, int top, bool is_told) {
    Path path = amb_path_between(anatomy, top, tip_below(anatomy, top));
    int first = 0;
    while (!is_told && first + 1 < path.count && amb_leads_to_hip(anatomy, &path, first))
        first++;
    int hip = is_told ? top : path.bones[first];
    float low = lesser(anatomy->traits[hip].low, height_of(anatomy, hip));
    return (Branch){.hip = hip,
                    .tip = path.bones[path.count - 1],
                    .control = -1,
                    .length = amb_length_from(anatomy, &path, first),
                    .low = low,
                    .drop = height_of(anatomy, hip) - low,
                    .rise = greater(anatomy->traits[hip].top, height_of(anatomy, hip)) - low};
}

/* ---- Feet that are separate bones ---- */

/* How far a point is from the end of a branch: from its last bones, or the surface on them. */
static float distance_to_end(const Anatomy *anatomy, const Branch *branch, Vec point) {
    float nearest = FLT_MAX;
    const Bone *tip = bone_of(anatomy, branch->tip);
    for (int rank = tip->rank; rank < tip->end_rank; rank++)
        nearest = lesser(nearest, distance_between(anatomy->origins[rank], point));
    Points points = subtree_points(anatomy, branch->tip);
    for (const Vec *at = points.begin; at < points.end; at++)
        nearest = lesser(nearest, distance_between(*at, point));
    return nearest;
}

static bool could_be_foot(const Anatomy *anatomy, const Branch *branch, int bone) {
    const Trait *trait = &anatomy->traits[bone];
    Vec origin = origin_of(anatomy, bone);
    if (!is_pivot(anatomy, bone) || trait->low == FLT_MAX || is_under(anatomy, bone, branch->hip) ||
        is_under(anatomy, branch->hip, bone))
        return false;
    float leg = greater(branch->length, distance_between(origin, origin_of(anatomy, branch->hip)));
    float drop = height_of(anatomy, branch->hip) - trait->low;
    return trait->low <= branch->low + ON_THE_SOLE * greater(drop, leg / 2) &&
           trait->top - trait->low < HIGHEST_CONTROL * drop &&
           farthest_from(subtree_points(anatomy, bone), origin) < LARGEST_FOOT * leg;
}

/* A control hangs from the root or the trunk, through bones that carry nothing themselves. */
static bool is_loose(const Anatomy *anatomy, int bone) {
    float height = height_of(anatomy, bone), size = BARE_CONTROL_REACH * anatomy->size;
    for (bone = bone_of(anatomy, bone)->parent; bone >= 0 && !anatomy->traits[bone].is_trunk;
         bone = bone_of(anatomy, bone)->parent)
        if (anatomy->has_mesh ? !anatomy->traits[bone].is_bare
                              : height_of(anatomy, bone) > height + size)
            return false;
    return true;
}

/* With no mesh to bridge it, a chain that stops at the knee leaves a whole shin's gap. */
static float control_reach(const Anatomy *anatomy, const Branch *branch) {
    if (anatomy->has_mesh)
        return CONTROL_REACH * branch->length;
    bool stops_at_knee = bone_of(anatomy, branch->tip)->parent == branch->hip;
    return (stops_at_knee ? SHINLESS_REACH : BARE_CONTROL_REACH) * branch->length;
}

static int control_of(const Anatomy *anatomy, const Branch *branch) {
    float nearest = control_reach(anatomy, branch);
    int control = -1;
    for (int rank = 0; rank < anatomy->skeleton->count; rank++) {
        int bone = anatomy->skeleton->order[rank];
        Vec origin = origin_of(anatomy, bone);
        if (distance_between(origin, origin_of(anatomy, branch->tip)) > branch->length + nearest ||
            (control >= 0 && anatomy->has_mesh && is_under(anatomy, bone, control) &&
             bone_of(anatomy, control)->moves_vertices) ||
            !could_be_foot(anatomy, branch, bone) || !is_loose(anatomy, bone))
            continue;
        float distance = distance_to_end(anatomy, branch, origin);
        if (distance < nearest) {
            nearest = distance - CLEARLY_NEARER * branch->length;
            control = bone;
        }
    }
    return control;
}

static void attach_control(const Anatomy *anatomy, Branch *branch, int control) {
    branch->control = control;
    if (control < 0)
        return;
    Path path = amb_path_between(anatomy, branch->hip, branch->tip);
    Vec tip = origin_of(anatomy, branch->tip);
    branch->length = amb_length_from(anatomy, &path, 0) -
                     farthest_from(subtree_points(anatomy, branch->tip), tip) +
                     distance_between(tip, origin_of(anatomy, control));
    float deeper = at_least(branch->low - anatomy->traits[control].low, 0);
    branch->low -= deeper;
    branch->drop += deeper;
    branch->rise += deeper;
}

/* ---- All of them ---- */

static Branch told_branch(const Anatomy *anatomy, const amble_leg_hint *hint) {
    Branch branch = branch_from(anatomy, hint->hip, true);
    if (hint->ankle >= 0 && is_under(anatomy, hint->ankle, hint->hip) &&
        !is_under(anatomy, branch.tip, hint->ankle) && is_pivot(anatomy, hint->ankle))
        branch.tip = hint->ankle;
    attach_control(anatomy, &branch, hint->foot >= 0 ? hint->foot : control_of(anatomy, &branch));
    return branch;
}

static bool starts_a_branch(const Anatomy *anatomy, int bone) {
    int parent = bone_of(anatomy, bone)->parent;
    const Trait *trait = &anatomy->traits[bone];
    return is_pivot(anatomy, bone) && !trait->is_trunk &&
           (parent < 0 || anatomy->traits[parent].is_trunk) &&
           trait->top - trait->low > LEAST_DROP * SMALLEST_LEG * anatomy->size;
}

/* When there are too many, the highest gives way. */
static void keep(Footing *footing, Branch branch) {
    if (footing->count < MOST_LIMBS) {
        footing->legs[footing->count++] = branch;
        return;
    }
    Branch *highest = footing->legs;
    for (int i = 1; i < footing->count; i++)
        highest = footing->legs[i].low > highest->low ? &footing->legs[i] : highest;
    if (branch.low < highest->low)
        *highest = branch;
}

/* A short leg beside a long arm could pass for its control, but has a foot of its own. */
static void attach_controls(const Anatomy *anatomy, Footing *all) {
    int controls[MOST_LIMBS];
    for (int i = 0; i < all->count; i++)
        controls[i] = control_of(anatomy, &all->legs[i]);
    for (int i = 0; i < all->count; i++) {
        bool is_a_leg = false;
        for (int j = 0; j < all->count; j++)
            is_a_leg |= all->legs[j].hip == controls[i] && controls[j] >= 0 &&
                        height_of(anatomy, controls[i]) - anatomy->traits[controls[j]].low >
                            TALLEST_FOOT * all->legs[i].rise;
        attach_control(anatomy, &all->legs[i], is_a_leg ? -1 : controls[i]);
    }
}

/* However it is folded or arched, a leg ends well below its top. A long neck ends high. */
static bool runs_down(const Anatomy *anatomy, const Branch *branch) {
    int end = end_of(branch);
    Vec hip = origin_of(anatomy, branch->hip);
    float reach =
        clamp(farthest_from(subtree_points(anatomy, end), hip), branch->length / 2, branch->length);
    return branch->rise > LEAST_DROP * reach && branch->drop > LEAST_DROP * branch->rise / 2 &&
           anatomy->traits[end].low - branch->low < HIGHEST_END * branch->rise;
}

static bool is_a_foot(const Anatomy *anatomy, const Footing *footing, const Branch *branch) {
    for (int i = 0; i < footing->count; i++)
        if (footing->legs[i].control >= 0 &&
            is_under(anatomy, branch->tip, footing->legs[i].control))
            return true;
    return false;
}

void amb_find_branches(Anatomy *anatomy, Footing *footing) {
    const Skeleton *skeleton = anatomy->skeleton;
    anatomy->up = footing->up;
    measure_heights(anatomy);
    mark_trunk(anatomy);
    for (; footing->count < skeleton->def.leg_count; footing->count++)
        footing->legs[footing->count] = told_branch(anatomy, &skeleton->def.legs[footing->count]);
    if (footing->count > 0)
        return;
    Footing all = {.count = 0};
    for (int bone = 0; bone < skeleton->count; bone++)
        if (starts_a_branch(anatomy, bone))
            keep(&all, branch_from(anatomy, bone, false));
    attach_controls(anatomy, &all);
    for (int i = 0; i < all.count; i++) {
        const Branch *branch = &all.legs[i];
        if (runs_down(anatomy, branch) && branch->length > SMALLEST_LEG * anatomy->size &&
            !is_a_foot(anatomy, &all, branch))
            footing->legs[footing->count++] = *branch;
    }
}
