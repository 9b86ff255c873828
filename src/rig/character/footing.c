/* Chooses up and the legs together: the direction in which the body stands best. */
#include <float.h>

#include "base/error.h"
#include "rig/character/anatomy.h"

/* Shares of a leg's length, or of its hip's height where they say so. */
#define ALIKE 0.2f
#define IDENTICAL 0.04f
#define GROUNDED 0.08f      /* of the height; the gap under the lower foot of a pair */
#define BARE_GROUNDED 0.22f /* with no mesh, one chain may end at a wrist and another at a toe */
#define HIGHEST_STEP 0.65f  /* of the height; the gap under a foot caught in mid-stride */
#define DEEPEST_DRAG 0.6f   /* of a tail or a staff, under the feet */
#define LARGEST_SHOE 0.3f   /* of the height */
#define FREE_OVERHANG 0.3f
#define FAULT_COST 3.0f
#define DOUBTFUL_MERIT 0.25f

/* Files are Y up far more often than not, and Z up otherwise. */
#define Y_FAVOUR 1.45f
#define Z_FAVOUR 1.15f
#define INNER_FAVOUR 0.97f /* for each node further in, whose axes are tried */
#define TOUCHING 0.007f
#define POINT_CONTACT 0.05f
#define CLEARLY_FLATTER 1.3f /* than under the axes of a node further out */
#define NEARLY_AS_GOOD 0.62f
#define BARE_AS_GOOD 0.8f  /* with no mesh, what touches says less */
#define FULL_CONTACT 0.12f /* for each leg */
#define NEAR_DIRECTION 0.75f
#define SAME_DIRECTION 0.99999f

static int bones_in(const Anatomy *anatomy, const Branch *branch) {
    return bone_of(anatomy, branch->tip)->depth - bone_of(anatomy, branch->hip)->depth + 1;
}

static float hip_gap(const Branch *a, const Branch *b) {
    return absolute(a->low + a->drop - b->low - b->drop);
}

static bool are_alike(const Branch *a, const Branch *b) {
    float longer = greater(a->length, b->length);
    return a != b && absolute(a->length - b->length) < ALIKE * longer &&
           hip_gap(a, b) < ALIKE * longer;
}

static bool stand_alike(const Anatomy *anatomy, const Branch *a, const Branch *b) {
    return are_alike(a, b) && bones_in(anatomy, a) == bones_in(anatomy, b) &&
           absolute(a->drop / a->length - b->drop / b->length) < ALIKE / 2;
}

/* A pose changes none of this. */
static bool are_twins(const Anatomy *anatomy, const Branch *a, const Branch *b) {
    if (!are_alike(a, b))
        return false;
    Path one = amb_path_between(anatomy, a->hip, a->tip),
         other = amb_path_between(anatomy, b->hip, b->tip);
    if (one.count != other.count && (one.count < 3 || other.count < 3))
        return false;
    for (int i = 1; i < one.count && i < other.count && i < MOST_SEGMENTS - 1; i++) {
        float first = distance_between(origin_of(anatomy, one.bones[i]),
                                       origin_of(anatomy, one.bones[i - 1]));
        float second = distance_between(origin_of(anatomy, other.bones[i]),
                                        origin_of(anatomy, other.bones[i - 1]));
        if (absolute(first - second) > IDENTICAL * a->length)
            return false;
    }
    return true;
}

/* Gives each branch the lowest point of it and its twins, or FLT_MAX if it has none. */
static float pair_up(const Anatomy *anatomy, const Footing *all, bool strictly, float *lows) {
    float ground = FLT_MAX;
    for (int i = 0; i < all->count; i++) {
        const Branch *a = &all->legs[i];
        lows[i] = FLT_MAX;
        for (const Branch *b = all->legs; b < all->legs + all->count; b++)
            if ((strictly ? are_twins(anatomy, a, b) || stand_alike(anatomy, a, b)
                          : are_alike(a, b)) &&
                absolute(a->low - b->low) < HIGHEST_STEP * greater(a->drop, b->drop))
                lows[i] = lesser(lows[i], lesser(a->low, b->low));
        ground = lesser(ground, lows[i]);
    }
    return ground;
}

static Footing grounded_among(const Anatomy *anatomy, const Footing *all, bool strictly) {
    float lows[MOST_LIMBS], ground = pair_up(anatomy, all, strictly, lows);
    float band = anatomy->has_mesh ? GROUNDED : BARE_GROUNDED;
    Footing paired = {.up = all->up};
    for (int i = 0; i < all->count; i++) {
        Branch branch = all->legs[i];
        branch.gap = lows[i] - ground;
        if (lows[i] < FLT_MAX && branch.gap <= band * (branch.low + branch.drop - ground))
            paired.legs[paired.count++] = branch;
    }
    return paired;
}

