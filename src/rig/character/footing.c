/* Chooses up and the legs together: the direction in which the body stands best. */
#include <float.h>

#include "base/error.h"
#include "rig/character/anatomy.h"

/* Shares of a leg's length, or of its hip's height where they say so. */
#define ALIKE 0.2f          /* by which a pair's lengths and hip heights may differ */
#define IDENTICAL 0.04f     /* and each of a pair's bones, if they are twins */
#define GROUNDED 0.08f      /* of the height; the gap under the lower foot of a pair */
#define BARE_GROUNDED 0.22f /* with no mesh, one chain may end at a wrist and another at a toe */
#define AT_THE_HIPS 0.3f    /* from a hip, within which a node is part of the trunk */
#define HIGHEST_STEP 0.65f  /* of the height; the gap under a foot caught in mid-stride */

/* Files are Y up far more often than not, and Z up otherwise. */
#define Y_FAVOUR 1.45f          /* times the score, for the file's own Y */
#define Z_FAVOUR 1.15f          /* for its Z, and for a node's Y or Z */
#define INNER_FAVOUR 0.97f      /* for each node further in, whose axes are tried */
#define CLEARLY_FLATTER 1.3f    /* than under the axes of a node further out */
#define NEARLY_AS_GOOD 0.62f    /* of the best score, from which a nearby up is a rival */
#define BARE_AS_GOOD 0.8f       /* with no mesh, what touches says less */
#define FULL_CONTACT 0.12f      /* leg lengths of sole on the floor, for each leg */
#define CONTACT_GAIN 2          /* so that a full contact adds a quarter to the score */
#define NEAR_DIRECTION 0.75f    /* the cosine within which two ups are one stance, tilted */
#define SAME_DIRECTION 0.99999f /* the cosine of a quarter of a degree */
#define ALONG_FORWARD 0.5f      /* the cosine to a told forward, past which an axis cannot be up */

/* The ways that a frame may have up, likeliest first, and then their opposites. */
enum {
    Y_UP,
    Z_UP,
    X_UP,
    AXES,
    WAYS = 2 * AXES
};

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
    if (one.count != other.count && (one.count < BONES_WITH_KNEE || other.count < BONES_WITH_KNEE))
        return false;
    for (int i = 1; i < one.count && i < other.count && i < MOST_SEGMENTS - 1; i++)
        if (absolute(link_length(anatomy, &one, i) - link_length(anatomy, &other, i)) >
            IDENTICAL * a->length)
            return false;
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
        if (lows[i] < FLT_MAX && branch.gap <= band * (branch.low + branch.rise - ground))
            paired.legs[paired.count++] = branch;
    }
    return paired;
}

static Footing footing_for(Anatomy *anatomy, Vec up) {
    Footing all = {.up = up};
    amb_find_branches(anatomy, &all);
    if (anatomy->skeleton->def.leg_count > 0) {
        float lows[MOST_LIMBS], ground = amb_lowest_foot(&all);
        pair_up(anatomy, &all, true, lows);
        for (int i = 0; i < all.count; i++)
            all.legs[i].gap = lesser(lows[i], all.legs[i].low) - ground;
        all.score = amb_score_footing(anatomy, &all);
        return all;
    }
    /* A peg leg has no twin, so a looser likeness is the fallback. */
    Footing strict = grounded_among(anatomy, &all, true),
            loose = grounded_among(anatomy, &all, false);
    strict.score = amb_score_footing(anatomy, &strict);
    loose.score = amb_score_footing(anatomy, &loose);
    bool stands_lower =
        loose.count > 0 &&
        amb_lowest_foot(&loose) < amb_lowest_foot(&strict) - GROUNDED * loose.legs[0].drop;
    return strict.score > 0 && !(stands_lower && loose.score > strict.score) ? strict : loose;
}

static int pelvis_of(const Anatomy *anatomy, const Footing *footing) {
    int pelvis = footing->legs[0].hip;
    for (int i = 1; i < footing->count; i++)
        pelvis = common_ancestor(anatomy->skeleton, pelvis, footing->legs[i].hip);
    return pelvis;
}

static Vec axis_of(Basis basis, int index) {
    const Vec axes[AXES] = {[Y_UP] = basis.y, [Z_UP] = basis.z, [X_UP] = basis.x};
    return scaled(axes[index % AXES], index < AXES ? 1 : -1);
}

static bool was_tried(const Basis *frames, int count, Vec up) {
    for (int i = 0; i < WAYS * count; i++)
        if (dot(axis_of(frames[i / WAYS], i % WAYS), up) > SAME_DIRECTION)
            return true;
    return false;
}

