/* A session's scene as a document: opening, changing, recording and saving it. */
#include "model/session.h"

#include "model/cues.h"

#include <amble/io.h>
#include <glib.h>
#include <math.h>

static bool complain(const Session *session, const char *message) {
    session->hooks.complain(session->hooks.context, message);
    return false;
}

static bool has_own_driving(const amble_scene *scene) {
    return cues_drive_after(scene->walkers[DRIVEN], -1);
}

/* ---- Recording ------------------------------------------------------------------------------- */

amble_scene *session_snapshot(Session *session) {
    amble_scene *scene = amble_scene_copy(session->scene);
    long now = session_settle(session);
    if (session->recording) {
        cues_copy_until(scene->walkers[DRIVEN], session->run->walkers[DRIVEN], now);
        if (now > 0)
            scene->duration = session_time(session);
    }
    return scene;
}

void session_set_recording(Session *session, bool recording) {
    if (recording) {
        session->recording = session->recording_unsaved = true;
        session_settle(session);
        /* What is shown from here on must follow from the kept cues alone. */
        if (session->run_has_gaps)
            session_replay(session, amble_scene_copy(session->run));
    } else if (session->recording) {
        amble_scene *recorded = session_snapshot(session);
        amble_scene_destroy(session->scene);
        session->scene = recorded;
        session->recording = false;
    }
}

static void add_sine_walk(const Session *session, amble_scene *scene) {
    for (long tick = 0; tick <= tick_at(scene->duration); tick++) {
        double time = (double)tick / AMBLE_TICK_RATE;
        amble_cue cue;
        for (int limb = 0; limb < SINE_WALK_JOINTS; limb++)
            if (sine_walk_cue(&session->sine, session_rig(session), limb, time, &cue))
                cues_add(scene->walkers[DRIVEN], &cue);
    }
}

amble_scene *session_scene_for_export(Session *session) {
    amble_scene *scene = session_snapshot(session);
    if (has_own_driving(scene) || session->recording_unsaved)
        return scene;
    cues_add(scene->walkers[DRIVEN],
             &(amble_cue){.kind = AMBLE_CUE_DRIVE, .command = session_state(session).command});
    if (session->sine.mode == SINE_ALONE)
        add_sine_walk(session, scene);
    return scene;
}

/* ---- Starting again -------------------------------------------------------------------------- */

/* Starts from a snapshot, changed or not. A recording under way is in it, and so has ended. */
static bool start_again(Session *session, amble_scene *scene) {
    bool recording = session->recording, under_way = session_time(session) > 0;
    session->recording = recording && !under_way;
    if (session_start(session, scene))
        return true;
    session->recording = recording;
    return false;
}

/* Leaves Speed, Steering and Strafe as they were set. */
static bool start_again_driving(Session *session, amble_scene *scene) {
    amble_command command = session_state(session).command;
    if (!start_again(session, scene))
        return false;
    if (!has_own_driving(scene) && (command.speed != 0 || command.turn != 0 || command.strafe != 0))
        session_drive(session, command);
    return true;
}

static bool change_to(Session *session, amble_scene *scene) {
    bool started = start_again_driving(session, scene);
    session->changed |= started;
    return started;
}

/* The twin is placed by the size of the present body, so it cannot outlast that body. */
static bool start_without_twin(Session *session, amble_scene *scene) {
    SineMode mode = session->sine.mode;
    if (mode == SINE_BESIDE)
        session->sine.mode = SINE_OFF;
    if (session_start(session, scene)) {
        session->recording = session->recording_unsaved = false;
        return true;
    }
    session->sine.mode = mode;
    return false;
}

bool session_restart(Session *session) {
    return start_again_driving(session, session_snapshot(session));
}

bool session_reset(Session *session) {
    session->running = false;
    return start_again(session, session_snapshot(session));
}

