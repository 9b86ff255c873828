/* Indexes a caller's skeleton, and hands it to the maker of its kind of rig. */
#include "rig/skeleton/skeleton.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "rig/rig.h"

#define FARTHEST 1e12f /* squares of lengths must stay finite */

enum {
    DEEPEST = 1024
};

bool amb_skeleton_refuse(const Skeleton *skeleton, amble_error *error, const char *format, ...) {
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return amb_fail(error, AMBLE_INVALID, "rig \"%s\": %s", skeleton->def.name, cause);
}

const char *amb_bone_name(const Skeleton *skeleton, int bone) {
    return skeleton->def.names && skeleton->def.names[bone] ? skeleton->def.names[bone] : "";
}

BoneLabel amb_bone_label(const Skeleton *skeleton, int bone) {
    BoneLabel label;
    const char *name = amb_bone_name(skeleton, bone);
    if (*name && strlen(name) + sizeof "\"\"" <= sizeof label.text)
        (void)snprintf(label.text, sizeof label.text, "\"%s\"", name);
    else
        (void)snprintf(label.text, sizeof label.text, "bone %d", bone);
    return label;
}

const amble_bone_hint *amb_bone_hint(const Skeleton *skeleton, int bone) {
    for (int i = skeleton->def.bone_hint_count - 1; i >= 0; i--)
        if (skeleton->def.bone_hints[i].bone == bone)
            return &skeleton->def.bone_hints[i];
    return NULL;
}

/* Returns the first root. */
static int link_children(Skeleton *skeleton) {
    Bone *bones = skeleton->bones;
    int first_root = -1;
    for (int i = 0; i < skeleton->count; i++)
        bones[i] = (Bone){.parent = skeleton->def.parents[i], .first_child = -1, .rank = -1};
    for (int i = skeleton->count - 1; i >= 0; i--) {
        int *first = bones[i].parent < 0 ? &first_root : &bones[bones[i].parent].first_child;
        bones[i].next_sibling = *first;
        *first = i;
    }
    return first_root;
}

static bool sort_bones(Skeleton *skeleton, amble_error *error) {
    Bone *bones = skeleton->bones;
    int rank = 0;
    for (int bone = link_children(skeleton); bone >= 0;) {
        skeleton->order[rank] = bone;
        bones[bone].rank = rank++;
        int next = bones[bone].first_child;
        for (; next < 0 && bone >= 0; bone = bones[bone].parent) {
            bones[bone].end_rank = rank;
            next = bones[bone].next_sibling;
        }
        bone = next;
    }
    for (int i = 0; i < skeleton->count; i++)
        if (bones[i].rank < 0)
            return amb_skeleton_refuse(skeleton, error, "the parents of %s run in a circle",
                                       amb_bone_label(skeleton, i).text);
    return true;
}

static bool place_bones(Skeleton *skeleton, amble_error *error) {
    for (int rank = 0; rank < skeleton->count; rank++) {
        int index = skeleton->order[rank];
        Bone *bone = &skeleton->bones[index];
        amble_matrix matrix = amble_matrix_from_transform(&skeleton->def.transforms[index]);
        Frame rest = frame_from(&matrix);
        if (bone->parent >= 0) {
            const Bone *parent = &skeleton->bones[bone->parent];
            rest = chained(parent->rest, rest);
            bone->depth = parent->depth + 1;
        }
        bone->rest = rest;
        if (bone->depth >= DEEPEST)
            return amb_fail(error, AMBLE_LIMIT, "rig \"%s\": its bones nest more than %d deep",
                            skeleton->def.name, DEEPEST);
        Basis b = rest.basis;
        if (!(length(rest.origin) + length(b.x) + length(b.y) + length(b.z) < FARTHEST))
            return amb_skeleton_refuse(skeleton, error, "the transforms down to %s are huge",
                                       amb_bone_label(skeleton, index).text);
    }
    return true;
}

/* A counting sort by the rank of each vertex's heaviest bone. */
static void sort_points(Skeleton *skeleton) {
    const amble_skeleton_def *def = &skeleton->def;
    Bone *bones = skeleton->bones;
    for (int v = 0; v < def->vertex_count; v++) {
        const amble_influence *influence = &def->influences[v];
        int heaviest = heaviest_bone(influence);
        for (int i = 0; i < 4; i++) {
            if (!(influence->weights[i] > 0))
                continue;
            Bone *bone = &bones[influence->bones[i]];
            bone->moves_vertices = true;
            if (influence->bones[i] != heaviest)
                bone->shares_vertices = bones[heaviest].shares_vertices = true;
        }
        if (heaviest >= 0)
            bones[heaviest].end_point++;
    }
    for (int rank = 0; rank < skeleton->count; rank++) {
        Bone *bone = &bones[skeleton->order[rank]];
        bone->first_point = skeleton->point_count;
        skeleton->point_count += bone->end_point;
        bone->end_point = bone->first_point;
    }
    for (int v = 0; v < def->vertex_count; v++) {
        int bone = heaviest_bone(&def->influences[v]);
        if (bone >= 0)
            skeleton->points[bones[bone].end_point++] = vec_from(def->vertices[v]);
    }
    for (int i = 0; i < skeleton->count; i++)
        bones[i].subtree_end_point = bones[skeleton->order[bones[i].end_rank - 1]].end_point;
}

/* Release it whether or not this succeeds. */
static bool read_skeleton(Skeleton *skeleton, const amble_skeleton_def *def, amble_error *error) {
    *skeleton = (Skeleton){0};
    if (!amb_skeleton_check(skeleton, def, error))
        return false;
    const amble_allocator *allocator = &skeleton->def.allocator;
    skeleton->bones = amb_allocate(allocator, (size_t)skeleton->count, sizeof(Bone), error);
    skeleton->order = amb_allocate(allocator, (size_t)skeleton->count, sizeof(int), error);
    skeleton->points =
        amb_allocate(allocator, (size_t)skeleton->def.vertex_count, sizeof(Vec), error);
    if (!skeleton->bones || !skeleton->order || !skeleton->points || !sort_bones(skeleton, error) ||
        !place_bones(skeleton, error))
        return false;
    sort_points(skeleton);
    return true;
}

static void release_skeleton(Skeleton *skeleton) {
    const amble_allocator *allocator = &skeleton->def.allocator;
    amb_release(allocator, (void *)skeleton->def.mechanics);
    amb_release(allocator, (void *)skeleton->def.legs);
    amb_release(allocator, (void *)skeleton->def.bone_hints);
    amb_release(allocator, skeleton->bones);
    amb_release(allocator, skeleton->order);
    amb_release(allocator, skeleton->points);
}

amble_rig *amb_rig_from_skeleton(const amble_skeleton_def *def, amble_error *error) {
    Skeleton skeleton;
    amble_rig *rig = NULL;
    if (read_skeleton(&skeleton, def, error))
        rig = skeleton.def.mechanics ? amb_rig_from_mechanism(&skeleton, error)
                                     : amb_rig_from_character(&skeleton, error);
    release_skeleton(&skeleton);
    return rig;
}
