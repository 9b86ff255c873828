/* Checks all that a caller says of a skeleton, before any of it is trusted. */
#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "rig/skeleton/skeleton.h"
#include "rig/style.h"

#define LARGEST 1e12f
#define MOST_CROUCH 0.6f
#define MOST_SKEW 0.99f /* the cosine between up and forward */
#define FARTHEST_STANCE 1.0f
#define SLOWEST_JOINT 1e-6f /* a second; a walk slowed to suit less would overflow */

enum {
    MOST_VERTICES = 1 << 26
};

/* False for NaN too. */
static bool is_tame(amble_vec3 v) {
    return absolute(v.x) <= LARGEST && absolute(v.y) <= LARGEST && absolute(v.z) <= LARGEST;
}

static bool is_bone(const Skeleton *skeleton, int bone) {
    return bone >= 0 && bone < skeleton->count;
}

static bool is_bone_or_none(const Skeleton *skeleton, int bone) {
    return bone == -1 || is_bone(skeleton, bone);
}

static bool check_counts(const Skeleton *skeleton, amble_error *error) {
    const amble_skeleton_def *def = &skeleton->def;
    if (def->bone_count > AMBLE_MAX_BONES || def->vertex_count > MOST_VERTICES)
        return amb_fail(error, AMBLE_LIMIT,
                        "rig \"%s\" has %d bones and %d vertices, and the limits are %d and %d",
                        def->name, def->bone_count, def->vertex_count, AMBLE_MAX_BONES,
                        MOST_VERTICES);
    if (def->leg_count > AMBLE_MAX_LEGS)
        return amb_fail(error, AMBLE_LIMIT, "rig \"%s\" is given %d legs, past the limit of %d",
                        def->name, def->leg_count, AMBLE_MAX_LEGS);
    if (def->bone_count < 1)
        return amb_skeleton_refuse(skeleton, error, "it has no bones");
    if (def->vertex_count < 0 || def->leg_count < 0 || def->bone_hint_count < 0)
        return amb_skeleton_refuse(skeleton, error, "a count is negative");
    if (!def->parents || !def->transforms ||
        (def->vertex_count > 0 && (!def->vertices || !def->influences)) ||
        (def->leg_count > 0 && !def->legs) || (def->bone_hint_count > 0 && !def->bone_hints))
        return amb_skeleton_refuse(skeleton, error, "an array that has a count is null");
    return true;
}

static bool check_settings(Skeleton *skeleton, amble_error *error) {
    amble_skeleton_def *def = &skeleton->def;
    if (!(def->unit >= 1 / LARGEST && def->unit <= LARGEST))
        return amb_skeleton_refuse(skeleton, error, "its unit must be a length above 0");
    if (!is_tame(def->up) || !is_tame(def->forward))
        return amb_skeleton_refuse(skeleton, error, "up and forward must be finite");
    def->up = vec3_from(normalized(vec_from(def->up)));
    def->forward = vec3_from(normalized(vec_from(def->forward)));
    if (absolute(dot(vec_from(def->up), vec_from(def->forward))) > MOST_SKEW)
        return amb_skeleton_refuse(skeleton, error, "forward must not lie along up");
    if (def->crouch < 0 || def->crouch > MOST_CROUCH)
        return amb_skeleton_refuse(skeleton, error, "the crouch is %g, and must be from 0 to %g",
                                   (double)def->crouch, (double)MOST_CROUCH);
    skeleton->style = amble_style_defaults();
    return !def->style || amb_read_style(&skeleton->style, def->style, error);
}

static bool check_bone(const Skeleton *skeleton, int bone, amble_error *error) {
    const amble_transform *transform = &skeleton->def.transforms[bone];
    amble_quaternion q = transform->rotation;
    float size = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    if (!is_bone_or_none(skeleton, skeleton->def.parents[bone]))
        return amb_skeleton_refuse(skeleton, error, "%s has the parent %d, which is not a bone",
                                   amb_bone_label(skeleton, bone).text,
                                   skeleton->def.parents[bone]);
    if (!is_tame(transform->translation) || !is_tame(transform->scale) || !(size <= LARGEST))
        return amb_skeleton_refuse(skeleton, error, "the transform of %s is huge or not a number",
                                   amb_bone_label(skeleton, bone).text);
    return true;
}

static bool check_vertex(const Skeleton *skeleton, int vertex, amble_error *error) {
    const amble_influence *influence = &skeleton->def.influences[vertex];
    if (!is_tame(skeleton->def.vertices[vertex]))
        return amb_skeleton_refuse(skeleton, error, "vertex %d is huge or not a number", vertex);
    for (int i = 0; i < 4; i++) {
        if (!(influence->weights[i] >= 0 && influence->weights[i] <= LARGEST))
            return amb_skeleton_refuse(
                skeleton, error, "vertex %d has a weight that is negative or not a number", vertex);
        if (influence->weights[i] > 0 && !is_bone(skeleton, influence->bones[i]))
            return amb_skeleton_refuse(skeleton, error, "vertex %d follows bone %d, of only %d",
                                       vertex, influence->bones[i], skeleton->count);
    }
    return true;
}

