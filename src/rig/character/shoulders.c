/* Finds the arms that leave a spine, and their shoulders, elbows and wrists. */
#include <float.h>

#include "rig/character/anatomy.h"

/* Shares of a leg's length, unless they say otherwise. */
#define SHORTEST_ARM 0.3f      /* less is a strap or a tuft */
#define LEAST_ASIDE 0.1f       /* from the middle, that an arm gets */
#define LOWEST_SHOULDER 0.05f  /* above the hips */
#define LOWEST_FORELIMB 0.4f   /* the same on more than two legs */
#define UNMISTAKABLE_ARM 4.0f  /* of merit */
#define RIVAL_ARMS 0.6f        /* of the best pair's merit, at which another pair is arms too */
#define STEEPEST_ARM 0.75f     /* the sine; what points higher is an ear or a horn */
#define STEEPEST_FORELIMB 0.2f /* likewise, on more than two legs */
#define WRIST_ALONG 0.76f      /* of the arm's length */
#define ELBOW_ALONG 0.53f      /* of the way to the wrist */
#define SHORT_COLLARBONE 0.1f  /* of the arm's length, as the next two are */
#define USUAL_COLLARBONE 0.18f /* up to which it may start further out */
#define LONG_COLLARBONE 0.27f  /* past which it is an upper arm */
#define USUAL_COLLAR_OUT 1.5f  /* of its own length, that it may start from the middle */
#define LONG_COLLAR_OUT 0.8f

enum {
    WHOLE_ARM = 4 /* bones; more are fingers, and add no merit */
};

typedef struct {
    Path path;
    float reach; /* along it, to the end of its surface */
    Vec line;
} Arm;

static Arm arm_from(const Anatomy *anatomy, int top) {
    int end = top;
    float farthest = 0;
    /* By the length of the chain, so that a prop or a bent elbow does not mislead. */
    for (int rank = bone_of(anatomy, top)->rank + 1; rank < bone_of(anatomy, top)->end_rank;
         rank++) {
        int bone = anatomy->skeleton->order[rank];
        float along = 0;
        for (int at = bone; at != top; at = bone_of(anatomy, at)->parent)
            along += distance_between(place_of(anatomy, at),
                                      place_of(anatomy, bone_of(anatomy, at)->parent));
        if (is_upper(anatomy, bone) && !amb_is_prop(anatomy, bone) && along > farthest) {
            farthest = along;
            end = bone;
        }
    }
    float last = amb_own_reach(anatomy, end);
    Vec line = end == top ? amb_along_surface(anatomy, top)
                          : subtract(place_of(anatomy, end), place_of(anatomy, top));
    return (Arm){amb_path_between(anatomy, top, end), farthest + last, line};
}

static int fingers_on(const Anatomy *anatomy, int bone) {
    int count = 0;
    FOR_EACH_CHILD (c, anatomy, bone)
        count += is_upper(anatomy, c) && bone_of(anatomy, c)->first_child >= 0;
    return count;
}

static int nearest_along(const float *along, int first, int end, float wanted) {
    int nearest = first;
    for (int i = first + 1; i < end; i++)
        if (absolute(along[i] - wanted) < absolute(along[nearest] - wanted))
            nearest = i;
    return nearest;
}

/* A first bone this long, that starts this far out from the middle of the body. */
static bool is_collarbone(const Arm *arm, float span, float out) {
    return span < LONG_COLLARBONE * arm->reach &&
           out < (span < USUAL_COLLARBONE * arm->reach ? USUAL_COLLAR_OUT : LONG_COLLAR_OUT) * span;
}

static void name_arm(Anatomy *anatomy, const Arm *arm) {
    const Path *path = &arm->path;
    float along[LONGEST_PATH] = {0};
    for (int i = 1; i < path->count; i++)
        along[i] = along[i - 1] + distance_between(place_of(anatomy, path->bones[i]),
                                                   place_of(anatomy, path->bones[i - 1]));
    int shoulder = 0;
    for (; shoulder + 2 < path->count; shoulder++) {
        float span = along[shoulder + 1] - along[shoulder];
        float out = absolute(place_of(anatomy, path->bones[shoulder]).x - anatomy->hips.x);
        if (span > SHORT_COLLARBONE * arm->reach &&
            !(shoulder == 0 && is_collarbone(arm, span, out)))
            break;
    }
    anatomy->traits[path->bones[shoulder]].role = AMBLE_ROLE_SHOULDER;
    if (shoulder + 1 == path->count)
        return;
    int hand = shoulder + 1, elbow = shoulder + 1;
    while (hand < path->count && fingers_on(anatomy, path->bones[hand]) < 2)
        hand++;
    if (hand > elbow && shoulder + 2 < path->count) {
        int wrist = hand < path->count
                        ? hand
                        : nearest_along(along, shoulder + 2, path->count,
                                        mix(along[shoulder], arm->reach, WRIST_ALONG));
        elbow = nearest_along(along, shoulder + 1, wrist,
                              mix(along[shoulder], along[wrist], ELBOW_ALONG));
        anatomy->traits[path->bones[wrist]].role = AMBLE_ROLE_WRIST;
    }
    anatomy->traits[path->bones[elbow]].role = AMBLE_ROLE_ELBOW;
}

