#include "scene/cue.h"

#include "model/failure.h"
#include "scene/check.h"
#include "scene/march.h"
#include "scene/trip.h"

#include <math.h>

static const float USUAL_JUMP = 0.4f; /* leg lengths */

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
