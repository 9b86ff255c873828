/* A session's scene as a document: opening, changing, recording and saving it. */
#include "model/session.h"

#include "model/cues.h"
#include "model/trip.h"

#include <amble/io.h>
#include <glib/gstdio.h>

/* ---- Recording ------------------------------------------------------------------------------- */

/* It goes as far as the run has been played, wherever the playhead is. One that has no length yet
 * takes none of the scene's own cues away. */
static void add_recording(const Session *session, amble_scene *scene) {
    const amble_scene_walker *run = session->run->walkers[DRIVEN];
    long end = session->history.end;
    cues_copy_until(scene->walkers[DRIVEN], run, end > 0 ? end : LONG_MAX);
    trip_copy(scene->walkers[DRIVEN], run);
    if (end > 0)
        scene->duration = (double)end / AMBLE_TICK_RATE;
}

amble_scene *session_snapshot(Session *session) {
    amble_scene *scene = amble_scene_copy(session->scene, NULL);
    session_settle(session);
    if (session->recording)
        add_recording(session, scene);
    return scene;
}

void session_set_recording(Session *session, bool recording) {
    if (recording) {
        session->recording = session->recording_unsaved = true;
        session_settle(session);
        /* What is shown from here on must follow from the kept cues alone. */
        if (session->run_has_gaps)
            session_replay(session);
    } else if (session->recording) {
        amble_scene *recorded = session_snapshot(session);
        amble_scene_destroy(session->scene);
        session->scene = recorded;
        session->recording = false;
    }
}

static void add_sine_walk(const Session *session, amble_scene *scene) {
    const amble_rig *rig = session_rig(session);
    for (long tick = 0; tick <= tick_at(scene->duration); tick++) {
        double time = (double)tick / AMBLE_TICK_RATE;
        amble_cue cue;
        for (int limb = 0; limb < SINE_WALK_JOINTS; limb++)
            if (sine_walk_cue(&session->sine, rig, limb, time, &cue) &&
                !posture_holds(&session->posture, rig, cue.joint))
                cues_add(scene->walkers[DRIVEN], &cue);
    }
}

amble_scene *session_scene_for_export(Session *session) {
    amble_scene *scene = session_snapshot(session);
    if (moves_by_itself(scene->walkers[DRIVEN]) || session->recording_unsaved)
        return scene;
    cues_add(scene->walkers[DRIVEN],
             &(amble_cue){.kind = AMBLE_CUE_DRIVE, .command = session_command(session)});
    if (session->sine.mode == SINE_ALONE)
        add_sine_walk(session, scene);
    return scene;
}

/* ---- Starting again -------------------------------------------------------------------------- */

/* Starts from a snapshot, changed or not. A recording under way is in it, and so has ended. */
static bool start_again(Session *session, amble_scene *scene) {
    bool recording = session->recording, under_way = session->history.end > 0;
    session->recording = recording && !under_way;
    if (session_start(session, scene))
        return true;
    session->recording = recording;
    return false;
}

/* Leaves Speed, Steering and Strafe as they were set. */
bool session_restart_with(Session *session, amble_scene *scene) {
    amble_command command = session_command(session);
    if (!start_again(session, scene))
        return false;
    if (!moves_by_itself(scene->walkers[DRIVEN]) && command_moves(command))
        session_drive(session, command);
    return true;
}

bool session_change_to(Session *session, amble_scene *scene) {
    bool started = session_restart_with(session, scene);
    session->changed |= started;
    return started;
}

/* The twin is placed by the size of the present body, so it cannot outlast that body. */
bool session_start_alone(Session *session, amble_scene *scene) {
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
    return session_restart_with(session, session_snapshot(session));
}

bool session_reset(Session *session) {
    session->running = false;
    return start_again(session, session_snapshot(session));
}

bool session_set_army(Session *session, int count) {
    amble_scene *scene = session_snapshot(session);
    scene->walkers[DRIVEN]->count = count;
    return session_change_to(session, scene);
}

bool session_set_in_step(Session *session, bool in_step) {
    amble_scene *scene = session_snapshot(session);
    amble_scene_walker *walker = scene->walkers[DRIVEN];
    walker->in_step = in_step;
    if (!in_step)
        walker->cadence = walker->vary_phase = 0;
    return session_change_to(session, scene);
}

bool session_set_avoidance(Session *session, bool avoidance) {
    amble_scene *scene = session_snapshot(session);
    scene->avoidance = avoidance;
    return session_change_to(session, scene);
}

/* ---- The file -------------------------------------------------------------------------------- */

static const gint64 NO_FILE = G_MININT64;

/* In microseconds. */
static gint64 time_of_writing(const char *path) {
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return NO_FILE;
    return (gint64)status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

static void match_file(Session *session, const char *path) {
    char *copy = g_strdup(path); /* which may be the old one */
    g_free(session->path);
    session->path = copy;
    session->file_time = time_of_writing(copy);
    session->changed = session->recording_unsaved = false;
}

static void add_packages(const Session *session, amble_scene *scene) {
    for (char **folder = session->packages; folder && *folder; folder++)
        if (!scene->packages || !g_strv_contains((const char *const *)scene->packages, *folder))
            amble_scene_add_package(scene, *folder, NULL);
}

void session_set_packages(Session *session, char **folders) {
    g_strfreev(session->packages);
    session->packages = g_strdupv(folders);
    add_packages(session, session->scene);
}

bool session_open_scene(Session *session, const char *path) {
    amble_error error;
    amble_scene *scene = amble_read_scene(path, &error);
    if (!scene)
        return session_complain(session, error.message);
    if (scene->walker_count == 0) {
        amble_scene_destroy(scene);
        g_autofree char *message = g_strdup_printf("%s: walkers: the lab needs at least one", path);
        return session_complain(session, message);
    }
    add_packages(session, scene);
    if (!session_start_alone(session, scene))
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
        return session_complain(session, error.message);
    session_set_recording(session, false);
    match_file(session, path);
    return true;
}

bool session_file_has_changed(const Session *session) {
    gint64 time = session->path ? time_of_writing(session->path) : NO_FILE;
    return time != NO_FILE && time != session->file_time;
}

/* ---- What is not saved ----------------------------------------------------------------------- */

static bool has_unsaved_path(const Session *session) {
    return session->changed && session_entry(session)->path_count > 0;
}

/* With no file, sliders that were moved are only play, but a drawn path is work. */
Loss session_loss_on_closing(const Session *session) {
    if (session->recording_unsaved)
        return LOSS_RECORDING;
    bool has_changes = (session->path && session->changed) || has_unsaved_path(session);
    return has_changes ? LOSS_CHANGES : LOSS_NONE;
}

Loss session_loss_on_new_body(const Session *session) {
    return session->recording_unsaved ? LOSS_RECORDING : LOSS_NONE;
}

Loss session_loss_on_new_ground(const Session *session) {
    return has_unsaved_path(session) ? LOSS_PATH : LOSS_NONE;
}
