/* Gives the upper body its roles, in body space: the spine, the head and the tail. */
#include <float.h>

#include "rig/character/anatomy.h"

/* Shares of a leg's length, unless they say otherwise. */
#define MIDLINE 0.07f        /* of the body's size */
#define WIDEST_MIDLINE 0.3f  /* or of a leg, if that is less */
#define NARROWEST_PAIR 0.02f /* two bones that are nearer both lie in the middle */
#define SHORTEST_TAIL 0.2f   /* behind the body; less is only a rump */
#define HIGHEST_TAIL 0.6f    /* above the hips */
#define BEHIND_HIPS 0.03f    /* where a tail begins */
#define LOW_CONTROL 0.7f     /* below the hips */
#define ASIDE_CONTROL 0.1f   /* from the middle */
#define HEAD_BULK 0.35f      /* of the bulkiest bone above the chest */
#define SMALLEST_HEAD 0.07f  /* of the chest's bulk */
#define FINER_FACE 3.0f      /* times the neck's vertices */

/* The ways from the hips in which a head is looked for. */
static const Vec UPRIGHT_HEAD = {0, 1, 0.4f}, LEVEL_HEAD = {0, 0.5f, 1};

static Vec center_of(const Anatomy *anatomy, int bone) {
    return amb_draft_place(anatomy->draft, anatomy->traits[bone].center);
}

/* An ear or a horn may be near the middle, but another mirrors it. */
static bool has_mirror_image(const Anatomy *anatomy, int bone) {
    int parent = bone_of(anatomy, bone)->parent, siblings = 0;
    if (parent < 0)
        return false;
    Vec at = center_of(anatomy, bone), image = at;
    image.x = 2 * place_of(anatomy, parent).x - at.x;
    float apart = distance_between(at, image);
    for (int c = bone_of(anatomy, parent)->first_child; c >= 0 && siblings++ < MOST_LIMBS;
         c = bone_of(anatomy, c)->next_sibling)
        if (c != bone && apart > NARROWEST_PAIR * anatomy->leg_length &&
            distance_between(center_of(anatomy, c), image) < apart / 3)
            return true;
    return false;
}

static bool is_central(const Anatomy *anatomy, int bone) {
    float slack = MIDLINE * anatomy->size * anatomy->skeleton->def.unit;
    slack = lesser(slack, WIDEST_MIDLINE * anatomy->leg_length);
    for (int at = bone; at >= 0 && is_upper(anatomy, at); at = bone_of(anatomy, at)->parent)
        if (lesser(absolute(place_of(anatomy, at).x - anatomy->hips.x),
                   absolute(center_of(anatomy, at).x - anatomy->hips.x)) > slack ||
            has_mirror_image(anatomy, at))
            return false;
    return absolute(center_of(anatomy, bone).x - anatomy->hips.x) <= 2 * slack;
}

/* The central bone that lies farthest in a direction from the hips, or -1. */
static int central_end(const Anatomy *anatomy, Vec direction) {
    int end = -1;
    float farthest = 0;
    for (int rank = 0; rank < anatomy->skeleton->count; rank++) {
        int bone = anatomy->skeleton->order[rank];
        if (!is_upper(anatomy, bone) || anatomy->traits[bone].role != AMBLE_ROLE_NONE)
            continue;
        float along = dot(subtract(center_of(anatomy, bone), anatomy->hips), direction);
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
    Path path = upper_path_to(
        anatomy, central_end(anatomy, anatomy->leg_count == 2 ? UPRIGHT_HEAD : LEVEL_HEAD));
    int arms = amb_find_arms(anatomy, &path), forelegs = past_forelegs(anatomy, &path);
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
    if (rear - center_of(anatomy, end).z < SHORTEST_TAIL * anatomy->leg_length ||
        place_of(anatomy, path.bones[0]).y - anatomy->hips.y > HIGHEST_TAIL * anatomy->leg_length)
        return;
    for (int i = 0; i < path.count; i++) {
        bool carries_leg = false;
        for (int leg = 0; leg < anatomy->leg_count; leg++)
            carries_leg |= is_under(anatomy, anatomy->legs[leg].bones[0], path.bones[i]);
        if (!carries_leg &&
            place_of(anatomy, path.bones[i]).z < rear - BEHIND_HIPS * anatomy->leg_length)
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
    return off.y < -LOW_CONTROL * anatomy->leg_length ||
           (is_twig && off.y < 0 && length(off) > anatomy->leg_length &&
            absolute(off.x) > ASIDE_CONTROL * anatomy->leg_length);
}

static void apply_hints(Anatomy *anatomy) {
    const amble_skeleton_def *def = &anatomy->skeleton->def;
    for (const amble_bone_hint *hint = def->bone_hints;
         hint < def->bone_hints + def->bone_hint_count; hint++) {
        Trait *trait = &anatomy->traits[hint->bone];
        bool is_placed = trait->is_in_leg || is_under(anatomy, anatomy->pelvis, hint->bone);
        if (!is_placed)
            trait->is_body = true;
        if (amb_draft_takes_role(anatomy->draft, hint, is_placed))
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
