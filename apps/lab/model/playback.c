/* Moving a session through time, and doing again what was done on the way. */
#include "model/playback.h"

#include "model/cues.h"

static const double TICK_TOLERANCE = 1e-6; /* sums of frame times are never exact */

static double ticks_now(const Session *session) {
    return session_time(session) * AMBLE_TICK_RATE;
}

static long last_tick(const Session *session) {
    return (long)floor(ticks_now(session) + TICK_TOLERANCE);
}

static bool perform(Session *session, int entry, amble_cue *cue) {
    amble_error error;
    return amble_player_perform(session->player, entry, cue, &error) ||
           session_complain(session, error.message);
}

/* For what follows by itself from the user's deeds. In the past, the run has it already. */
static void perform_in_turn(Session *session, int entry, amble_cue *cue, bool keep) {
    if (!perform(session, entry, cue) || session->repeating)
        return;
    if (keep)
        cues_add(session->run->walkers[entry], cue);
    else if (entry == DRIVEN)
        session->run_has_gaps = true;
}

/* ---- The sine walk --------------------------------------------------------------------------- */

/* Hundreds of cues a second would fill the memory, so only a recording keeps them. */
static void swing_limbs(Session *session) {
    if (session->sine.mode == SINE_OFF)
        return;
    const amble_rig *rig = session_rig(session);
    int twin = session_twin(session);
    for (int limb = 0; limb < SINE_WALK_JOINTS; limb++) {
        amble_cue cue;
        if (!sine_walk_cue(&session->sine, rig, limb, session_time(session), &cue))
            continue;
        if (twin >= 0)
            perform_in_turn(session, twin, &cue, false);
        else if (!posture_holds(&session->posture, rig, cue.joint))
            perform_in_turn(session, DRIVEN, &cue, session->recording);
    }
}

void playback_drop_meters(Session *session) {
    g_clear_pointer(&session->planned_meter, amble_meter_destroy);
    g_clear_pointer(&session->sine_meter, amble_meter_destroy);
}

static amble_meter *meter_for(const Session *session, int actor_index) {
    const amble_actor *actor = amble_player_actor(session->player, actor_index);
    return amble_meter_create(session_world(session), actor->walker, actor->model, NULL);
}

static void restart_meters(Session *session) {
    playback_drop_meters(session);
    if (session->sine.mode == SINE_ALONE) {
        session->sine_meter = meter_for(session, 0);
    } else if (session->sine.mode == SINE_BESIDE) {
        session->planned_meter = meter_for(session, 0);
        session->sine_meter = meter_for(session, amble_player_actor_count(session->player) - 1);
    }
}

void session_restart_sine(Session *session) {
    Deed deed = {.kind = DEED_SINE, .sine = session->sine};
    session_settle(session);
    session_do(session, deed);
}

/* ---- Deeds ----------------------------------------------------------------------------------- */

static bool carry_out(Session *session, Deed *deed) {
    switch (deed->kind) {
    case DEED_CUE:
        return perform(session, deed->entry, &deed->cue);
    case DEED_NOTE:
        posture_note(&session->posture, session_rig(session), &deed->cue);
        break;
    case DEED_SHOT:
        shots_fire(&session->shots, session->player, session_body_height(session));
        break;
    case DEED_SINE:
        session->sine = deed->sine;
        swing_limbs(session);
        restart_meters(session);
        break;
    }
    return true;
}

static void repeat_deeds(Session *session) {
    for (const Deed *next; (next = history_next_deed(&session->history, last_tick(session)));) {
        Deed deed = *next;
        carry_out(session, &deed);
    }
}

/* Gives the scene back the driving that the user took over after a tick. */
static void give_back_driving(Session *session, long tick) {
    GArray *displaced = session->history.displaced;
    while (displaced->len > 0) {
        const Deed *last = &g_array_index(displaced, Deed, displaced->len - 1);
        if (last->tick <= tick)
            return;
        amble_player_add_cue(session->player, last->entry, &last->cue, NULL);
        g_array_set_size(displaced, displaced->len - 1);
    }
}

void playback_branch(Session *session) {
    long now = last_tick(session);
    if (!history_cut(&session->history, now))
        return;
    give_back_driving(session, now);
    const amble_scene *script = amble_player_scene(session->player);
    for (int entry = 0; entry < script->walker_count; entry++)
        cues_splice(session->run->walkers[entry], script->walkers[entry], now);
}

bool session_do(Session *session, Deed deed) {
    deed.tick = last_tick(session);
    if (!carry_out(session, &deed))
        return false;
    playback_branch(session);
    history_add_deed(&session->history, deed);
    if (deed.kind == DEED_CUE)
        cues_add(session->run->walkers[deed.entry], &deed.cue);
    return true;
}

bool session_perform(Session *session, int entry, const amble_cue *cue) {
    return session_do(session, (Deed){.kind = DEED_CUE, .entry = entry, .cue = *cue});
}

/* ---- Keyframes ------------------------------------------------------------------------------- */