static bool check_mechanics(const Skeleton *skeleton, int bone, amble_error *error) {
    const amble_mechanics *joint = &skeleton->def.mechanics[bone];
    bool moves = joint->kind == AMBLE_JOINT_HINGE || joint->kind == AMBLE_JOINT_SLIDE;
    const char *fault = NULL;
    if (!moves && joint->kind != AMBLE_JOINT_FIXED)
        fault = "must be a hinge, a slide or fixed";
    else if (moves && !(is_tame(joint->axis) && length(vec_from(joint->axis)) > 1e-9f))
        fault = "has an axis with no direction";
    else if (moves && !(joint->low <= joint->high))
        fault = "has its low limit above its high one";
    else if (moves && !(joint->top_speed >= 0))
        fault = "has a negative top speed";
    else if (moves && joint->top_speed > 0 && joint->top_speed < SLOWEST_JOINT)
        fault = "has a top speed too low ever to move; 0 means no limit";
    else if (moves && (!is_bone_or_none(skeleton, joint->follows) || joint->follows == bone))
        fault = "must mimic another bone, or -1";
    else if (!(joint->mass >= 0) || !is_tame(joint->center) ||
             !is_tame((amble_vec3){joint->ratio, joint->offset, joint->mass}))
        fault = "has a negative mass, or a value that is not a number";
    return !fault || amb_skeleton_refuse(skeleton, error, "the joint of %s %s",
                                         amb_bone_label(skeleton, bone).text, fault);
}

static bool check_leg_hint(const Skeleton *skeleton, int leg, amble_error *error) {
    const amble_leg_hint *hint = &skeleton->def.legs[leg];
    if (!is_bone(skeleton, hint->hip) || !is_bone_or_none(skeleton, hint->ankle) ||
        !is_bone_or_none(skeleton, hint->toe) || !is_bone_or_none(skeleton, hint->foot))
        return amb_skeleton_refuse(skeleton, error, "leg %d names a bone that is not there", leg);
    if (!is_tame(hint->knee) || !(length(vec_from(hint->stance)) <= FARTHEST_STANCE))
        return amb_skeleton_refuse(
            skeleton, error, "leg %d needs a finite knee, and a stance within a leg's length", leg);
    return true;
}

static bool check_bone_hint(const Skeleton *skeleton, int index, amble_error *error) {
    const amble_bone_hint *hint = &skeleton->def.bone_hints[index];
    if (!is_bone(skeleton, hint->bone))
        return amb_skeleton_refuse(skeleton, error, "hint %d names a bone that is not there",
                                   index);
    if (hint->has_role && (unsigned)hint->role > AMBLE_ROLE_TAIL)
        return amb_skeleton_refuse(skeleton, error, "%s has the unknown role %d",
                                   amb_bone_label(skeleton, hint->bone).text, (int)hint->role);
    if (hint->has_limits && !(hint->low.x <= hint->high.x && hint->low.y <= hint->high.y &&
                              hint->low.z <= hint->high.z))
        return amb_skeleton_refuse(skeleton, error, "a low limit of %s is above its high one",
                                   amb_bone_label(skeleton, hint->bone).text);
    return true;
}

typedef bool (*Check)(const Skeleton *skeleton, int index, amble_error *error);

static bool check_each(const Skeleton *skeleton, int count, Check check, amble_error *error) {
    for (int i = 0; i < count; i++)
        if (!check(skeleton, i, error))
            return false;
    return true;
}

/* A caller's array, whose items may be of a later release's larger size. */
static void *copy_items(const Skeleton *skeleton, const void *items, int count, size_t given_size,
                        size_t size, amble_error *error) {
    if (count > 0 && given_size < size) {
        amb_skeleton_refuse(skeleton, error, "start its definition from amble_skeleton_defaults");
        return NULL;
    }
    char *copy = amb_allocate(&skeleton->def.allocator, (size_t)count, size, error);
    for (size_t i = 0; copy && i < (size_t)count; i++)
        memcpy(copy + i * size, (const char *)items + i * given_size, size);
    return copy;
}

static bool copy_arrays(Skeleton *skeleton, const amble_skeleton_def *given, amble_error *error) {
    amble_skeleton_def *def = &skeleton->def;
    def->legs = copy_items(skeleton, given->legs, def->leg_count, def->leg_hint_size,
                           sizeof *def->legs, error);
    def->bone_hints = copy_items(skeleton, given->bone_hints, def->bone_hint_count,
                                 def->bone_hint_size, sizeof *def->bone_hints, error);
    if (given->mechanics)
        def->mechanics = copy_items(skeleton, given->mechanics, def->bone_count,
                                    def->mechanics_size, sizeof *def->mechanics, error);
    return def->legs && def->bone_hints && (def->mechanics || !given->mechanics);
}

bool amb_skeleton_check(Skeleton *skeleton, const amble_skeleton_def *def, amble_error *error) {
    amble_skeleton_def given = amble_skeleton_defaults();
    if (!amb_read_sized(&given, def, "amble_skeleton_def", error))
        return false;
    if (!given.name || !*given.name)
        given.name = "skeleton";
    skeleton->def = given;
    skeleton->count = given.bone_count;
    bool counted = check_counts(skeleton, error);
    skeleton->def.mechanics = NULL;
    skeleton->def.legs = NULL;
    skeleton->def.bone_hints = NULL;
    return counted && copy_arrays(skeleton, &given, error) && check_settings(skeleton, error) &&
           check_each(skeleton, given.bone_count, check_bone, error) &&
           check_each(skeleton, given.vertex_count, check_vertex, error) &&
           check_each(skeleton, given.mechanics ? given.bone_count : 0, check_mechanics, error) &&
           check_each(skeleton, given.leg_count, check_leg_hint, error) &&
           check_each(skeleton, given.bone_hint_count, check_bone_hint, error);
}
