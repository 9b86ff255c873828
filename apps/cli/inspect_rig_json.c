/* A body, described for a program. */
#include "inspect_rig.h"
#include "terminal.h"
#include "words.h"

#include <math.h>

/* JSON has no infinity. Adding zero turns -0 into 0. */
static json_t *number_json(float number) {
    return isfinite(number) ? json_real(number + 0.0) : json_null();
}

static json_t *vec3_json(amble_vec3 v) {
    return json_pack("[ooo]", number_json(v.x), number_json(v.y), number_json(v.z));
}

static json_t *position_json(const RigReport *report, const amble_matrix *frame) {
    float scale = report->scale;
    return vec3_json(
        (amble_vec3){scale * frame->m[0][3], scale * frame->m[1][3], scale * frame->m[2][3]});
}

static json_t *mechanics_json(const RigReport *report, const amble_joint *joint) {
    const char *name = amble_urdf_joint_name(report->model, joint->bone);
    return json_pack("{so? so so so so si so}", "name", name ? json_text(name) : NULL, "stance",
                     number_json(joint->position), "low",
                     number_json(joint->position + joint->low.x), "high",
                     number_json(joint->position + joint->high.x), "top_speed",
                     number_json(joint->top_speed > 0 ? joint->top_speed : INFINITY), "follows",
                     joint->follows, "ratio", number_json(joint->ratio));
}

static json_t *joint_json(const RigReport *report, const amble_joint *joint) {
    json_t *json = json_pack(
        "{so si si si ss ss so so so}", "name", json_text(joint->name), "parent", joint->parent,
        "bone", joint->bone, "leg", joint->leg, "role", amble_role_name(joint->role), "kind",
        joint_kind_name(joint->kind), "position", position_json(report, &joint->rest), "low",
        vec3_json(joint->low), "high", vec3_json(joint->high));
    if (has_one_axis(joint))
        json_object_set_new(json, "axis", vec3_json(joint->axis));
    if (has_one_axis(joint) && is_robot(report->rig))
        json_object_set_new(json, "mechanics", mechanics_json(report, joint));
    return json;
}

static json_t *leg_json(const amble_rig *rig, int index) {
    const amble_leg *leg = amble_rig_leg(rig, index);
    const amble_leg_hint *found = amble_rig_leg_hint(rig, index);
    json_t *joints = json_array(), *names = json_array();
    for (int i = 0; i < leg->joint_count; i++) {
        json_array_append_new(joints, json_integer(leg->joints[i]));
        json_array_append_new(names, json_text(amble_rig_joint(rig, leg->joints[i])->name));
    }
    json_t *json = json_pack("{so so si si}", "joints", joints, "names", names, "foot", leg->foot,
                             "toe", leg->toe);
    if (found)
        json_object_set_new(json, "knee", vec3_json(found->knee));
    if (found && found->foot >= 0)
        json_object_set_new(json, "control", json_text(amble_rig_bone(rig, found->foot)->name));
    return json;
}

static json_t *markers_json(const RigReport *report) {
    const amble_rig *rig = report->rig;
    json_t *markers = json_array();
    for (int i = 0; i < amble_rig_marker_count(rig); i++) {
        const amble_marker *marker = amble_rig_marker(rig, i);
        amble_matrix rest =
            amble_matrix_multiply(&amble_rig_joint(rig, marker->joint)->rest, &marker->matrix);
        json_array_append_new(markers,
                              json_pack("{so si so}", "name", json_text(marker->name), "joint",
                                        marker->joint, "position", position_json(report, &rest)));
    }
    return markers;
}

static json_t *gaits_json(const amble_rig *rig) {
    json_t *gaits = json_array();
    for (amble_gait gait = AMBLE_GAIT_AUTO + 1; amble_gait_name(gait); gait++)
        if (amble_rig_has_gait(rig, gait))
            json_array_append_new(gaits, json_string(amble_gait_name(gait)));
    return gaits;
}

static json_t *limits_json(const RigReport *report) {
    amble_command limits = amble_rig_command_limits(report->rig, report->height);
    return json_pack("{sf sf sf sf sf sf}", "speed", shown_limit(limits.speed), "turn",
                     shown_limit(limits.turn), "strafe", shown_limit(limits.strafe), "step_up",
                     report->ground.step_up, "drop", report->ground.drop, "slope",
                     report->ground.slope);
}

static json_t *bones_json(const amble_rig *rig) {
    json_t *bones = json_array();
    for (int i = 0; i < amble_rig_bone_count(rig); i++) {
        const amble_bone *bone = amble_rig_bone(rig, i);
        json_array_append_new(bones, json_pack("{so si si}", "name", json_text(bone->name),
                                               "parent", bone->parent, "joint", bone->joint));
    }
    return bones;
}

static void add_what_was_found(json_t *json, const RigReport *report) {
    const amble_skeleton *skeleton = amble_rig_skeleton(report->rig);
    json_t *findings = json_array(), *warnings = json_array();
    const amble_finding *finding;
    for (int i = 0; (finding = amble_rig_finding(report->rig, i)); i++)
        if (!finding->is_warning)
            json_array_append_new(findings, json_pack("{so si}", "text", json_text(finding->text),
                                                      "leg", finding->leg));
    const char *warning;
    for (int i = 0; (warning = amble_model_warning(report->model, report->height, i)); i++)
        json_array_append_new(warnings, json_text(warning));
    json_object_set_new(json, "file", json_text(amble_model_file(report->model)));
    json_object_set_new(json, "robot", json_boolean(skeleton->is_mechanism));
    json_object_set_new(json, "up", vec3_json(skeleton->up));
    json_object_set_new(json, "forward", vec3_json(skeleton->forward));
    json_object_set_new(json, "findings", findings);
    json_object_set_new(json, "warnings", warnings);
    json_object_set_new(json, "bones", bones_json(report->rig));
}

json_t *rig_json(const RigReport *report) {
    const amble_rig *rig = report->rig;
    json_t *joints = json_array(), *legs = json_array();
    for (int i = 0; i < amble_rig_joint_count(rig); i++)
        json_array_append_new(joints, joint_json(report, amble_rig_joint(rig, i)));
    for (int i = 0; i < amble_rig_leg_count(rig); i++)
        json_array_append_new(legs, leg_json(rig, i));

    json_t *json = json_pack("{ss so}", "type", "rig", "name", json_text(amble_rig_name(rig)));
    json_object_set_new(json, "height", json_real(report->scale * amble_rig_height(rig)));
    json_object_set_new(json, "leg_length", json_real(report->scale * amble_rig_leg_length(rig)));
    json_object_set_new(json, "pace", json_real(amble_rig_pace(rig, report->height)));
    json_object_set_new(json, "limits", limits_json(report));
    json_object_set_new(json, "gaits", gaits_json(rig));
    json_object_set_new(json, "markers", markers_json(report));
    json_object_set_new(json, "parts", json_integer(amble_rig_part_count(rig)));
    json_object_set_new(json, "legs", legs);
    json_object_set_new(json, "joints", joints);
    if (amble_model_file(report->model))
        add_what_was_found(json, report);
    return json;
}