static float lowest_of(const Footing *footing) {
    float ground = FLT_MAX;
    for (int i = 0; i < footing->count; i++)
        ground = lesser(ground, footing->legs[i].low);
    return ground;
}

/* How far anything hangs below the feet. With no mesh, a root may lie anywhere. */
static float drag_of(const Anatomy *anatomy, const Footing *footing) {
    float ground = lowest_of(footing), lowest = ground;
    for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
        int parent = bone_of(anatomy, bone)->parent;
        if (anatomy->has_mesh || (parent >= 0 && bone_of(anatomy, bone)->first_child < 0 &&
                                  bone_of(anatomy, parent)->depth > 1))
            lowest = lesser(lowest, anatomy->traits[bone].low);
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
        return bones_in(anatomy, leg) < 3;
    return distance_between(origin_of(anatomy, leg->control), origin_of(anatomy, leg->tip)) >
           ALIKE * leg->length;
}

static Vec foot_of(const Anatomy *anatomy, const Branch *leg) {
    int foot = leg->control >= 0 ? leg->control : leg->tip;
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

/* More legs, longer and steeper, with their feet level, under the body and over nothing. */
static float score_of(const Anatomy *anatomy, const Footing *footing) {
    if (footing->count < 2)
        return 0;
    float score = 0, drag = drag_of(anatomy, footing), ground = lowest_of(footing);
    float overhang = overhang_of(anatomy, footing);
    for (const Branch *leg = footing->legs; leg < footing->legs + footing->count; leg++) {
        if (!(leg->length > 0) ||
            (drag > DEEPEST_DRAG * leg->length && anatomy->skeleton->def.leg_count == 0))
            return 0;
        float fault = (leg->low - ground + drag) / leg->length +
                      at_least(overhang / leg->length - FREE_OVERHANG, 0);
        float merit = (0.4f + at_most(leg->drop / leg->length, 0.95f)) *
                      square_root(square_root(leg->length / anatomy->size));
        score +=
            merit / (1 + FAULT_COST * fault) * (is_doubtful(anatomy, leg) ? DOUBTFUL_MERIT : 1);
    }
    return score;
}

static Footing footing_for(Anatomy *anatomy, Vec up) {
    Footing all = {.up = up};
    amb_find_branches(anatomy, &all);
    if (anatomy->skeleton->def.leg_count > 0) {
        float lows[MOST_LIMBS], ground = lowest_of(&all);
        pair_up(anatomy, &all, true, lows);
        for (int i = 0; i < all.count; i++)
            all.legs[i].gap = lesser(lows[i], all.legs[i].low) - ground;
        all.score = score_of(anatomy, &all);
        return all;
    }
    /* A peg leg has no twin, so a looser likeness is the fallback. */
    Footing strict = grounded_among(anatomy, &all, true),
            loose = grounded_among(anatomy, &all, false);
    strict.score = score_of(anatomy, &strict);
    loose.score = score_of(anatomy, &loose);
    bool stands_lower =
        loose.count > 0 && lowest_of(&loose) < lowest_of(&strict) - GROUNDED * loose.legs[0].drop;
    return strict.score > 0 && !(stands_lower && loose.score > strict.score) ? strict : loose;
}

static Vec axis_of(Basis basis, int index) {
    const Vec axes[3] = {basis.y, basis.z, basis.x};
    return scaled(axes[index % 3], index < 3 ? 1 : -1);
}

static bool was_tried(const Basis *frames, int count, Vec up) {
    for (int i = 0; i < 6 * count; i++)
        if (dot(axis_of(frames[i / 6], i % 6), up) > SAME_DIRECTION)
            return true;
    return false;
}

/* How widely the feet touch one level floor, in legs. */
static float contact_of(const Anatomy *anatomy, const Footing *footing) {
    /* A shin may poke through a foot that is a separate bone, and says nothing of the floor. */
    float contact = 0, ground = FLT_MAX;
    for (const Branch *leg = footing->legs; leg < footing->legs + footing->count; leg++)
        ground = lesser(ground, leg->control >= 0 ? anatomy->traits[leg->control].low : leg->low);
    for (const Branch *leg = footing->legs; leg < footing->legs + footing->count; leg++) {
        Points points = subtree_points(anatomy, leg->control >= 0 ? leg->control : leg->hip);
        const Vec *first = NULL;
        float span = 0;
        for (const Vec *point = points.begin; point < points.end; point++) {
            if (dot(*point, footing->up) - ground > TOUCHING * leg->length)
                continue;
            first = first ? first : point;
            span = greater(span, POINT_CONTACT + distance_between(*point, *first) / leg->length);
        }
        contact += span;
    }
    return contact;
}

typedef struct {
    Vec up;
    float score, contact;
} Trial;

/* Tries the axes of skeleton space and of each node above the body. */
static int try_axes(Anatomy *anatomy, Trial trials[6 * MOST_FRAMES]) {
    Basis frames[MOST_FRAMES];
    int frame_count = amb_outer_frames(anatomy, frames), count = 0;
    float favour = 1;
    for (int frame = 0; frame < frame_count; frame++, favour *= INNER_FAVOUR) {
        for (int axis = 0; axis < 6; axis++) {
            Vec up = axis_of(frames[frame], axis);
            if (was_tried(frames, frame, up) ||
                absolute(dot(up, vec_from(anatomy->skeleton->def.forward))) > 0.5f)
                continue;
            Footing footing = footing_for(anatomy, up);
            float custom = axis == 0 && frame == 0 ? Y_FAVOUR : axis < 2 ? Z_FAVOUR : 1;
            if (footing.score == 0)
                continue;
            float contact = contact_of(anatomy, &footing);
            float firmness = 1 + 2 * at_most(contact / (float)footing.count, FULL_CONTACT);
            trials[count++] = (Trial){up, footing.score * favour * custom * firmness, contact};
        }
    }
    return count;
}

/* A body that is tilted a little still stands, so its soles choose among directions near the best.
 */
static Vec best_up(Anatomy *anatomy) {
    Trial trials[6 * MOST_FRAMES], best = {.up = {0, 1, 0}};
    int count = try_axes(anatomy, trials);
    for (int i = 0; i < count; i++)
        best = trials[i].score > best.score ? trials[i] : best;
    Trial flattest = {.up = best.up, .contact = -1};
    for (int i = 0; i < count; i++)
        if (dot(trials[i].up, best.up) > NEAR_DIRECTION &&
            trials[i].score > (anatomy->has_mesh ? NEARLY_AS_GOOD : BARE_AS_GOOD) * best.score &&
            trials[i].contact > CLEARLY_FLATTER * flattest.contact)
            flattest = trials[i];
    return flattest.up;
}

static bool check_footing(const Anatomy *anatomy, const Footing *footing) {
    const Skeleton *skeleton = anatomy->skeleton;
    if (skeleton->def.leg_count == 1)
        return amb_draft_refuse(anatomy->draft, "it is given 1 leg, and walking takes at least 2");
    if (footing->count > AMBLE_MAX_LEGS)
        return amb_fail(&anatomy->draft->mistake, AMBLE_LIMIT,
                        "rig \"%s\": %d legs reach the ground, past the limit of %d. Name those "
                        "that should walk in a rig file",
                        skeleton->def.name, footing->count, AMBLE_MAX_LEGS);
    if (footing->score == 0 && skeleton->def.leg_count == 0)
        return amb_draft_refuse(
            anatomy->draft,
            "no legs were found among its %d bones: no two like branches run down from the body to "
            "the ground. "
            "Export it standing, with bones in its legs, or name each leg's hip in a rig file",
            skeleton->count);
    for (int i = 0; i < skeleton->def.leg_count; i++)
        for (int j = 0; j < skeleton->def.leg_count; j++)
            if (i != j && is_under(anatomy, footing->legs[i].hip, footing->legs[j].hip))
                return amb_draft_refuse(anatomy->draft,
                                        "the leg from %s lies inside the leg from %s",
                                        amb_bone_label(skeleton, footing->legs[i].hip).text,
                                        amb_bone_label(skeleton, footing->legs[j].hip).text);
    return true;
}

bool amb_find_footing(Anatomy *anatomy) {
    const amble_skeleton_def *def = &anatomy->skeleton->def;
    Vec told = vec_from(def->up);
    Footing footing = footing_for(anatomy, length(told) > 0 ? told : best_up(anatomy));
    if (!check_footing(anatomy, &footing))
        return false;
    anatomy->leg_count = footing.count;
    anatomy->pelvis = footing.legs[0].hip;
    for (int i = 0; i < footing.count; i++) {
        amble_leg_hint open = {.hip = footing.legs[i].hip, .ankle = -1, .toe = -1, .foot = -1};
        anatomy->legs[i] =
            (FoundLeg){.branch = footing.legs[i], .hint = def->leg_count > 0 ? def->legs[i] : open};
        anatomy->pelvis = common_ancestor(anatomy->skeleton, anatomy->pelvis, footing.legs[i].hip);
    }
    return true;
}
