/* One body of each kind: built from parts, found in a skinned skeleton, and found in a robot. */
#include "mechanism/machines.h"
#include "platforms/stage.h"

enum {
    MOST_VERTICES = 4096,
    CORNERS = 8,
};

typedef struct {
    int parents[AMBLE_MAX_JOINTS];
    amble_transform transforms[AMBLE_MAX_JOINTS];
    amble_vec3 vertices[MOST_VERTICES];
    amble_influence influences[MOST_VERTICES];
} Skinned;

/* A box round each part. Returns how many vertices that makes. */
static int skin(Skinned *skinned, const amble_rig *rig) {
    int count = CORNERS * amble_rig_part_count(rig);
    need(count <= MOST_VERTICES, "skinning a body");
    for (int i = 0; i < count; i++) {
        const amble_part *part = amble_rig_part(rig, i / CORNERS);
        amble_matrix to_body =
            amble_matrix_multiply(&amble_rig_joint(rig, part->joint)->rest, &part->matrix);
        amble_vec3 corner = {i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f};
        skinned->vertices[i] = amble_matrix_apply(&to_body, corner);
        skinned->influences[i] = (amble_influence){{(uint16_t)part->joint}, {1}};
    }
    return count;
}

/* Its bones have no names or roles, so all of it must be found again. */
static amble_rig *found_again(const amble_rig *rig) {
    static Skinned skinned;
    amble_skeleton_def def = amble_skeleton_defaults();
    def.name = amble_rig_name(rig);
    def.bone_count = amble_rig_joint_count(rig);
    for (int i = 0; i < def.bone_count; i++) {
        skinned.parents[i] = amble_rig_joint(rig, i)->parent;
        skinned.transforms[i] = amble_transform_from_matrix(&amble_rig_joint(rig, i)->attachment);
    }
    def.parents = skinned.parents;
    def.transforms = skinned.transforms;
    def.vertex_count = skin(&skinned, rig);
    def.vertices = skinned.vertices;
    def.influences = skinned.influences;
    return amble_rig_from_skeleton(&def, &stage_error);
}

static amble_rig *robot_of(Machine machine) {
    amble_skeleton_def def = def_of(&machine);
    def.up = YAW;
    def.forward = ROLL;
    return amble_rig_from_skeleton(&def, &stage_error);
}

void create_bodies(amble_rig *bodies[BODY_COUNT]) {
    need(!amble_builtin_name(BUILTIN_COUNT), "taking every built-in body");
    int count = 0, hands[2];
    for (int i = 0; i < BUILTIN_COUNT; i++)
        bodies[count++] = amble_rig_builtin(amble_builtin_name(i), NULL, &stage_error);
    for (int i = 0; i < BUILTIN_COUNT; i++)
        bodies[count++] = found_again(bodies[i]);
    bodies[count++] = robot_of(dog(bent_shin, 1200));
    bodies[count++] = robot_of(dog(geared_shin, 1200));
    bodies[count++] = robot_of(humanoid(true, hands));
    bodies[count++] = robot_of(insect(true));
    for (int i = 0; i < count; i++)
        need(bodies[i] != NULL, "making a body");
}
