#include "scene/suits.h"

#include "model/failure.h"
#include "scene/check.h"

#include <math.h>

static const float HIGHEST_JUMP = 2; /* leg lengths */

/* So that a limit in a message is itself allowed. */
static double rounded_down(float limit) {
    return floor(limit * 100.0) / 100;
}

static bool can_go(float asked, float limit, const char *name, const char *unit,
                   const amble_rig *rig, amble_error *error) {
    return fabsf(asked) <= limit ||
           FAIL(error, AMBLE_LIMIT, "%s: %g is too fast; at this size, %s manages %g %s at most",
                name, asked, amble_rig_name(rig), rounded_down(limit), unit);
}

static bool can_drive(amble_command command, const Breed *breed, amble_error *error) {
    const amble_rig *rig = breed->model->rig;
    amble_command limits = amble_rig_command_limits(rig, breed->shortest);
    if (amble_rig_skeleton(rig)->is_mechanism) /* it slows down to what its motors allow */
        return true;
    return can_go(command.speed, limits.speed, "speed", "m/s", rig, error) &&
           can_go(command.turn, limits.turn, "turn", "degrees/s", rig, error) &&
           can_go(command.strafe, limits.strafe, "strafe", "m/s", rig, error);
}

static bool can_travel(float speed, const char *name, const Breed *breed, amble_error *error) {
    const amble_rig *rig = breed->model->rig;
    return speed == 0 || amble_rig_skeleton(rig)->is_mechanism ||
           can_go(speed, amble_rig_command_limits(rig, breed->shortest).speed, name, "m/s", rig,
                  error);
}

static bool can_jump(float height, const Breed *breed, amble_error *error) {
    float limit = HIGHEST_JUMP * leg_length_at(breed->model->rig, breed->shortest);
    return height <= limit ||
           FAIL(error, AMBLE_LIMIT,
                "jump.height: %g is too high; at this size, %s manages %g m at most", height,
                amble_rig_name(breed->model->rig), rounded_down(limit));
}

static bool has_joint(const amble_cue *cue, const amble_rig *rig, amble_error *error) {
    if (!cue->joint || amble_rig_find_joint(rig, cue->joint) >= 0)
        return true;
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < amble_rig_joint_count(rig); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", amble_rig_joint(rig, i)->name);
    return FAIL(error, AMBLE_INVALID, "%s.joint: %s has no joint \"%s\"; its joints are %s",
                amb_cue_name(cue->kind), amble_rig_name(rig), cue->joint, names->str);
}

static bool has_leg(const amble_cue *cue, const amble_rig *rig, amble_error *error) {
    if (amble_rig_leg(rig, cue->leg))
        return true;
    g_autoptr(GString) legs = g_string_new(NULL);
    for (int i = 0; i < amble_rig_leg_count(rig); i++)
        g_string_append_printf(legs, "%s%d (%s)", i ? ", " : "", i,
                               amble_rig_joint(rig, amble_rig_leg(rig, i)->joints[0])->name);
    return FAIL(error, AMBLE_INVALID, "%s.leg: %s has no leg %d; its legs are %s",
                amb_cue_name(cue->kind), amble_rig_name(rig), cue->leg, legs->str);
}

static bool has_gait(amble_gait gait, const amble_rig *rig, amble_error *error) {
    if (gait == AMBLE_GAIT_AUTO || amble_rig_has_gait(rig, gait))
        return true;
    g_autoptr(GString) names = g_string_new(amble_gait_name(AMBLE_GAIT_AUTO));
    for (amble_gait other = AMBLE_GAIT_AUTO + 1; amble_gait_name(other); other++)
        if (amble_rig_has_gait(rig, other))
            g_string_append_printf(names, ", %s", amble_gait_name(other));
    return FAIL(error, AMBLE_INVALID, "gait: %s has no gait \"%s\"; its gaits are %s",
                amble_rig_name(rig), amble_gait_name(gait), names->str);
}

static bool cue_suits(const amble_cue *cue, const Breed *breed, amble_error *error) {
    const amble_rig *rig = breed->model->rig;
    switch (cue->kind) {
    case AMBLE_CUE_DRIVE:
        return can_drive(cue->command, breed, error);
    case AMBLE_CUE_GO:
        return can_travel(cue->command.speed, "go.speed", breed, error);
    case AMBLE_CUE_GAIT:
        return has_gait(cue->gait, rig, error);
    case AMBLE_CUE_JUMP:
        return can_jump(cue->height, breed, error);
    case AMBLE_CUE_REACH:
    case AMBLE_CUE_DISABLE:
    case AMBLE_CUE_RESTORE:
        return has_leg(cue, rig, error);
    default:
        return has_joint(cue, rig, error);
    }
}

static bool walker_suits(const amble_scene_walker *walker, const Breed *breed, amble_error *error) {
    if (!has_gait(walker->gait, breed->model->rig, error) ||
        !can_travel(walker->speed, "speed", breed, error))
        return false;
    for (int i = 0; i < walker->path_count; i++)
        if (!can_travel(walker->path[i]->speed, "speed", breed, error))
            return amb_fail_in_list(error, "path", i);
    for (int i = 0; i < walker->cue_count; i++)
        if (!cue_suits(walker->cues[i], breed, error))
            return amb_fail_in_cue(error, i);
    return true;
}

bool amb_cue_suits(const amble_cue *cue, const Troop *troop, amble_error *error) {
    for (int i = 0; i < troop->breed_count; i++)
        if (!cue_suits(cue, &troop->breeds[i], error))
            return false;
    return true;
}

bool amb_walker_suits(const Troop *troop, amble_error *error) {
    for (int i = 0; i < troop->breed_count; i++)
        if (!walker_suits(troop->walker, &troop->breeds[i], error))
            return false;
    return true;
}
