/* Finds which way is forward. Each clue votes from -1 to 1 for the +Z of a trial body space. */
#include <float.h>

#include "rig/character/anatomy.h"

#define TIE 0.1f /* of a vote */
#define DOUBTFUL 0.25f
#define FULL_SPINE_VOTE 4 /* bones of spine between the hind legs and the forelegs */

typedef struct {
    float low, high;
} Range;

static const Range NO_RANGE = {FLT_MAX, -FLT_MAX};

static Range widened(Range range, float value) {
    return (Range){lesser(range.low, value), greater(range.high, value)};
}

static Range hip_range(const Anatomy *anatomy) {
    Range range = NO_RANGE;
    for (int i = 0; i < anatomy->leg_count; i++)
        range = widened(range, place_of(anatomy, anatomy->legs[i].branch.hip).z);
    return range;
}

static float balance(float ahead, float behind) {
    return ahead + behind > 0 ? (ahead - behind) / (ahead + behind) : 0;
}

/* Toes reach further from an ankle than heels do. */
static float vote_of_foot(const Anatomy *anatomy, const FoundLeg *leg) {
    const Draft *draft = anatomy->draft;
    Vec ankle = amb_draft_place(draft, leg->ankle_at), hip = place_of(anatomy, leg->branch.hip);
    float unit = anatomy->skeleton->def.unit, leg_length = leg->length * unit;
    if (anatomy->leg_count > 2 &&
        (absolute(ankle.x - hip.x) > 0.3f * leg_length || !has_free_foot(leg)))
        return 0;
    int foot = leg->branch.control >= 0 ? leg->branch.control
               : leg->ankle >= 0        ? leg->ankle
                                        : leg->branch.tip;
    Points points = subtree_points(anatomy, foot);
    Range range = {0, 0};
    for (const Vec *point = points.begin; point < points.end; point++) {
        Vec at = subtract(amb_draft_place(draft, *point), ankle);
        if (at.y < 0.1f * leg_length)
            range = widened(range, at.z);
    }
    /* Under a round foot, the way that its bone was drawn still shows. */
    int child = bone_of(anatomy, foot)->first_child;
    if (child >= 0 && bone_of(anatomy, child)->next_sibling < 0 && has_free_foot(leg))
        range = widened(range, place_of(anatomy, child).z - ankle.z);
    return clamp(2 * (range.high + range.low) / (range.high - range.low + 0.1f * leg_length), -1,
                 1);
}

/* Most knees point forward, though a bird's visible one does not. */
static float vote_of_knee(const Anatomy *anatomy, const FoundLeg *leg) {
    if (leg->count < 2 || anatomy->leg_count > 2)
        return 0;
    Vec hip = place_of(anatomy, leg->bones[0]);
    Vec line = subtract(amb_draft_place(anatomy->draft, leg->ankle_at), hip);
    Vec out = across(subtract(place_of(anatomy, leg->bones[1]), hip), normalized(line));
    return clamp(20 * out.z / length(line), -1, 1);
}

/* Riggers put a biped's pole targets before it. */
static float vote_of_pole(const Anatomy *anatomy, const FoundLeg *leg) {
    if (leg->count < 2 || anatomy->leg_count > 2)
        return 0;
    return amb_pole_side(anatomy, place_of(anatomy, leg->bones[1]),
                         leg->length * anatomy->skeleton->def.unit);
}

/* Hind legs hang from the pelvis, and forelegs from further along the spine. */
static float vote_of_spine(const Anatomy *anatomy) {
    Range range = hip_range(anatomy);
    float vote = 0;
    for (int i = 0; i < anatomy->leg_count && anatomy->leg_count > 2; i++) {
        int hip = anatomy->legs[i].branch.hip;
        float along =
            balance(place_of(anatomy, hip).z - range.low, range.high - place_of(anatomy, hip).z);
        int first = anatomy->legs[0].branch.hip;
        vote += along * (float)(bone_of(anatomy, hip)->depth - bone_of(anatomy, first)->depth);
    }
    return clamp(vote / FULL_SPINE_VOTE, -1, 1);
}

typedef struct {
    float count, top;
    Range width, length;
} End;

