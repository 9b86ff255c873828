/* Judges how well some branches would carry a body, and whether they are legs at all. */
#include <float.h>

#include "base/box.h"
#include "rig/character/anatomy.h"

/* Shares of a leg's length, or of its hip's height where they say so. */
#define DEEPEST_DRAG 0.6f     /* of a tail or a hem, under the feet */
#define LARGEST_SHOE 0.3f     /* of the height */
#define FAR_CONTROL 0.2f      /* from the tip, past which a control may not be its foot */
#define FREE_OVERHANG 0.3f    /* of the body beyond its feet, which costs nothing */
#define TOUCHING 0.007f       /* over the floor, within which a point is on it */
#define NEARLY_TOUCHING 0.05f /* likewise for a sole that may be curved or tilted */
#define POINT_CONTACT 0.05f   /* the width that a single point counts for */
#define FLAT_SOLE 0.45f       /* the width from which the end of a slanted limb is a foot */
#define DANGLING 0.12f        /* over the lowest foot, from where another hangs in the air */
#define DETACHED 0.5f         /* of a hip from the body, past which it is another thing's */

#define FIN_LEAN 0.65f     /* out over down, from where a footless limb is a fin */
#define SURE_FIN_LEAN 1.4f /* and from where any limb is */

/* A leg's merit grows with its steepness, which is its rise over its length. */
#define LEVEL_MERIT 0.4f     /* with none, since a lizard's legs count too */
#define FULL_STEEPNESS 0.95f /* so that a straight stick does not beat a bent knee */
#define FAULT_COST 3.0f      /* a fault of a third of its length halves its merit */
#define DOUBTFUL_MERIT 0.25f /* the share left to what may be a staff or a stick */
#define FOOTLESS_MERIT 0.75f /* and to a leg with no ankle */

float amb_lowest_foot(const Footing *footing) {
    float ground = FLT_MAX;
    for (int i = 0; i < footing->count; i++)
        ground = lesser(ground, footing->legs[i].low);
    return ground;
}

/* A sword or a gun, at the end of a limb. */
static bool is_held(const Anatomy *anatomy, int bone) {
    return amb_is_prop(anatomy, bone) && !anatomy->traits[bone_of(anatomy, bone)->parent].is_trunk;
}

/* How far the body hangs below the feet. With no mesh, a root may lie anywhere. */
static float drag_of(const Anatomy *anatomy, const Footing *footing) {
    float ground = amb_lowest_foot(footing), lowest = ground;
    for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
        int parent = bone_of(anatomy, bone)->parent;
        bool counts = anatomy->has_mesh ? !is_held(anatomy, bone)
                                        : parent >= 0 && bone_of(anatomy, bone)->first_child < 0 &&
                                              bone_of(anatomy, parent)->depth > 1;
        if (counts && anatomy->traits[bone].low < lowest)
            lowest = lesser(lowest, lowest_own_point(anatomy, bone));
    }
    return ground - lowest;
}

/* A staff in a hand, rather than a shoe on a foot. */
static bool stands_on_a_prop(const Anatomy *anatomy, const Branch *leg) {
    const Bone *hip = bone_of(anatomy, leg->hip);
    for (int rank = hip->rank + 1; rank < hip->end_rank; rank++) {
        int bone = anatomy->skeleton->order[rank];
        if (anatomy->traits[bone].low == leg->low && amb_is_prop(anatomy, bone) &&
            dot(origin_of(anatomy, bone), anatomy->up) - leg->low > LARGEST_SHOE * leg->drop)
            return true;
    }
    return false;
}

/* With no mesh, nothing bridges the gap to a control that is far from the end of a chain,
 * and any stick would pass for a leg with no knee. */
static bool is_doubtful(const Anatomy *anatomy, const Branch *leg) {
    if (anatomy->has_mesh)
        return stands_on_a_prop(anatomy, leg);
    if (leg->control < 0)
        return bones_in(anatomy, leg) < BONES_WITH_KNEE;
    return distance_between(origin_of(anatomy, leg->control), origin_of(anatomy, leg->tip)) >
           FAR_CONTROL * leg->length;
}

static Vec foot_of(const Anatomy *anatomy, const Branch *leg) {
    int foot = end_of(leg);
    Points points = subtree_points(anatomy, foot);
    Vec lowest = origin_of(anatomy, foot);
    for (const Vec *point = points.begin; point < points.end; point++)
        lowest = dot(subtract(*point, lowest), anatomy->up) < 0 ? *point : lowest;
    return across(lowest, anatomy->up);
}

/* How far the body's middle is from being over its feet. */
static float overhang_of(const Anatomy *anatomy, const Footing *footing) {
    Vec feet[MOST_LIMBS], middle = {0};
    float radius = 0;
    for (int i = 0; i < footing->count; i++) {
        feet[i] = foot_of(anatomy, &footing->legs[i]);
        middle = add_scaled(middle, feet[i], 1 / (float)footing->count);
    }
    for (int i = 0; i < footing->count; i++)
        radius += distance_between(feet[i], middle) / (float)footing->count;
    Vec off = subtract(across(anatomy->middle, anatomy->up), middle);
    if (footing->count == 2)
        return length(across(off, normalized(subtract(feet[0], feet[1]))));
    return at_least(length(off) - radius / 2, 0);
}

