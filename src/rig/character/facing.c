/* Finds which way is forward. Each clue votes from -1 to 1 for the +Z of a trial body space. */
#include <float.h>

#include "rig/character/anatomy.h"

/* Sums of votes. */
#define TIE 0.1f       /* up to this, custom decides */
#define DOUBTFUL 0.25f /* up to this, bones' names decide, and there is a warning */

/* What each clue's vote counts for. Toes are the surest, and most of all on two legs. */
#define BIPED_TOES_WEIGHT 1.5f
#define KNEES_WEIGHT 0.3f /* since a bird's point backward */
#define SPINE_WEIGHT 0.7f
#define BIPED_ENDS_WEIGHT 0.3f /* since an upright body's head is over its hips */
#define POLES_WEIGHT 0.6f

/* The parts of the vote of the two ends. */
#define ONLY_END_WEIGHT 0.6f /* a body is more often without a tail than without a head */
#define FINER_WEIGHT 0.95f   /* a face takes more vertices than anything else does */
#define HIGHER_WEIGHT 0.5f
#define STOUTER_WEIGHT 0.5f

/* Leg lengths. */
#define SPRAWL 0.3f         /* an ankle farther out from its hip has toes that point sideways */
#define FOOT_TOP 0.1f       /* over the ankle, where the shin is taken to begin */
#define STUBBY_FOOT 0.1f    /* added to a foot's length, so that a stub has little say */
#define HAUNCH 0.1f         /* beyond the hips that still belongs to the trunk */
#define THIN_END 0.05f      /* added to an end's width and length, since a bare bone has none */
#define NAMED_END_GAP 0.25f /* beyond the hips, from where a bone's name counts */

/* How soon a clue has a full vote. */
#define TOE_GAIN 2        /* at toes three times as long as the heel */
#define KNEE_GAIN 20      /* at a knee that is a twentieth of its leg out of line */
#define HEIGHT_GAIN 3     /* at an end that is a third of a leg above the other */
#define FULL_SPINE_VOTE 4 /* bones of spine between the hind legs and the forelegs */

#define X_CUSTOM 0.5f /* +X is preferred to -X, but less than +Z and -Y are to theirs */

typedef struct {
    float low, high;
} Range;

static const Range NO_RANGE = {FLT_MAX, -FLT_MAX};

static Range widened(Range range, float value) {
    return (Range){lesser(range.low, value), greater(range.high, value)};
}

static float extent(Range range) {
    return range.high - range.low;
}

static Range hip_range(const Anatomy *anatomy) {
    Range range = NO_RANGE;
    for (int i = 0; i < anatomy->leg_count; i++)
        range = widened(range, place_of(anatomy, anatomy->legs[i].branch.hip).z);
    return range;
}

static float as_vote(float value) {
    return clamp(value, -1, 1);
}

static float balance(float ahead, float behind) {
    return ahead + behind > 0 ? (ahead - behind) / (ahead + behind) : 0;
}

/* Legs are still in the skeleton's units. */
static float metres_of(const Anatomy *anatomy, const FoundLeg *leg) {
    return leg->length * anatomy->skeleton->def.unit;
}

/* Toes reach further from an ankle than heels do. */
static float vote_of_foot(const Anatomy *anatomy, const FoundLeg *leg) {
    const Draft *draft = anatomy->draft;
    Vec ankle = amb_draft_place(draft, leg->ankle_at), hip = place_of(anatomy, leg->branch.hip);
    float leg_length = metres_of(anatomy, leg);
    bool sprawls = absolute(ankle.x - hip.x) > SPRAWL * leg_length;
    if (anatomy->leg_count > 2 && (sprawls || !has_free_foot(leg)))
        return 0;
    int foot = has_free_foot(leg) ? foot_bone(leg) : leg->branch.tip;
    Points points = subtree_points(anatomy, foot);
    Range range = {0, 0};
    for (const Vec *point = points.begin; point < points.end; point++) {
        Vec at = subtract(amb_draft_place(draft, *point), ankle);
        if (at.y < FOOT_TOP * leg_length)
            range = widened(range, at.z);
    }
    /* Under a round foot, the way that its bone was drawn still shows. */
    int child = bone_of(anatomy, foot)->first_child;
    if (child >= 0 && bone_of(anatomy, child)->next_sibling < 0 && has_free_foot(leg))
        range = widened(range, place_of(anatomy, child).z - ankle.z);
    float foot_length = extent(range) + STUBBY_FOOT * leg_length;
    return as_vote(TOE_GAIN * (range.high + range.low) / foot_length);
}

