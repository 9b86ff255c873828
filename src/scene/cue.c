#include "scene/cue.h"

#include "model/failure.h"

#include <math.h>

static const char *const KIND_NAMES[] = {
    [AMBLE_CUE_DRIVE] = "speed",     [AMBLE_CUE_POSE] = "pose", [AMBLE_CUE_AIM] = "aim",
    [AMBLE_CUE_RELEASE] = "release", [AMBLE_CUE_EDIT] = "edit",
};

int64_t amb_cue_tick(const amble_cue *cue) {
    return llround(cue->time * AMBLE_TICK_RATE);
}

static bool can_go(float asked, float limit, const char *name, const char *unit,
                   const amble_rig *rig, amble_error *error) {
    if (fabsf(asked) <= limit)
        return true;
    /* Rounded down, so that the figure in the message is itself allowed. */
    return FAIL(error, AMBLE_LIMIT, "%s: %g is too fast; at this size, %s manages %g %s at most",
                name, asked, amble_rig_name(rig), floor(limit * 100.0) / 100, unit);
}

static bool fail_with_joints(const amble_cue *cue, const amble_rig *rig, amble_error *error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < amble_rig_joint_count(rig); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", amble_rig_joint(rig, i)->name);
    return FAIL(error, AMBLE_INVALID, "%s.joint: %s has no joint \"%s\"; its joints are %s",
                KIND_NAMES[cue->kind], amble_rig_name(rig), cue->joint, names->str);
}

bool amb_cue_suits(const amble_cue *cue, const amble_rig *rig, float height, amble_error *error) {
    if (cue->kind != AMBLE_CUE_DRIVE)
        return !cue->joint || amble_rig_find_joint(rig, cue->joint) >= 0 ||
               fail_with_joints(cue, rig, error);
    amble_command limits = amble_rig_command_limits(rig, height);
    return can_go(cue->command.speed, limits.speed, "speed", "m/s", rig, error) &&
           can_go(cue->command.turn, limits.turn, "turn", "degrees/s", rig, error) &&
           can_go(cue->command.strafe, limits.strafe, "strafe", "m/s", rig, error);
}

static bool changes_nothing(const amble_edit *edit) {
    amble_vec3 move = edit->translation, turn = edit->rotation, scale = edit->scale;
    return move.x == 0 && move.y == 0 && move.z == 0 && turn.x == 0 && turn.y == 0 && turn.z == 0 &&
           scale.x == 1 && scale.y == 1 && scale.z == 1;
}

static bool perform(const amble_cue *cue, amble_world *world, amble_walker walker, int joint,
                    amble_error *error) {
    switch (cue->kind) {
    case AMBLE_CUE_DRIVE:
        return amble_walker_command(world, walker, cue->command, error);
    case AMBLE_CUE_POSE:
        return amble_walker_pose(world, walker, joint, cue->angles, cue->seconds, error);
    case AMBLE_CUE_AIM:
        return amble_walker_aim(world, walker, joint, cue->target, cue->seconds, error);
    case AMBLE_CUE_RELEASE:
        return amble_walker_release(world, walker, joint, cue->seconds, error);
    default:
        break;
    }
    return amble_walker_edit(world, walker, joint, changes_nothing(&cue->edit) ? NULL : &cue->edit,
                             error);
}

bool amb_cue_perform(const amble_cue *cue, amble_world *world, const amble_actor *actors, int count,
                     amble_error *error) {
    int joint = cue->joint ? amble_rig_find_joint(actors->model->rig, cue->joint) : -1;
    for (int i = 0; i < count; i++)
        if (!perform(cue, world, actors[i].walker, joint, error))
            return FAIL_AT(error, "%s", KIND_NAMES[cue->kind]);
    return true;
}