/* A place on the old ground may lie off the new, so the walkers move together to its centre. */
static void move_to_centre(amble_scene *scene) {
    amble_point first = scene->walkers[DRIVEN]->at;
    for (int i = 0; i < scene->walker_count; i++) {
        amble_point *at = &scene->walkers[i]->at;
        *at = (amble_point){at->x - first.x, NAN, at->z - first.z};
    }
}

static amble_scene *snapshot_on(Session *session, amble_terrain_kind kind,
                                const char *terrain_file) {
    amble_scene *scene = session_snapshot(session);
    if (g_strcmp0(scene->terrain->file, terrain_file) != 0 || scene->terrain->kind != kind)
        move_to_centre(scene);
    scene->terrain->kind = kind;
    amble_scene_set_text(&scene->terrain->file, terrain_file);
    return scene;
}

/* A target that was clicked on the old ground would hang in the air, or lie buried. */
static bool change_ground_to(Session *session, amble_scene *scene) {
    if (!change_to(session, scene))
        return false;
    amble_point target = session->posture.target;
    target.y = amble_ground_height(amble_player_terrain(session->player), target, NULL);
    if (session->posture.aiming && !has_own_driving(scene) && !isnan(target.y))
        session_aim(session, target);
    return true;
}

bool session_set_ground(Session *session, amble_terrain_kind kind) {
    amble_scene *scene = snapshot_on(session, kind, NULL);
    scene->terrain->platform = true;
    if (kind != AMBLE_TERRAIN_HILLS)
        scene->walkers[DRIVEN]->heading = 0; /* which faces what is built */
    return change_ground_to(session, scene);
}

bool session_set_hills(Session *session, uint32_t seed, int passes) {
    amble_scene *scene = snapshot_on(session, AMBLE_TERRAIN_HILLS, NULL);
    scene->terrain->seed = seed;
    scene->terrain->passes = passes;
    return change_ground_to(session, scene);
}

bool session_open_terrain(Session *session, const char *path) {
    return change_ground_to(session, snapshot_on(session, AMBLE_TERRAIN_HILLS, path));
}

bool session_set_army(Session *session, int count) {
    amble_scene *scene = session_snapshot(session);
    scene->walkers[DRIVEN]->count = count;
    return change_to(session, scene);
}

bool session_set_body(Session *session, const char *rig) {
    amble_scene *scene = session_snapshot(session);
    amble_scene_walker *walker = scene->walkers[DRIVEN];
    amble_scene_set_text(&walker->rig, rig);
    walker->height = walker->spacing = 0;
    walker->gait = AMBLE_GAIT_AUTO;
    walker->style = session_style(session);
    walker->limits = (amble_limits){0};
    cues_clear(walker);
    bool started = start_without_twin(session, scene);
    session->changed |= started;
    return started;
}

/* ---- The file -------------------------------------------------------------------------------- */

static void match_file(Session *session, const char *path) {
    char *copy = g_strdup(path); /* which may be the old one */
    g_free(session->path);
    session->path = copy;
    session->changed = session->recording_unsaved = false;
}

bool session_open_scene(Session *session, const char *path) {
    amble_error error;
    amble_scene *scene = amble_read_scene(path, &error);
    if (!scene)
        return complain(session, error.message);
    if (scene->walker_count == 0) {
        amble_scene_destroy(scene);
        g_autofree char *message = g_strdup_printf("%s: walkers: the lab needs at least one", path);
        return complain(session, message);
    }
    if (!start_without_twin(session, scene))
        return false;
    session->running = false;
    session_set_sine_mode(session, SINE_OFF);
    match_file(session, path);
    return true;
}

bool session_save(Session *session, const char *path) {
    amble_error error;
    amble_scene *scene = session_snapshot(session);
    bool written = amble_write_scene(scene, path, &error);
    amble_scene_destroy(scene);
    if (!written)
        return complain(session, error.message);
    session_set_recording(session, false);
    match_file(session, path);
    return true;
}

bool session_has_unsaved_work(const Session *session) {
    return (session->path && session->changed) || session->recording_unsaved;
}
