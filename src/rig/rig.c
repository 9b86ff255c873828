/* Reading and posing a finished rig. */
#include "rig/rig.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "rig/angles.h"

const char *amble_role_name(amble_role role) {
    static const char *const names[] = {"none",     "pelvis", "spine", "neck", "head",
                                        "shoulder", "elbow",  "wrist", "hip",  "knee",
                                        "ankle",    "toe",    "mount", "tail"};
    return (unsigned)role <= AMBLE_ROLE_TAIL ? names[role] : NULL;
}

const char *amb_rig_copy_text(const amble_rig *rig, const char *text, amble_error *error) {
    size_t bytes = strlen(text) + 1;
    char *copy = amb_allocate(&rig->allocator, bytes, 1, error);
    return copy ? memcpy(copy, text, bytes) : NULL;
}

void amble_rig_destroy(amble_rig *rig) {
    if (!rig)
        return;
    amble_allocator allocator = rig->allocator;
    for (int i = 0; i < rig->joint_count; i++)
        amb_release(&allocator, (void *)rig->joints[i].name);
    for (int i = 0; i < rig->marker_count; i++)
        amb_release(&allocator, (void *)rig->markers[i].name);
    for (int i = 0; i < rig->bone_count; i++)
        amb_release(&allocator, (void *)rig->bones[i].name);
    for (int i = 0; i < rig->finding_count; i++)
        amb_release(&allocator, (void *)rig->findings[i].text);
    amb_release(&allocator, (void *)rig->name);
    amb_release(&allocator, rig->surface);
    amb_release(&allocator, rig->bones);
    amb_release(&allocator, rig->bone_order);
    amb_release(&allocator, rig->findings);
    amb_release(&allocator, rig->joints);
    amb_release(&allocator, rig->parts);
    amb_release(&allocator, rig->markers);
    amb_release(&allocator, rig);
}

const char *amble_rig_name(const amble_rig *rig) {
    return rig ? rig->name : NULL;
}

float amble_rig_height(const amble_rig *rig) {
    return rig ? rig->height : 0;
}

bool amble_rig_get_style(const amble_rig *rig, amble_style *style, amble_error *error) {
    return rig ? amb_write_sized(style, &rig->style, "amble_style", error)
               : amb_fail(error, AMBLE_INVALID, "the rig is null");
}

float amble_rig_leg_length(const amble_rig *rig) {
    return rig ? rig->leg_length : 0;
}

float amble_rig_mass(const amble_rig *rig) {
    float mass = 0;
    for (int joint = 0; joint < amble_rig_joint_count(rig); joint++)
        mass += amble_rig_joint(rig, joint)->mass;
    return mass;
}

int amble_rig_joint_count(const amble_rig *rig) {
    return rig ? rig->joint_count : 0;
}

const amble_joint *amble_rig_joint(const amble_rig *rig, int index) {
    return index >= 0 && index < amble_rig_joint_count(rig) ? &rig->joints[index] : NULL;
}

int amble_rig_find_joint(const amble_rig *rig, const char *name) {
    for (int i = 0; name && i < amble_rig_joint_count(rig); i++)
        if (strcmp(rig->joints[i].name, name) == 0)
            return i;
    return -1;
}

int amble_rig_part_count(const amble_rig *rig) {
    return rig ? rig->part_count : 0;
}

const amble_part *amble_rig_part(const amble_rig *rig, int index) {
    return index >= 0 && index < amble_rig_part_count(rig) ? &rig->parts[index] : NULL;
}

int amble_rig_marker_count(const amble_rig *rig) {
    return rig ? rig->marker_count : 0;
}

const amble_marker *amble_rig_marker(const amble_rig *rig, int index) {
    return index >= 0 && index < amble_rig_marker_count(rig) ? &rig->markers[index] : NULL;
}

int amble_rig_leg_count(const amble_rig *rig) {
    return rig ? rig->leg_count : 0;
}

const amble_leg *amble_rig_leg(const amble_rig *rig, int index) {
    return index >= 0 && index < amble_rig_leg_count(rig) ? &rig->legs[index] : NULL;
}

static bool is_finite(Vec v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool check_pose(const amble_rig *rig, Frame placement, const amble_vec3 *angles, int count,
                       amble_error *error) {
    if (count != rig->joint_count)
        return amb_fail(error, AMBLE_INVALID, "rig \"%s\" has %d joints to pose, not %d", rig->name,
                        rig->joint_count, count);
    if (!is_finite(placement.basis.x) || !is_finite(placement.basis.y) ||
        !is_finite(placement.basis.z) || !is_finite(placement.origin))
        return amb_fail(error, AMBLE_INVALID, "the placement of rig \"%s\" is not finite",
                        rig->name);
    for (int i = 0; angles && i < count; i++)
        if (!is_finite(vec_from(angles[i])))
            return amb_fail(error, AMBLE_INVALID,
                            "rig \"%s\": the angles of joint \"%s\" are not finite", rig->name,
                            rig->joints[i].name);
    return true;
}

bool amble_rig_pose(const amble_rig *rig, const amble_matrix *placement, const amble_vec3 *angles,
                    amble_matrix *matrices, int count, amble_error *error) {
    if (!rig || !matrices)
        return amb_fail(error, AMBLE_INVALID, "the %s is null", rig ? "array of matrices" : "rig");
    amble_matrix root = placement ? *placement : amble_matrix_identity();
    if (!check_pose(rig, frame_from(&root), angles, count, error))
        return false;
    /* Parents come first, so one pass does the work of a recursion. */
    for (int i = 0; i < count; i++) {
        const amble_joint *joint = &rig->joints[i];
        Frame local = frame_from(&joint->attachment);
        if (angles)
            amb_joint_place(joint, angles[i], &local);
        amble_matrix to_parent = matrix_from(local);
        matrices[i] = amble_matrix_multiply(i == 0 ? &root : &matrices[joint->parent], &to_parent);
    }
    return true;
}