/* Most knees point forward, though a bird's visible one does not. */
static float vote_of_knee(const Anatomy *anatomy, const FoundLeg *leg) {
    if (leg->count < 2 || anatomy->leg_count > 2)
        return 0;
    Vec hip = place_of(anatomy, leg->bones[0]);
    Vec line = subtract(amb_draft_place(anatomy->draft, leg->ankle_at), hip);
    Vec out = across(subtract(place_of(anatomy, leg->bones[1]), hip), normalized(line));
    return as_vote(KNEE_GAIN * out.z / length(line));
}

/* Riggers put a biped's pole targets before it. */
static float vote_of_pole(const Anatomy *anatomy, const FoundLeg *leg) {
    if (leg->count < 2 || anatomy->leg_count > 2)
        return 0;
    return amb_pole_side(anatomy, place_of(anatomy, leg->bones[1]), metres_of(anatomy, leg));
}

/* Hind legs hang from the pelvis, and forelegs from further along the spine. */
static float vote_of_spine(const Anatomy *anatomy) {
    if (anatomy->leg_count <= 2)
        return 0;
    Range range = hip_range(anatomy);
    int first_depth = bone_of(anatomy, anatomy->legs[0].branch.hip)->depth;
    float vote = 0;
    for (int i = 0; i < anatomy->leg_count; i++) {
        int hip = anatomy->legs[i].branch.hip;
        float z = place_of(anatomy, hip).z;
        float along = balance(z - range.low, range.high - z);
        vote += along * (float)(bone_of(anatomy, hip)->depth - first_depth);
    }
    return as_vote(vote / FULL_SPINE_VOTE);
}

/* The points that stick out beyond the hips, ahead or behind. */
typedef struct {
    float count, summed_height;
    Range width, length;
} End;

static void gather_ends(const Anatomy *anatomy, End *ahead, End *behind) {
    Range hips = hip_range(anatomy);
    float level = place_of(anatomy, anatomy->legs[0].branch.hip).y;
    float haunch = HAUNCH * metres_of(anatomy, &anatomy->legs[0]);
    *ahead = *behind = (End){0, 0, NO_RANGE, NO_RANGE};
    for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
        Points points = own_points(anatomy, bone);
        if (anatomy->traits[bone].is_in_leg ||
            (!anatomy->has_mesh && !is_under(anatomy, bone, anatomy->pelvis)))
            continue;
        for (const Vec *point = points.begin; point < points.end; point++) {
            Vec at = amb_draft_place(anatomy->draft, *point);
            if (at.z > hips.low - haunch && at.z < hips.high + haunch)
                continue;
            End *end = at.z > hips.high ? ahead : behind;
            *end = (End){end->count + 1, end->summed_height + at.y - level,
                         widened(end->width, at.x), widened(end->length, at.z)};
        }
    }
}

static float stoutness(End end, float leg) {
    return (extent(end.width) + THIN_END * leg) / (extent(end.length) + THIN_END * leg);
}

/* A head is finer, higher and stouter than a tail. */
static float vote_of_ends(const Anatomy *anatomy) {
    End ahead, behind;
    gather_ends(anatomy, &ahead, &behind);
    float more_points = balance(ahead.count, behind.count);
    if (ahead.count == 0 || behind.count == 0)
        return anatomy->leg_count > 2 ? ONLY_END_WEIGHT * more_points : 0;
    float leg = metres_of(anatomy, &anatomy->legs[0]);
    float rise = ahead.summed_height / ahead.count - behind.summed_height / behind.count;
    float finer = anatomy->has_mesh ? more_points : 0;
    float higher = as_vote(HEIGHT_GAIN * rise / leg);
    float stouter = balance(stoutness(ahead, leg), stoutness(behind, leg));
    return as_vote(FINER_WEIGHT * finer + HIGHER_WEIGHT * higher + STOUTER_WEIGHT * stouter);
}

/* In either case of ASCII, whatever the locale. The word is of small letters. */
static bool name_has(const char *name, const char *word) {
    for (; *name; name++) {
        size_t i = 0;
        while (word[i] && (name[i] | ('a' - 'A')) == word[i])
            i++;
        if (!word[i])
            return true;
    }
    return false;
}

