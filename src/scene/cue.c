#include "scene/cue.h"

#include "model/failure.h"
#include "scene/check.h"
#include "scene/trip.h"

#include <math.h>

/* In leg lengths. */
static const float USUAL_JUMP = 0.4f, HIGHEST_JUMP = 2;

int64_t amb_cue_tick(const amble_cue *cue) {
    return llround(cue->time * AMBLE_TICK_RATE);
}

/* The head, or for a body with none the top of its spine, or else its root. */
static int joint_that_looks(const amble_rig *rig) {
    int found = 0;
    for (int i = 0; i < amble_rig_joint_count(rig); i++) {
        if (amble_rig_joint(rig, i)->role == AMBLE_ROLE_HEAD)
            return i;
        if (amble_rig_joint(rig, i)->role == AMBLE_ROLE_SPINE)
            found = i;
    }
    return found;
}

/* ---- What a body can do ---------------------------------------------------------------------- */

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

/* ---- Performing ------------------------------------------------------------------------------ */

/* A cue as one troop takes it. */
typedef struct Act {
    const amble_cue *cue;
    amble_world *world;
    const Troop *troop;
    int joints[1 + AMBLE_MAX_MIX]; /* in each breed */
    amble_walker_state first;      /* of the first member, before the cue */
} Act;

static bool changes_nothing(const amble_edit *edit) {
    amble_vec3 move = edit->translation, turn = edit->rotation, scale = edit->scale;
    return move.x == 0 && move.y == 0 && move.z == 0 && turn.x == 0 && turn.y == 0 && turn.z == 0 &&
           scale.x == 1 && scale.y == 1 && scale.z == 1;
}

/* A group forms up again there. */
static bool teleport(const Act *act, int member, amble_error *error) {
    const Member *own = &act->troop->members[member];
    float heading = isnan(act->cue->heading) ? act->first.heading - act->troop->members[0].heading
                                             : act->cue->heading;
    return amble_walker_teleport(act->world, act->troop->actors[member].walker,
                                 amb_member_place(own, act->cue->target, heading),
                                 heading + own->heading, error);
}

/* The target is the first member's, and each of the others has its own in the same direction. */
static bool reach(const Act *act, const amble_actor *actor, amble_error *error) {
    amble_point first = act->first.position, own = amb_actor_state(act->world, actor).position;
    amble_point target = act->cue->target;
    target.x += own.x - first.x;
    target.y += own.y - first.y;
    target.z += own.z - first.z;
    return amble_walker_reach(act->world, actor->walker, act->cue->leg, target, act->cue->seconds,
                              error);
}

static bool perform(const Act *act, int member, amble_error *error) {
    const amble_cue *cue = act->cue;
    amble_world *world = act->world;
    const Member *own = &act->troop->members[member];
    amble_walker walker = act->troop->actors[member].walker;
    int joint = act->joints[own->breed];
    switch (cue->kind) {
    case AMBLE_CUE_DRIVE:
        return amble_walker_command(world, walker, cue->command, error);
    case AMBLE_CUE_POSE:
        return amble_walker_pose(world, walker, joint, cue->angles, cue->seconds, error);
    case AMBLE_CUE_AIM:
    case AMBLE_CUE_LOOK:
        return amble_walker_aim(world, walker, joint, cue->target, cue->seconds, error);
    case AMBLE_CUE_RELEASE:
        return amble_walker_release(world, walker, joint, cue->seconds, error);
    case AMBLE_CUE_EDIT:
        return amble_walker_edit(world, walker, joint,
                                 changes_nothing(&cue->edit) ? NULL : &cue->edit, error);
    case AMBLE_CUE_GAIT:
        return amble_walker_set_gait(world, walker, cue->gait, error);
    case AMBLE_CUE_STYLE: {
        amble_style style = amb_member_style(act->troop, member, &cue->style);
        return amble_walker_set_style(world, walker, &style, error);
    }
    case AMBLE_CUE_JUMP:
        return amble_walker_jump(
            world, walker,
            cue->height > 0
                ? cue->height
                : USUAL_JUMP * leg_length_at(act->troop->actors[member].model->rig, own->height),
            error);
    case AMBLE_CUE_SHOVE:
        return amble_walker_shove(world, walker, cue->velocity, error);
    case AMBLE_CUE_TELEPORT:
        return teleport(act, member, error);
    case AMBLE_CUE_REACH:
        return reach(act, &act->troop->actors[member], error);
    case AMBLE_CUE_DISABLE:
        return amble_walker_disable_leg(world, walker, cue->leg, error);
    case AMBLE_CUE_RESTORE:
        return amble_walker_restore_leg(world, walker, cue->leg, error);
    case AMBLE_CUE_GO:
        break; /* that is for the troop as a whole */
    }
    return true;
}

bool amb_cue_perform(const amble_cue *cue, amble_world *world, Troop *troop, amble_error *error) {
    if (cue->kind == AMBLE_CUE_GO)
        return amb_go(troop, world, cue, error) || FAIL_AT(error, "go");
    Act act = {cue, world, troop, .first = amb_actor_state(world, troop->actors)};
    for (int i = 0; i < troop->breed_count; i++) {
        const amble_rig *rig = troop->breeds[i].model->rig;
        int named = cue->joint ? amble_rig_find_joint(rig, cue->joint) : -1;
        act.joints[i] = cue->kind == AMBLE_CUE_LOOK ? joint_that_looks(rig) : named;
    }
    for (int member = 0; member < troop->count; member++)
        if (!perform(&act, member, error))
            return FAIL_AT(error, "%s", amb_cue_name(cue->kind));
    return cue->kind != AMBLE_CUE_DRIVE ||
           amb_beat_time(troop, world, amb_effort_of(cue->command), error);
}
