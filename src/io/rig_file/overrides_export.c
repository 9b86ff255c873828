/* What was found in a model, as the overrides that would give the same. */
#include "io/rig_file/rig_file.h"
#include "io/rig_file/values.h"
#include "model/vectors.h"

/* Its name, unless it has none or shares it. */
static json_t *bone_json(const amble_rig *rig, int bone) {
    const char *name = amble_rig_bone(rig, bone)->name;
    bool is_unique = *name != '\0';
    for (int i = 0; is_unique && i < amble_rig_bone_count(rig); i++)
        is_unique = i == bone || !g_str_equal(amble_rig_bone(rig, i)->name, name);
    return is_unique ? json_string(name) : json_integer(bone);
}

static void set_bone(json_t *object, const char *field, const amble_rig *rig, int bone) {
    if (bone >= 0)
        json_object_set_new(object, field, bone_json(rig, bone));
}

static json_t *leg_json(const amble_rig *rig, const amble_leg_hint *leg) {
    json_t *object = json_object();
    set_bone(object, "hip", rig, leg->hip);
    set_bone(object, "ankle", rig, leg->ankle);
    set_bone(object, "toe", rig, leg->toe);
    set_bone(object, "foot", rig, leg->foot);
    if (!vec3_is_zero(leg->knee))
        json_object_set_new(object, "knee", amb_direction_json(leg->knee, BODY_WORDS));
    json_object_set_new(object, "stance", amb_vec3_json(leg->stance, LENGTH_DECIMALS));
    return object;
}

/* Legs have their roles from "legs", and the pelvis from the legs. */
static amble_role role_of(const amble_rig *rig, int bone) {
    const amble_joint *joint = amble_rig_joint(rig, amble_rig_bone(rig, bone)->joint);
    bool is_told = joint && joint->bone == bone && joint->leg < 0 && joint->parent >= 0;
    return is_told ? joint->role : AMBLE_ROLE_NONE;
}

static json_t *bones_json(const amble_rig *rig, const json_t *given) {
    json_t *list = json_array();
    for (int bone = 0; bone < amble_rig_bone_count(rig); bone++) {
        g_autofree char *key = g_strdup_printf("%d", bone);
        json_t *told = json_object_get(given, key);
        if (!told && role_of(rig, bone) == AMBLE_ROLE_NONE)
            continue;
        json_t *object = json_pack("{so}", "bone", bone_json(rig, bone));
        if (role_of(rig, bone) != AMBLE_ROLE_NONE)
            json_object_set_new(object, "role", json_string(amble_role_name(role_of(rig, bone))));
        json_object_update_missing(object, told);
        json_array_append_new(list, object);
    }
    return list;
}

void amb_export_overrides(json_t *document, const amble_rig *rig, json_t *given) {
    const amble_skeleton *skeleton = amble_rig_skeleton(rig);
    json_object_set_new(document, "up", amb_direction_json(skeleton->up, AXIS_WORDS));
    json_object_set_new(document, "forward", amb_direction_json(skeleton->forward, AXIS_WORDS));
    json_object_set_new(document, "keep_pose",
                        json_boolean(json_is_true(json_object_get(given, "keep_pose"))));
    if (json_object_get(given, "crouch"))
        json_object_set(document, "crouch", json_object_get(given, "crouch"));
    g_autoptr(json_t) legs = json_array();
    for (int i = 0; amble_rig_leg_hint(rig, i); i++)
        json_array_append_new(legs, leg_json(rig, amble_rig_leg_hint(rig, i)));
    if (json_array_size(legs) > 0)
        json_object_set(document, "legs", legs);
    json_object_set_new(document, "bones", bones_json(rig, json_object_get(given, "bones")));
}
