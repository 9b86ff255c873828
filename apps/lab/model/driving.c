/* What the user does to the walker, each as a cue. */
#include "model/session.h"

#include "model/anatomy.h"
#include "model/cues.h"
#include "model/trip.h"
#include "model/twin.h"

/* Seconds that a change takes while the simulation runs. Halted, it shows at once. */
static const float POSE_EASE = 0.15f;
static const float AIM_EASE = 0.5f;

float session_pace(const Session *session) {
    return amble_rig_pace(session_rig(session), session_body_height(session));
}

amble_command session_command_limits(const Session *session) {
    amble_command limits =
        amble_rig_command_limits(session_rig(session), session_entry(session)->height);
    limits.speed = fminf(floorf(limits.speed * 100) / 100, limits.speed);
    limits.strafe = fminf(floorf(limits.strafe * 100) / 100, limits.strafe);
    limits.turn = floorf(limits.turn);
    return limits;
}

/* The sine walk's twin is moved too, so that it stays alongside. */
static bool perform(Session *session, amble_cue *cue) {
    session_settle(session);
    if (!session_perform(session, DRIVEN, cue))
        return false;
    if (session_twin(session) >= 0 && cue_moves_walker(cue)) {
        amble_cue alongside = twin_cue(session->run, *cue);
        session_perform(session, session_twin(session), &alongside);
    }
    return true;
}

static void cancel_driving(Session *session, int entry, long now) {
    const amble_scene_walker *script = amble_player_scene(session->player)->walkers[entry];
    for (int i = script->cue_count - 1; i >= 0; i--) {
        if (!cue_drives_after(script->cues[i], now))
            continue;
        Deed displaced = {.tick = now, .entry = entry, .cue = *script->cues[i]};
        g_array_append_val(session->history.displaced, displaced);
        amble_player_cancel_cue(session->player, entry, i, NULL);
    }
    cues_drop_drive_after(session->run->walkers[entry], now);
}

/* Performs a cue in place of all the driving that the scene has to come. */
static bool take_over(Session *session, amble_cue *cue) {
    /* A scene may not both set out on a trip and be driven at time 0. */
    if (session_settle(session) == 0 && trip_is_planned(session->run->walkers[DRIVEN])) {
        bool running = session->running;
        session_step(session);
        session->running = running;
    }
    if (!perform(session, cue))
        return false;
    long now = session_settle(session);
    cancel_driving(session, DRIVEN, now);
    if (session_twin(session) >= 0)
        cancel_driving(session, session_twin(session), now);
    return true;
}

void session_drive(Session *session, amble_command command) {
    amble_command limits = session_command_limits(session);
    command.speed = CLAMP(command.speed, -limits.speed, limits.speed);
    command.turn = CLAMP(command.turn, -limits.turn, limits.turn);
    command.strafe = CLAMP(command.strafe, -limits.strafe, limits.strafe);
    take_over(session, &(amble_cue){.kind = AMBLE_CUE_DRIVE, .command = command});
}

bool session_go(Session *session, amble_point goal, float speed) {
    amble_cue cue = {.kind = AMBLE_CUE_GO, .target = goal, .command.speed = speed, .heading = NAN};
    return take_over(session, &cue);
}

amble_command session_command(const Session *session) {
    return trip_is_under_way(session) ? (amble_command){0} : session_state(session).command;
}

void session_jump(Session *session) {
    perform(session, &(amble_cue){.kind = AMBLE_CUE_JUMP});
}

void session_shove(Session *session, amble_vec3 velocity) {
    perform(session, &(amble_cue){.kind = AMBLE_CUE_SHOVE, .velocity = velocity});
}

static void change_posture(Session *session, int joint, amble_cue cue) {
    const amble_rig *rig = session_rig(session);
    cue.joint = joint < 0 ? NULL : (char *)amble_rig_joint(rig, joint)->name;
    cue.seconds = session->running ? cue.seconds : 0;
    if (!perform(session, &cue))
        return;
    session_do(session, (Deed){.kind = DEED_NOTE, .cue = cue});
    /* A recording must stay what the user saw, whatever is tried before it is saved. */
    if (!session->recording_unsaved) {
        cues_add_at_start(session_entry(session), &cue);
        session->changed = true;
    }
}

void session_set_gait(Session *session, amble_gait gait) {
    change_posture(session, -1, (amble_cue){.kind = AMBLE_CUE_GAIT, .gait = gait});
}

void session_set_style(Session *session, amble_style style) {
    change_posture(session, -1, (amble_cue){.kind = AMBLE_CUE_STYLE, .style = style});
}

amble_style session_style(const Session *session) {
    amble_style style = amble_style_defaults();
    amble_walker_get_style(session_world(session), session_walker(session), &style, NULL);
    return style;
}

amble_vec3 session_angles(const Session *session, int joint) {
    amble_vec3 angles = session->posture.joints[joint].angles;
    if (!session->posture.joints[joint].posed)
        amble_walker_get_angles(session_world(session), session_walker(session), joint, &angles,
                                NULL);
    return angles;
}

void session_pose(Session *session, int joint, amble_vec3 angles) {
    angles = anatomy_within_limits(amble_rig_joint(session_rig(session), joint), angles);
    change_posture(session, joint,
                   (amble_cue){.kind = AMBLE_CUE_POSE, .angles = angles, .seconds = POSE_EASE});
}

void session_aim(Session *session, amble_point target) {
    change_posture(session, -1,
                   (amble_cue){.kind = AMBLE_CUE_AIM, .target = target, .seconds = AIM_EASE});
}

void session_release(Session *session, int joint) {
    change_posture(session, joint, (amble_cue){.kind = AMBLE_CUE_RELEASE, .seconds = AIM_EASE});
}

void session_edit(Session *session, int joint, amble_edit edit) {
    change_posture(session, joint, (amble_cue){.kind = AMBLE_CUE_EDIT, .edit = edit});
}

void session_fire(Session *session) {
    session_settle(session);
    session_do(session, (Deed){.kind = DEED_SHOT});
}

/* Gives the limbs back to the gait, then poses again those that the user holds. */
static void release_limbs(Session *session) {
    const amble_rig *rig = session_rig(session);
    amble_cue swung;
    for (int limb = 0; limb < SINE_WALK_JOINTS; limb++)
        if (sine_walk_cue(&session->sine, rig, limb, 0, &swung))
            session_perform(session, DRIVEN,
                            &(amble_cue){.kind = AMBLE_CUE_RELEASE, .joint = swung.joint});
    for (int joint = 0; joint < amble_rig_joint_count(rig); joint++) {
        amble_cue pose = {.kind = AMBLE_CUE_POSE,
                          .joint = (char *)amble_rig_joint(rig, joint)->name,
                          .angles = session->posture.joints[joint].angles};
        if (session->posture.joints[joint].posed)
            session_perform(session, DRIVEN, &pose);
    }
}

void session_set_sine_mode(Session *session, SineMode mode) {
    SineMode before = session->sine.mode;
    if (mode == before)
        return;
    session_settle(session);
    session->sine.mode = mode;
    if (mode == SINE_BESIDE || before == SINE_BESIDE) {
        if (!session_restart(session))
            session->sine.mode = before;
        return;
    }
    if (mode == SINE_OFF)
        release_limbs(session);
    session_restart_sine(session);
}