static void keep_keyframe(Session *session) {
    Keyframe *keyframe =
        history_add_keyframe(&session->history, session->player, last_tick(session));
    if (!keyframe)
        return;
    keyframe->cues_noted = session->cues_noted;
    keyframe->posture = session->posture;
    keyframe->shots = session->shots;
    keyframe->sine = session->sine;
}

static bool go_to_keyframe(Session *session, const Keyframe *keyframe) {
    amble_error error;
    if (!amble_player_restore(session->player, keyframe->moment, &error))
        return session_complain(session, error.message);
    session->history.deeds_done = keyframe->deeds_done;
    session->cues_noted = keyframe->cues_noted;
    session->posture = keyframe->posture;
    session->shots = keyframe->shots;
    session->sine = keyframe->sine;
    session->repeating = true;
    repeat_deeds(session);
    session->repeating = false;
    return true;
}

/* ---- Time ------------------------------------------------------------------------------------ */

/* Goes through the cues that the player has performed by itself. NULL when there are no more. */
static const amble_cue *next_scene_cue(Session *session) {
    const amble_scene_walker *walker = amble_player_scene(session->player)->walkers[DRIVEN];
    bool due = session->cues_noted < walker->cue_count &&
               tick_at(walker->cues[session->cues_noted]->time) <= tick_at(session_time(session));
    return due ? walker->cues[session->cues_noted++] : NULL;
}

/* Lets the posture, and so the controls, follow the scene. */
static void note_scene_cues(Session *session) {
    for (const amble_cue *cue; (cue = next_scene_cue(session));)
        posture_note(&session->posture, session_rig(session), cue);
}

static void recoil(Session *session) {
    const amble_rig *rig = session_rig(session);
    double time = session_time(session);
    if (!shots_recoiling(&session->shots, time))
        return;
    for (int joint = 0; joint < amble_rig_joint_count(rig); joint++) {
        amble_cue cue = {.kind = AMBLE_CUE_EDIT,
                         .joint = (char *)amble_rig_joint(rig, joint)->name,
                         .edit = session->posture.joints[joint].edit};
        if (shots_add_recoil(&session->shots, time, rig, joint, &cue.edit))
            perform_in_turn(session, DRIVEN, &cue, true);
    }
}

static void finish_tick(Session *session) {
    session->repeating = last_tick(session) <= session->history.end;
    note_scene_cues(session);
    swing_limbs(session);
    recoil(session);
    if (session->planned_meter)
        amble_meter_record(session->planned_meter);
    if (session->sine_meter)
        amble_meter_record(session->sine_meter);
    if (session->repeating) {
        repeat_deeds(session);
    } else {
        session->history.end = last_tick(session);
        keep_keyframe(session);
    }
    session->repeating = false;
}

static bool play_to(Session *session, double ticks) {
    amble_error error;
    if (amble_player_play_to(session->player, ticks / AMBLE_TICK_RATE, &error))
        return true;
    session->running = false;
    return session_complain(session, error.message);
}

static void advance_to(Session *session, double ticks) {
    for (long tick = last_tick(session) + 1; (double)tick <= ticks + TICK_TOLERANCE; tick++) {
        if (!play_to(session, (double)tick))
            return;
        finish_tick(session);
    }
    play_to(session, fmax(ticks, ticks_now(session)));
}

long session_settle(Session *session) {
    advance_to(session, ceil(ticks_now(session) - TICK_TOLERANCE));
    return last_tick(session);
}

void session_advance(Session *session, double seconds) {
    if (session->running)
        advance_to(session, ticks_now(session) + seconds * session->rate * AMBLE_TICK_RATE);
}

void session_set_running(Session *session, bool running) {
    session->running = running;
    session_settle(session);
}

void session_step(Session *session) {
    session->running = false;
    advance_to(session, (double)last_tick(session) + 1);
}

void session_seek(Session *session, long tick) {
    session->running = false;
    tick = CLAMP(tick, session->history.first, (long)AMBLE_MAX_SECONDS * AMBLE_TICK_RATE);
    const Keyframe *keyframe = history_keyframe_for(&session->history, tick);
    bool is_past = (double)tick < ticks_now(session) - TICK_TOLERANCE;
    if (keyframe && (is_past || keyframe->tick > last_tick(session)) &&
        go_to_keyframe(session, keyframe))
        restart_meters(session);
    advance_to(session, (double)tick);
}

/* ---- A new player ---------------------------------------------------------------------------- */

static void begin_history(Session *session) {
    history_restart(&session->history, last_tick(session));
    keep_keyframe(session);
    session_restart_sine(session);
}

void playback_start(Session *session) {
    session->cues_noted = session->shots.fired = 0;
    posture_clear(&session->posture);
    session->posture.gait = session_entry(session)->gait;
    note_scene_cues(session);
    begin_history(session);
}

void playback_resume(Session *session) {
    session->cues_noted = 0;
    while (next_scene_cue(session))
        continue; /* the posture has seen these already */
    begin_history(session);
}