/* Only its sign counts, and only where the other clues leave doubt. */
static float vote_of_names(const Anatomy *anatomy) {
    Range hips = hip_range(anatomy);
    float gap = NAMED_END_GAP * metres_of(anatomy, &anatomy->legs[0]);
    float vote = 0;
    for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
        const char *name = amb_bone_name(anatomy->skeleton, bone);
        float z = place_of(anatomy, bone).z;
        int named_end = name_has(name, "head") - name_has(name, "tail");
        int real_end = (z > hips.high + gap) - (z < hips.low - gap);
        vote += (float)(named_end * real_end);
    }
    return vote;
}

typedef struct {
    float vote;
    const char *reason;
} Clue;

typedef struct {
    bool is_reversed, is_doubtful;
    const char *reason;
} Verdict;

static Verdict weigh_clues(const Anatomy *anatomy) {
    float toes = 0, knees = 0, poles = 0, share = 1 / (float)anatomy->leg_count;
    for (int i = 0; i < anatomy->leg_count; i++) {
        toes += share * vote_of_foot(anatomy, &anatomy->legs[i]);
        knees += share * vote_of_knee(anatomy, &anatomy->legs[i]);
        poles += share * vote_of_pole(anatomy, &anatomy->legs[i]);
    }
    bool is_biped = anatomy->leg_count == 2;
    float ends = vote_of_ends(anatomy);
    const Clue clues[] = {
        {(is_biped ? BIPED_TOES_WEIGHT : 1) * toes, "its toes point that way"},
        {KNEES_WEIGHT * knees, "its knees point that way"},
        {SPINE_WEIGHT * vote_of_spine(anatomy), "its spine runs that way from the pelvis"},
        {(is_biped ? BIPED_ENDS_WEIGHT : 1) * ends, "that end looks like its head"},
        {POLES_WEIGHT * poles, "its knees aim at targets that way"},
    };
    const Clue *end = clues + sizeof clues / sizeof *clues;
    float vote = 0;
    for (const Clue *clue = clues; clue < end; clue++)
        vote += clue->vote;

    bool is_doubtful = absolute(vote) < DOUBTFUL;
    float names = vote_of_names(anatomy);
    if (names != 0 && absolute(vote) <= DOUBTFUL)
        return (Verdict){names < 0, is_doubtful, "of where the bones named head or tail are"};
    if (absolute(vote) <= TIE)
        return (Verdict){false, is_doubtful, "that is the custom"};

    const Clue *loudest = clues;
    for (const Clue *clue = clues; clue < end; clue++)
        if (vote < 0 ? clue->vote < loudest->vote : clue->vote > loudest->vote)
            loudest = clue;
    return (Verdict){vote < 0, is_doubtful, loudest->reason};
}

static Vec find_forward(const Anatomy *anatomy) {
    Vec forward = cross(amb_find_sideways(anatomy), anatomy->up);
    /* By custom a body faces +Z, or -Y where Z is up. */
    if (forward.z - forward.y + X_CUSTOM * forward.x < 0)
        forward = scaled(forward, -1);
    amb_draft_orient(anatomy->draft, anatomy->up, forward);
    Verdict verdict = weigh_clues(anatomy);
    if (verdict.is_reversed)
        forward = scaled(forward, -1);
    anatomy->draft->rig->skeleton.forward = vec3_from(forward);
    amb_report_facing(anatomy, verdict.reason, verdict.is_doubtful);
    return forward;
}

void amb_find_facing(Anatomy *anatomy) {
    const amble_skeleton_def *def = &anatomy->skeleton->def;
    bool is_told = length(vec_from(def->forward)) > 0;
    amb_draft_orient(anatomy->draft, anatomy->up,
                     is_told ? vec_from(def->forward) : find_forward(anatomy));
    if (is_told)
        amb_report_facing(anatomy, "it was told so", false);
    float share = 1 / (float)anatomy->leg_count;
    for (FoundLeg *leg = anatomy->legs; leg < anatomy->legs + anatomy->leg_count; leg++) {
        leg->ankle_at = amb_draft_place(anatomy->draft, leg->ankle_at);
        leg->length *= def->unit;
        anatomy->hips = add_scaled(anatomy->hips, place_of(anatomy, leg->branch.hip), share);
        anatomy->leg_length += share * leg->length;
    }
    amb_arrange_legs(anatomy);
}
