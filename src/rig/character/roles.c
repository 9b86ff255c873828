/* Finds the spine, the head, the arms and the tail, in body space. */
#include <float.h>

#include "rig/character/anatomy.h"

/* Shares of a leg's length, unless they say otherwise. */
#define MIDLINE 0.07f /* of the body's size */
#define NARROWEST_PAIR 0.02f
#define SHORTEST_ARM 0.3f
#define UNMISTAKABLE_ARM 4.0f /* of merit */
#define SHORTEST_TAIL 0.2f
#define HEAD_BULK 0.35f        /* of the bulkiest bone above the chest */
#define SMALLEST_HEAD 0.07f    /* of the chest's bulk */
#define FINER_FACE 3.0f        /* times the neck's vertices */
#define STEEPEST_ARM 0.75f     /* the sine; what points higher is an ear or a horn */
#define STEEPEST_FORELIMB 0.2f /* likewise, on more than two legs */
#define WRIST_ALONG 0.76f      /* of the arm's length */
#define ELBOW_ALONG 0.53f      /* of the way to the wrist */

static Vec centre_of(const Anatomy *anatomy, int bone) {
    return amb_draft_place(anatomy->draft, anatomy->traits[bone].centre);
}

/* Whether a bone is of the upper body, and is no control. */
static bool is_upper(const Anatomy *anatomy, int bone) {
    return anatomy->traits[bone].is_body && !anatomy->traits[bone].is_in_leg &&
           !is_under(anatomy, anatomy->pelvis, bone);
}

/* An ear or a horn may be near the middle, but another mirrors it. */
static bool has_mirror_image(const Anatomy *anatomy, int bone) {
    int parent = bone_of(anatomy, bone)->parent, siblings = 0;
    if (parent < 0)
        return false;
    Vec at = centre_of(anatomy, bone), image = at;
    image.x = 2 * place_of(anatomy, parent).x - at.x;
    float apart = distance_between(at, image);
    for (int c = bone_of(anatomy, parent)->first_child; c >= 0 && siblings++ < MOST_LIMBS;
         c = bone_of(anatomy, c)->next_sibling)
        if (c != bone && apart > NARROWEST_PAIR * anatomy->leg_length &&
            distance_between(centre_of(anatomy, c), image) < apart / 3)
            return true;
    return false;
}

static bool is_central(const Anatomy *anatomy, int bone) {
    float slack = MIDLINE * anatomy->size * anatomy->skeleton->def.unit;
    slack = lesser(slack, 0.3f * anatomy->leg_length);
    for (int at = bone; at >= 0 && is_upper(anatomy, at); at = bone_of(anatomy, at)->parent)
        if (lesser(absolute(place_of(anatomy, at).x - anatomy->hips.x),
                   absolute(centre_of(anatomy, at).x - anatomy->hips.x)) > slack ||
            has_mirror_image(anatomy, at))
            return false;
    return absolute(centre_of(anatomy, bone).x - anatomy->hips.x) <= 2 * slack;
}

/* The central bone that lies farthest in a direction from the hips, or -1. */
static int central_end(const Anatomy *anatomy, Vec direction) {
    int end = -1;
    float farthest = 0;
    for (int rank = 0; rank < anatomy->skeleton->count; rank++) {
        int bone = anatomy->skeleton->order[rank];
        if (!is_upper(anatomy, bone) || anatomy->traits[bone].role != AMBLE_ROLE_NONE)
            continue;
        float along = dot(subtract(centre_of(anatomy, bone), anatomy->hips), direction);
        if (along > farthest && is_central(anatomy, bone)) {
            farthest = along;
            end = bone;
        }
    }
    return end;
}

static Path upper_path_to(const Anatomy *anatomy, int end) {
    int top = end;
    for (int above = end;
         above >= 0 && is_upper(anatomy, above) && anatomy->traits[above].role == AMBLE_ROLE_NONE;
         above = bone_of(anatomy, above)->parent)
        top = above;
    return end < 0 ? (Path){0} : amb_path_between(anatomy, top, end);
}

/* ---- Arms ---- */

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
    for (int c = bone_of(anatomy, bone)->first_child; c >= 0; c = bone_of(anatomy, c)->next_sibling)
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