/* How widely what is under a bone lies below a height, in legs. */
static float span_below(const Anatomy *anatomy, const Branch *leg, int top, float height) {
    Points points = subtree_points(anatomy, top);
    const Vec *first = NULL;
    float span = 0;
    for (const Vec *point = points.begin; point < points.end; point++) {
        if (dot(*point, anatomy->up) > height)
            continue;
        first = first ? first : point;
        span = greater(span, POINT_CONTACT + distance_between(*point, *first) / leg->length);
    }
    return span;
}

float amb_floor_contact(const Anatomy *anatomy, const Footing *footing) {
    /* A shin may poke through a foot that is a separate bone, and says nothing of the floor. */
    float contact = 0, ground = FLT_MAX;
    for (const Branch *leg = footing->legs; leg < footing->legs + footing->count; leg++)
        ground = lesser(ground, leg->control >= 0 ? anatomy->traits[leg->control].low : leg->low);
    for (const Branch *leg = footing->legs; leg < footing->legs + footing->count; leg++)
        contact += span_below(anatomy, leg, leg->control >= 0 ? leg->control : leg->hip,
                              ground + TOUCHING * leg->length);
    return contact;
}

/* ---- What only looks like legs ---- */

/* Fins, wings and eyebrows come in pairs too, but they stick out aslant and end in no foot. */
static bool is_a_fin(const Anatomy *anatomy, const Branch *leg) {
    Vec hip = across(origin_of(anatomy, leg->hip), anatomy->up);
    float lean = distance_between(foot_of(anatomy, leg), hip) / leg->drop;
    if (lean > SURE_FIN_LEAN)
        return leg->control < 0;
    /* A toy's toes reach far out, but so does its whole sole. */
    return anatomy->has_mesh && lean > FIN_LEAN && !amb_has_ankle(anatomy, leg) &&
           span_below(anatomy, leg, leg->hip, leg->low + NEARLY_TOUCHING * leg->length) < FLAT_SOLE;
}

/* An insect in flight lets its legs hang to all sorts of heights, and its belly lower still. */
static bool is_in_flight(const Anatomy *anatomy, const Footing *footing, float drag) {
    float ground = amb_lowest_foot(footing);
    int dangling = 0;
    for (const Branch *leg = footing->legs; leg < footing->legs + footing->count; leg++)
        dangling += leg->low - ground > DANGLING * leg->length;
    return anatomy->has_mesh && 2 * dangling > footing->count && drag > 0;
}

/* Two like things that stand in a scene are not the legs of a third, far off. */
static bool stands_apart(const Anatomy *anatomy, const Footing *footing) {
    Box body = NO_BOX;
    for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
        Points points = own_points(anatomy, bone);
        for (int i = 0; i < footing->count; i++)
            points.end = is_under(anatomy, bone, footing->legs[i].hip) ? points.begin : points.end;
        for (const Vec *point = points.begin; point < points.end; point++)
            body = box_with(body, *point);
    }
    for (const Branch *leg = footing->legs; leg < footing->legs + footing->count; leg++) {
        Box grown = box_with(body, origin_of(anatomy, leg->hip));
        if (distance_between(grown.low, body.low) + distance_between(grown.high, body.high) >
            DETACHED * leg->length)
            return true;
    }
    return false;
}

static bool could_stand(const Anatomy *anatomy, const Footing *footing, float drag) {
    const Branch *legs = footing->legs;
    for (int i = 0; i < footing->count; i++)
        if (drag > DEEPEST_DRAG * legs[i].length)
            return false;
    if (footing->count == 2 && is_a_fin(anatomy, &legs[0]) && is_a_fin(anatomy, &legs[1]))
        return false;
    /* With no skin to tell, two chains that end at one control only happen to be near it. */
    if (!anatomy->has_mesh && legs[0].control >= 0 && legs[0].control == legs[1].control)
        return false;
    bool is_rigid = anatomy->has_mesh && bones_in(anatomy, legs) == 1 &&
                    !bone_of(anatomy, legs->hip)->shares_vertices;
    return !is_in_flight(anatomy, footing, drag) && !(is_rigid && stands_apart(anatomy, footing));
}

/* More legs, longer and steeper, with their feet level, under the body and over nothing. */
float amb_score_footing(const Anatomy *anatomy, const Footing *footing) {
    if (footing->count < 2)
        return 0;
    float score = 0, drag = drag_of(anatomy, footing), ground = amb_lowest_foot(footing);
    if (anatomy->skeleton->def.leg_count == 0 && !could_stand(anatomy, footing, drag))
        return 0;
    float overhang = overhang_of(anatomy, footing);
    for (const Branch *leg = footing->legs; leg < footing->legs + footing->count; leg++) {
        if (!(leg->length > 0))
            return 0;
        float fault = (leg->low - ground + drag) / leg->length +
                      at_least(overhang / leg->length - FREE_OVERHANG, 0);
        float merit = (LEVEL_MERIT + at_most(leg->rise / leg->length, FULL_STEEPNESS)) *
                      square_root(square_root(leg->length / anatomy->size));
        merit *= is_doubtful(anatomy, leg)     ? DOUBTFUL_MERIT
                 : amb_has_ankle(anatomy, leg) ? 1
                                               : FOOTLESS_MERIT;
        score += merit / (1 + FAULT_COST * fault);
    }
    return score;
}