/* How far left of the middle it gets, or right if negative. A swinging hand may cross over. */
static float side_of(const Anatomy *anatomy, const Arm *arm) {
    float side = place_of(anatomy, arm->path.bones[0]).x + arm->line.x - anatomy->hips.x;
    for (int i = 1; i < arm->path.count; i++) {
        float out = place_of(anatomy, arm->path.bones[i]).x - anatomy->hips.x;
        side = absolute(out) > absolute(side) ? out : side;
    }
    return side;
}

static bool could_be_arm(const Anatomy *anatomy, const Arm *arm) {
    float above_hips = place_of(anatomy, arm->path.bones[0]).y - anatomy->hips.y;
    return arm->reach > SHORTEST_ARM * anatomy->leg_length &&
           normalized(arm->line).y < (anatomy->leg_count == 2 ? STEEPEST_ARM : STEEPEST_FORELIMB) &&
           absolute(side_of(anatomy, arm)) > LEAST_ASIDE * anatomy->leg_length &&
           above_hips >
               (anatomy->leg_count == 2 ? LOWEST_SHOULDER : LOWEST_FORELIMB) * anatomy->leg_length;
}

static float merit_of(const Arm *arm) {
    return arm->reach * (float)(arm->path.count < WHOLE_ARM ? 1 + arm->path.count : 1 + WHOLE_ARM);
}

static bool has_twin_arm(const Anatomy *anatomy, int first, const Arm *arm) {
    float side = side_of(anatomy, arm);
    for (int c = first; c >= 0; c = bone_of(anatomy, c)->next_sibling) {
        if (!is_upper(anatomy, c))
            continue;
        Arm other = arm_from(anatomy, c);
        if (side * side_of(anatomy, &other) < 0 && could_be_arm(anatomy, &other) &&
            other.reach > arm->reach / 2 && other.reach < 2 * arm->reach)
            return true;
    }
    return false;
}

/* The merit of the best pair of arms on a bone. Those within `least` of that are named. */
static float arms_on(Anatomy *anatomy, int bone, int spine, float least) {
    int first = bone_of(anatomy, bone)->first_child, children = 0;
    float best = 0;
    for (int c = first; c >= 0 && children++ < MOST_LIMBS; c = bone_of(anatomy, c)->next_sibling) {
        if (c == spine || !is_upper(anatomy, c))
            continue;
        Arm arm = arm_from(anatomy, c);
        if (!could_be_arm(anatomy, &arm) || !has_twin_arm(anatomy, first, &arm))
            continue;
        best = greater(best, merit_of(&arm));
        if (merit_of(&arm) >= least)
            name_arm(anatomy, &arm);
    }
    return best;
}

/* What is on the path's last bone is ears, unless it reaches as far as a leg, through four bones.
 */
int amb_find_arms(Anatomy *anatomy, const Path *path) {
    int last = path->count > 1 ? path->count - 1 : path->count, chest = 0;
    float best = 0;
    if (last < path->count &&
        arms_on(anatomy, path->bones[last], -1, FLT_MAX) > UNMISTAKABLE_ARM * anatomy->leg_length)
        last++;
    for (int pass = 0; pass < 2; pass++) {
        float least = pass == 0 ? FLT_MAX : RIVAL_ARMS * best;
        for (int i = 0; i <= last; i++) {
            int bone = i == 0 ? anatomy->pelvis : path->bones[i - 1];
            float merit =
                bone < 0 ? 0 : arms_on(anatomy, bone, i < path->count ? path->bones[i] : -1, least);
            best = greater(best, merit);
            chest = merit > 0 && merit >= least ? i : chest;
        }
    }
    return chest;
}
