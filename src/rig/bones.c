/* A rig's bones, and what was found about them. */
#include "base/memory.h"
#include "rig/rig.h"

const amble_skeleton *amble_rig_skeleton(const amble_rig *rig) {
    return rig ? &rig->skeleton : NULL;
}

int amble_rig_bone_count(const amble_rig *rig) {
    return rig ? rig->bone_count : 0;
}

const amble_bone *amble_rig_bone(const amble_rig *rig, int index) {
    return index >= 0 && index < amble_rig_bone_count(rig) ? &rig->bones[index] : NULL;
}

const amble_finding *amble_rig_finding(const amble_rig *rig, int index) {
    return rig && index >= 0 && index < rig->finding_count ? &rig->findings[index] : NULL;
}

const amble_leg_hint *amble_rig_leg_hint(const amble_rig *rig, int leg) {
    return rig && leg >= 0 && leg < rig->leg_hint_count ? &rig->leg_hints[leg] : NULL;
}

bool amb_rig_add_own_bones(amble_rig *rig, amble_error *error) {
    size_t count = (size_t)rig->joint_count;
    rig->skeleton =
        (amble_skeleton){.up = {0, 1, 0}, .forward = {0, 0, 1}, .to_body = amble_matrix_identity()};
    rig->bones = amb_allocate(&rig->allocator, count, sizeof *rig->bones, error);
    rig->bone_order = amb_allocate(&rig->allocator, count, sizeof *rig->bone_order, error);
    if (!rig->bones || !rig->bone_order)
        return false;
    for (int i = 0; i < rig->joint_count; i++) {
        const amble_joint *joint = &rig->joints[i];
        amble_bone bone = {amb_rig_copy_text(rig, joint->name, error), joint->parent,
                           amble_transform_from_matrix(&joint->attachment), i,
                           amble_matrix_identity()};
        if (!bone.name)
            return false;
        bone.rest.scale = (amble_vec3){1, 1, 1};
        rig->bone_order[i] = i;
        rig->bones[rig->bone_count++] = bone;
    }
    return true;
}