typedef struct {
    Vec up;
    float score, contact;
    bool is_posed; /* it is an axis of the trunk, which may lean any way */
} Trial;

/* Whether a bone is of the body itself, rather than a node that the body was put under. */
static bool is_of_the_trunk(const Anatomy *anatomy, const Footing *footing, int bone) {
    int pelvis = pelvis_of(anatomy, footing);
    return bone >= 0 && pelvis >= 0 &&
           (is_under(anatomy, bone, pelvis) ||
            distance_between(origin_of(anatomy, bone), origin_of(anatomy, footing->legs->hip)) <
                AT_THE_HIPS * footing->legs->length);
}

/* Whether up is Y_UP or Z_UP to the file, or to a node that the body was put under. */
static bool is_customary(const Anatomy *anatomy, const Footing *footing, const OuterFrames *frames,
                         int axis) {
    /* A node that turns Z up has done so for a model whose Y is level. */
    for (int i = 0; i < frames->count; i++)
        if (dot(axis_of(frames->axes[i], axis), footing->up) > SAME_DIRECTION &&
            (axis == Z_UP || frames->axes[i].z.y < SAME_DIRECTION) &&
            !is_of_the_trunk(anatomy, footing, frames->bones[i]))
            return true;
    return false;
}

/* On its face or its side, anything would stand on whatever sticks out of it. */
static bool is_only_propped(const Anatomy *anatomy, const Footing *footing,
                            const OuterFrames *frames) {
    if (is_customary(anatomy, footing, frames, Y_UP))
        return false;
    const Branch *leg = footing->legs;
    bool is_footless = anatomy->has_mesh && !amb_has_ankle(anatomy, leg);
    if (is_customary(anatomy, footing, frames, Z_UP))
        return is_footless && bones_in(anatomy, leg) == 1;
    return (is_footless && footing->count == 2) ||
           (bones_in(anatomy, leg) < BONES_WITH_KNEE && leg->control < 0);
}

static Trial try_axis(Anatomy *anatomy, const OuterFrames *frames, int frame, int axis) {
    Footing footing = footing_for(anatomy, axis_of(frames->axes[frame], axis));
    if (footing.score == 0)
        return (Trial){0};
    float contact = amb_floor_contact(anatomy, &footing), each = contact / (float)footing.count;
    float favour = axis == Y_UP && frame == 0 ? Y_FAVOUR : axis <= Z_UP ? Z_FAVOUR : 1;
    if (each < FULL_CONTACT && is_only_propped(anatomy, &footing, frames))
        return (Trial){0};
    for (int i = 0; i < frame; i++)
        favour *= INNER_FAVOUR;
    return (Trial){footing.up,
                   footing.score * favour * (1 + CONTACT_GAIN * at_most(each, FULL_CONTACT)),
                   contact, is_of_the_trunk(anatomy, &footing, frames->bones[frame])};
}

/* Tries the axes of skeleton space and of each node above the body. */
static int try_axes(Anatomy *anatomy, Trial trials[WAYS * MOST_FRAMES]) {
    OuterFrames frames = amb_outer_frames(anatomy);
    int count = 0;
    for (int i = 0; i < WAYS * frames.count; i++) {
        Vec up = axis_of(frames.axes[i / WAYS], i % WAYS);
        if (was_tried(frames.axes, i / WAYS, up) ||
            absolute(dot(up, vec_from(anatomy->skeleton->def.forward))) > ALONG_FORWARD)
            continue;
        Trial trial = try_axis(anatomy, &frames, i / WAYS, i % WAYS);
        bool is_needless = false;
        for (int j = 0; j < count && trial.is_posed; j++)
            is_needless |= dot(trials[j].up, up) > NEAR_DIRECTION &&
                           trials[j].score > NEARLY_AS_GOOD * trial.score;
        if (trial.score > 0 && !is_needless)
            trials[count++] = trial;
    }
    return count;
}

/* A body that is tilted a little still stands, so its soles choose among directions near the best.
 */
static Vec best_up(Anatomy *anatomy) {
    Trial trials[WAYS * MOST_FRAMES], best = {.up = {0, 1, 0}};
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
    anatomy->pelvis = pelvis_of(anatomy, &footing);
    for (int i = 0; i < footing.count; i++) {
        amble_leg_hint open = {.hip = footing.legs[i].hip, .ankle = -1, .toe = -1, .foot = -1};
        anatomy->legs[i] =
            (FoundLeg){.branch = footing.legs[i], .hint = def->leg_count > 0 ? def->legs[i] : open};
    }
    return true;
}