/* What sticks out beyond the hips at each end. A head is finer, higher and stouter than a tail. */
static float vote_of_ends(const Anatomy *anatomy) {
    Range hips = hip_range(anatomy);
    float level = place_of(anatomy, anatomy->legs[0].branch.hip).y;
    float leg = anatomy->legs[0].length * anatomy->skeleton->def.unit;
    End ends[2] = {{0, 0, NO_RANGE, NO_RANGE}, {0, 0, NO_RANGE, NO_RANGE}};
    for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
        Points points = own_points(anatomy, bone);
        if (anatomy->traits[bone].is_in_leg ||
            (!anatomy->has_mesh && !is_under(anatomy, bone, anatomy->pelvis)))
            continue;
        for (const Vec *point = points.begin; point < points.end; point++) {
            Vec at = amb_draft_place(anatomy->draft, *point);
            if (at.z > hips.low - 0.1f * leg && at.z < hips.high + 0.1f * leg)
                continue;
            End *end = &ends[at.z > hips.high];
            *end = (End){end->count + 1, end->top + at.y - level, widened(end->width, at.x),
                         widened(end->length, at.z)};
        }
    }
    if (ends[0].count == 0 || ends[1].count == 0)
        return anatomy->leg_count > 2 ? 0.6f * balance(ends[1].count, ends[0].count) : 0;
    float stoutness[2];
    for (int i = 0; i < 2; i++)
        stoutness[i] = (ends[i].width.high - ends[i].width.low + 0.05f * leg) /
                       (ends[i].length.high - ends[i].length.low + 0.05f * leg);
    float higher =
        clamp(3 * (ends[1].top / ends[1].count - ends[0].top / ends[0].count) / leg, -1, 1);
    float finer = anatomy->has_mesh ? balance(ends[1].count, ends[0].count) : 0;
    return clamp(0.95f * finer + 0.5f * higher + 0.5f * balance(stoutness[1], stoutness[0]), -1, 1);
}

static bool name_has(const char *name, const char *word) {
    for (; *name; name++) {
        size_t i = 0;
        while (word[i] && (name[i] | 0x20) == word[i])
            i++;
        if (!word[i])
            return true;
    }
    return false;
}

static float vote_of_names(const Anatomy *anatomy) {
    Range hips = hip_range(anatomy);
    float vote = 0;
    for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
        const char *name = amb_bone_name(anatomy->skeleton, bone);
        float z = place_of(anatomy, bone).z,
              slack = DOUBTFUL * anatomy->legs[0].length * anatomy->skeleton->def.unit;
        vote += (float)((name_has(name, "head") - name_has(name, "tail")) *
                        ((z > hips.high + slack) - (z < hips.low - slack)));
    }
    return vote;
}

typedef struct {
    float vote;
    const char *reason;
} Clue;

static Vec find_forward(const Anatomy *anatomy) {
    Vec forward = cross(amb_find_sideways(anatomy), anatomy->up);
    /* By custom a body faces +Z, or -Y where Z is up. */
    if (forward.z - forward.y + 0.5f * forward.x < 0)
        forward = scaled(forward, -1);
    amb_draft_orient(anatomy->draft, anatomy->up, forward);
    float feet = 0, knees = 0, poles = 0, share = 1 / (float)anatomy->leg_count;
    for (int i = 0; i < anatomy->leg_count; i++) {
        feet += share * vote_of_foot(anatomy, &anatomy->legs[i]);
        knees += share * vote_of_knee(anatomy, &anatomy->legs[i]);
        poles += share * vote_of_pole(anatomy, &anatomy->legs[i]);
    }
    bool is_biped = anatomy->leg_count == 2;
    const Clue clues[] = {
        {feet * (is_biped ? 1.5f : 1), "its toes point that way"},
        {0.3f * knees, "its knees point that way"},
        {0.7f * vote_of_spine(anatomy), "its spine runs that way from the pelvis"},
        {vote_of_ends(anatomy) * (is_biped ? 0.3f : 1), "that end looks like its head"},
        {0.6f * poles, "its knees aim at targets that way"}};
    float vote = 0;
    for (size_t i = 0; i < sizeof clues / sizeof *clues; i++)
        vote += clues[i].vote;
    float names = vote_of_names(anatomy);
    bool is_tie = absolute(vote) <= (names != 0 ? DOUBTFUL : TIE);
    float sign = (is_tie ? names : vote) < 0 ? -1 : 1;
    Clue best = {0,
                 names != 0 ? "of where the bones named head or tail are" : "that is the custom"};
    for (size_t i = 0; i < sizeof clues / sizeof *clues && !is_tie; i++)
        if (sign * clues[i].vote > sign * best.vote)
            best = clues[i];
    anatomy->draft->rig->skeleton.forward = vec3_from(scaled(forward, sign));
    amb_report_facing(anatomy, best.reason, absolute(vote) < DOUBTFUL);
    return scaled(forward, sign);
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