static void name_arm(Anatomy *anatomy, const Arm *arm) {
    const Path *path = &arm->path;
    float along[LONGEST_PATH] = {0};
    for (int i = 1; i < path->count; i++)
        along[i] = along[i - 1] + distance_between(place_of(anatomy, path->bones[i]),
                                                   place_of(anatomy, path->bones[i - 1]));
    /* A collarbone is short, or starts near the middle of the body. */
    int shoulder = 0;
    for (; shoulder + 2 < path->count; shoulder++) {
        float span = along[shoulder + 1] - along[shoulder];
        float out = absolute(place_of(anatomy, path->bones[shoulder]).x - anatomy->hips.x);
        if (span > 0.1f * arm->reach && !(shoulder == 0 && span < 0.27f * arm->reach &&
                                          out < (span < 0.18f * arm->reach ? 1.5f : 0.8f) * span))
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
           absolute(side_of(anatomy, arm)) > 0.1f * anatomy->leg_length &&
           above_hips > (anatomy->leg_count == 2 ? 0.05f : 0.4f) * anatomy->leg_length;
}

static float merit_of(const Arm *arm) {
    return arm->reach * (float)(arm->path.count < 4 ? 1 + arm->path.count : 5);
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

/* Returns how many bones of the path are at or below the arms. What is on the last is ears,
 * unless it reaches as far as a leg does, through four bones. */
static int find_arms(Anatomy *anatomy, const Path *path) {
    int last = path->count > 1 ? path->count - 1 : path->count, chest = 0;
    float best = 0;
    if (last < path->count &&
        arms_on(anatomy, path->bones[last], -1, FLT_MAX) > UNMISTAKABLE_ARM * anatomy->leg_length)
        last++;
    for (int pass = 0; pass < 2; pass++) {
        float least = pass == 0 ? FLT_MAX : 0.6f * best;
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

/* ---- The spine and the head ---- */

static int past_forelegs(const Anatomy *anatomy, const Path *path) {
    int count = 0;
    for (int i = 0; i < path->count; i++)
        for (const FoundLeg *leg = anatomy->legs; leg < anatomy->legs + anatomy->leg_count; leg++)
            if (is_under(anatomy, leg->bones[0], path->bones[i]) ||
                (anatomy->leg_count > 2 && i + 2 < path->count &&
                 place_of(anatomy, path->bones[i]).z < place_of(anatomy, leg->bones[0]).z))
                count = i + 1;
    return count;
}

static float point_count(const Anatomy *anatomy, int bone) {
    return (float)(bone_of(anatomy, bone)->end_point - bone_of(anatomy, bone)->first_point);
}

/* The last bone that is bulky, or is stouter or finer than the neck before it. What lies beyond is
 * a hat, a jaw or an antenna. */
static int head_in(const Anatomy *anatomy, const Path *path, int first) {
    int last = path->count - 1;
    if (!anatomy->has_mesh)
        return last - first >= 2 ? last - 1 : last;
    if (last > first && amb_is_prop(anatomy, path->bones[last]) && first > 0 &&
        anatomy->leg_count == 2 &&
        amb_own_bulk(anatomy, path->bones[last - 1]) >
            SMALLEST_HEAD * amb_own_bulk(anatomy, path->bones[last]))
        last--;
    float bulkiest = 0;
    for (int i = first; i <= last; i++)
        bulkiest = greater(bulkiest, amb_own_bulk(anatomy, path->bones[i]));
    if (first > 0 && bulkiest < SMALLEST_HEAD * amb_own_bulk(anatomy, path->bones[first - 1]) &&
        last == first)
        return -1;
    for (; last > first; last--) {
        float bulk = amb_own_bulk(anatomy, path->bones[last]);
        bool swells = bulk > amb_own_bulk(anatomy, path->bones[last - 1]);
        bool has_face = !amb_is_prop(anatomy, path->bones[last]) &&
                        point_count(anatomy, path->bones[last]) >
                            FINER_FACE * point_count(anatomy, path->bones[last - 1]);
        if (bulk >= (swells || has_face ? SMALLEST_HEAD : HEAD_BULK) * bulkiest)
            break;
    }
    return last;
}

static void find_spine(Anatomy *anatomy) {
    Path path =
        upper_path_to(anatomy, central_end(anatomy, anatomy->leg_count == 2 ? (Vec){0, 1, 0.4f}
                                                                            : (Vec){0, 0.5f, 1}));
    int arms = find_arms(anatomy, &path), forelegs = past_forelegs(anatomy, &path);
    int spine = arms > forelegs ? arms : forelegs;
    int head = spine < path.count ? head_in(anatomy, &path, spine) : -1;
    if (spine == 0 && head == 0 && anatomy->leg_count == 2) {
        spine = 1;
        head = -1;
    } else if (spine == 0 && anatomy->leg_count == 2) {
        spine = head > 1 ? head - 1 : head;
    }
    for (int i = 0; i < spine || i <= head; i++)
        anatomy->traits[path.bones[i]].role = i < spine  ? AMBLE_ROLE_SPINE
                                              : i < head ? AMBLE_ROLE_NECK
                                                         : AMBLE_ROLE_HEAD;
}

/* ---- The tail ---- */

static void find_tail(Anatomy *anatomy) {
    float rear = FLT_MAX;
    for (int i = 0; i < anatomy->leg_count; i++)
        rear = lesser(rear, place_of(anatomy, anatomy->legs[i].bones[0]).z);
    Path path = upper_path_to(anatomy, central_end(anatomy, (Vec){0, 0, -1}));
    if (path.count == 0)
        return;
    int end = path.bones[path.count - 1];
    /* What starts high on the back is a cape or hair. */
    if (rear - centre_of(anatomy, end).z < SHORTEST_TAIL * anatomy->leg_length ||
        place_of(anatomy, path.bones[0]).y - anatomy->hips.y > 0.6f * anatomy->leg_length)
        return;
    for (int i = 0; i < path.count; i++) {
        bool carries_leg = false;
        for (int leg = 0; leg < anatomy->leg_count; leg++)
            carries_leg |= is_under(anatomy, anatomy->legs[leg].bones[0], path.bones[i]);
        if (!carries_leg && place_of(anatomy, path.bones[i]).z < rear - 0.03f * anatomy->leg_length)
            anatomy->traits[path.bones[i]].role = AMBLE_ROLE_TAIL;
    }
}

/* ---- All of them ---- */

/* With no skin to tell, a control is a twig that lies loose, or far off from its parent. */
static bool is_bare_control(const Anatomy *anatomy, int index) {
    const Bone *bone = bone_of(anatomy, index);
    if (bone->parent >= 0 && !is_under(anatomy, anatomy->pelvis, bone->parent))
        return !anatomy->traits[bone->parent].is_body;
    if (is_under(anatomy, anatomy->pelvis, index) || anatomy->traits[index].is_trunk)
        return false;
    for (int leg = 0; leg < anatomy->leg_count; leg++)
        if (is_under(anatomy, anatomy->legs[leg].bones[0], index))
            return false;
    Vec off = subtract(place_of(anatomy, index), anatomy->hips);
    bool is_twig = bone->end_rank - bone->rank <= 2;
    if (bone->parent != anatomy->pelvis)
        return is_twig || off.y < -anatomy->leg_length / 2;
    return off.y < -0.7f * anatomy->leg_length ||
           (is_twig && off.y < 0 && length(off) > anatomy->leg_length &&
            absolute(off.x) > 0.1f * anatomy->leg_length);
}

static void apply_hints(Anatomy *anatomy) {
    const amble_skeleton_def *def = &anatomy->skeleton->def;
    for (const amble_bone_hint *hint = def->bone_hints;
         hint < def->bone_hints + def->bone_hint_count; hint++) {
        Trait *trait = &anatomy->traits[hint->bone];
        bool is_placed = trait->is_in_leg || is_under(anatomy, anatomy->pelvis, hint->bone);
        bool names_a_leg = hint->role >= AMBLE_ROLE_HIP && hint->role <= AMBLE_ROLE_TOE;
        if (!is_placed)
            trait->is_body = true;
        if (!hint->has_role || (is_placed && (names_a_leg || hint->role <= AMBLE_ROLE_PELVIS)))
            continue;
        if (is_placed || names_a_leg || hint->role == AMBLE_ROLE_PELVIS)
            amb_draft_refuse(anatomy->draft,
                             "%s cannot have the role \"%s\": the legs and the pelvis follow from "
                             "the list of legs",
                             amb_bone_label(anatomy->skeleton, hint->bone).text,
                             amble_role_name(hint->role));
        trait->role = hint->role;
    }
}

void amb_find_roles(Anatomy *anatomy) {
    for (int rank = 0; rank < anatomy->skeleton->count; rank++) {
        int bone = anatomy->skeleton->order[rank];
        anatomy->traits[bone].is_body =
            anatomy->has_mesh ? is_pivot(anatomy, bone) : !is_bare_control(anatomy, bone);
    }
    find_spine(anatomy);
    find_tail(anatomy);
    apply_hints(anatomy);
}
