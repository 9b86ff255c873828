/* Finds the plane of symmetry, and which way along it is forward. */
#include <float.h>

#include "rig/character/anatomy.h"

#define SNAP_COSINE 0.985f /* a plane within 10 degrees of an axis may be that axis, posed */
#define SNAP_COST 2.5f     /* if it mirrors no worse than this many times as badly */
#define NEAR_COSINE 0.8f   /* further off than that, the axis must mirror better */
#define NEGLIGIBLE 1e-3f   /* of the body's size */
#define TIE 0.1f           /* of a vote */
#define DOUBTFUL 0.25f

enum {
    MOST_LANDMARKS = 256
};

/* ---- Left and right ---- */

typedef struct {
    int count, hips; /* the hips come first */
    Vec points[MOST_LANDMARKS];
    Vec middle;
} Landmarks;

static void gather_landmarks(const Anatomy *anatomy, Landmarks *marks) {
    marks->middle = (Vec){0};
    for (int i = 0; i < anatomy->leg_count; i++) {
        marks->points[i] = origin_of(anatomy, anatomy->legs[i].branch.hip);
        marks->middle = add_scaled(marks->middle, marks->points[i], 1 / (float)anatomy->leg_count);
    }
    marks->count = marks->hips = anatomy->leg_count;
    /* Level by level, so that a limit cuts both sides off alike. */
    int top = anatomy->pelvis < 0 ? 0 : bone_of(anatomy, anatomy->pelvis)->depth;
    for (int depth = top; depth < top + LONGEST_PATH; depth++) {
        int before = marks->count;
        for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
            if (bone_of(anatomy, bone)->depth != depth || !anatomy->traits[bone].is_solid ||
                anatomy->traits[bone].is_in_leg || !is_under(anatomy, bone, anatomy->pelvis))
                continue;
            if (marks->count == MOST_LANDMARKS) {
                marks->count = before;
                return;
            }
            marks->points[marks->count++] = anatomy->traits[bone].centre;
        }
    }
}

/* The mean distance from each landmark's reflection to the nearest other. */
static float mismatch(const Landmarks *marks, Vec left) {
    float hips = 0, others = 0;
    for (int i = 0; i < marks->count; i++) {
        Vec image = add_scaled(marks->points[i], left,
                               -2 * dot(subtract(marks->points[i], marks->middle), left));
        float nearest = FLT_MAX;
        for (int j = 0; j < (i < marks->hips ? marks->hips : marks->count); j++)
            nearest = lesser(nearest, distance_between(image, marks->points[j]));
        *(i < marks->hips ? &hips : &others) += nearest;
    }
    return hips / (float)marks->hips + others / at_least((float)(marks->count - marks->hips), 1);
}

static Vec snapped(const Anatomy *anatomy, const Landmarks *marks, Vec left) {
    OuterFrames frames = amb_outer_frames(anatomy);
    float own = mismatch(marks, left), allowed = SNAP_COST * own + NEGLIGIBLE * anatomy->size;
    for (int i = 0; i < 3 * frames.count; i++) {
        Basis basis = frames.axes[i / 3];
        const Vec axes[3] = {basis.x, basis.y, basis.z};
        Vec axis = axes[i % 3];
        float agreement = absolute(dot(axis, left));
        if (agreement > NEAR_COSINE && absolute(dot(axis, anatomy->up)) < NEGLIGIBLE &&
            mismatch(marks, axis) <= (agreement > SNAP_COSINE ? allowed : own))
            return axis;
    }
    return left;
}

/* Some two legs mirror each other, so the line between their hips or their feet runs across. */
static Vec find_sideways(const Anatomy *anatomy) {
    Landmarks marks;
    gather_landmarks(anatomy, &marks);
    Vec best = normalized(
        across(absolute(anatomy->up.x) < 0.9f ? (Vec){1, 0, 0} : (Vec){0, 0, 1}, anatomy->up));
    float least = FLT_MAX, slack = NEGLIGIBLE * anatomy->size;
    for (int i = 0; i < anatomy->leg_count; i++) {
        for (int j = 0; j < i; j++) {
            Vec line = across(subtract(marks.points[i], marks.points[j]), anatomy->up);
            if (length(line) < slack)
                line = across(subtract(anatomy->legs[i].ankle_at, anatomy->legs[j].ankle_at),
                              anatomy->up);
            if (length(line) < slack)
                continue;
            line = normalized(line);
            float cost = mismatch(&marks, line) - slack * absolute(line.x);
            if (cost < least) {
                least = cost;
                best = line;
            }
        }
    }
    return snapped(anatomy, &marks, best);
}

/* ---- Front and back: each clue votes from -1 to 1 for the +Z of a trial body space ---- */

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
    return clamp(vote / 4, -1, 1);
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
    Vec forward = cross(find_sideways(anatomy), anatomy->up);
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

/* ---- The legs in body space ---- */

static Vec middle_of(const Anatomy *anatomy, const FoundLeg *leg) {
    return add_scaled(scaled(place_of(anatomy, leg->branch.hip), 0.9f), leg->ankle_at, 0.1f);
}

static int nearest_to_image(const Anatomy *anatomy, int index) {
    Vec image = middle_of(anatomy, &anatomy->legs[index]);
    image.x = 2 * anatomy->hips.x - image.x;
    int nearest = index;
    for (int i = 0; i < anatomy->leg_count; i++)
        if (distance_between(middle_of(anatomy, &anatomy->legs[i]), image) <
            distance_between(middle_of(anatomy, &anatomy->legs[nearest]), image))
            nearest = i;
    return nearest;
}

static void pair_legs(Anatomy *anatomy) {
    for (int i = 0; i < anatomy->leg_count; i++) {
        int twin = anatomy->leg_count == 2 ? 1 - i : nearest_to_image(anatomy, i);
        bool is_mutual = anatomy->leg_count == 2 || nearest_to_image(anatomy, twin) == i;
        anatomy->legs[i].twin = is_mutual ? twin : i;
    }
}

/* From the front, and left before right. Legs that were told keep their order. */
static void sort_legs(Anatomy *anatomy) {
    float keys[AMBLE_MAX_LEGS];
    for (int i = 0; i < anatomy->leg_count; i++) {
        Vec own = middle_of(anatomy, &anatomy->legs[i]);
        Vec twin = middle_of(anatomy, &anatomy->legs[anatomy->legs[i].twin]);
        keys[i] = own.z + twin.z + NEGLIGIBLE * (own.x - twin.x);
    }
    for (int i = 0; i < anatomy->leg_count; i++) {
        int first = i;
        for (int j = i + 1; j < anatomy->leg_count; j++)
            first = keys[j] > keys[first] ? j : first;
        FoundLeg leg = anatomy->legs[first];
        anatomy->legs[first] = anatomy->legs[i];
        anatomy->legs[i] = leg;
        keys[first] = keys[i];
    }
    pair_legs(anatomy);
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
    pair_legs(anatomy);
    if (def->leg_count == 0)
        sort_legs(anatomy);
}
