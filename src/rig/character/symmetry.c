/* Finds the plane that mirrors a body, and which legs mirror each other. */
#include <float.h>

#include "rig/character/anatomy.h"

#define SNAP_COSINE 0.985f /* a plane within 10 degrees of an axis may be that axis, posed */
#define SNAP_COST 2.5f     /* if it mirrors no worse than this many times as badly */
#define NEAR_COSINE 0.8f   /* further off than that, the axis must mirror better */
#define ALONG_X 0.9f       /* the cosine past which X is too near to up to run across */
#define ANKLE_SAY 0.1f     /* in where a leg is; it parts legs that share a hip */

enum {
    MOST_LANDMARKS = 256
};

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
            marks->points[marks->count++] = anatomy->traits[bone].center;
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
Vec amb_find_sideways(const Anatomy *anatomy) {
    Landmarks marks;
    gather_landmarks(anatomy, &marks);
    Vec best = normalized(
        across(absolute(anatomy->up.x) < ALONG_X ? (Vec){1, 0, 0} : (Vec){0, 0, 1}, anatomy->up));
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

/* ---- The legs in body space ---- */

static Vec middle_of(const Anatomy *anatomy, const FoundLeg *leg) {
    return add_scaled(scaled(place_of(anatomy, leg->branch.hip), 1 - ANKLE_SAY), leg->ankle_at,
                      ANKLE_SAY);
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

void amb_arrange_legs(Anatomy *anatomy) {
    pair_legs(anatomy);
    if (anatomy->skeleton->def.leg_count == 0)
        sort_legs(anatomy);
}
