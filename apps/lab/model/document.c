/* A session's scene as a document: opening, changing, recording and saving it. */
#include "model/session.h"

#include "model/cues.h"
#include "model/trip.h"

#include <amble/io.h>
#include <glib.h>
#include <math.h>

static const float BULK_WIDTH = 0.2f, BULK_STEP = 0.15f; /* in heights of the body */

static bool complain(const Session *session, const char *message) {
    session->hooks.complain(session->hooks.context, message);
    return false;
}

static bool has_own_driving(const amble_scene *scene) {
    return cues_drive_after(scene->walkers[DRIVEN], -1) || trip_is_planned(scene->walkers[DRIVEN]);
}

/* ---- Recording ------------------------------------------------------------------------------- */

amble_scene *session_snapshot(Session *session) {
    amble_scene *scene = amble_scene_copy(session->scene, NULL);
    long now = session_settle(session);
    if (session->recording) {
        cues_copy_until(scene->walkers[DRIVEN], session->run->walkers[DRIVEN], now);
        trip_copy(scene->walkers[DRIVEN], session->run->walkers[DRIVEN]);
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
            session_replay(session);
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
             &(amble_cue){.kind = AMBLE_CUE_DRIVE, .command = session_command(session)});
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
bool session_restart_with(Session *session, amble_scene *scene) {
    amble_command command = session_command(session);
    if (!start_again(session, scene))
        return false;
    if (!has_own_driving(scene) && (command.speed != 0 || command.turn != 0 || command.strafe != 0))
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

/* A place on the old ground may lie off the new, so the walkers move together to another. */
static void move_walkers_to(amble_scene *scene, amble_point place) {
    amble_point first = scene->walkers[DRIVEN]->at;
    for (int i = 0; i < scene->walker_count; i++) {
        amble_point *at = &scene->walkers[i]->at;
        *at = (amble_point){at->x - first.x + place.x, place.y, at->z - first.z + place.z};
        trip_forget(scene->walkers[i]);
    }
}

/* How the old file was read says nothing about the new. */
static void forget_file(amble_scene_terrain *terrain) {
    amble_scene *fresh = amble_scene_create();
    amble_scene_set_text(&terrain->file, NULL, NULL);
    *terrain = *fresh->terrain;
    amble_scene_destroy(fresh);
}

static amble_scene *snapshot_on(Session *session, amble_terrain_kind kind,
                                const char *terrain_file) {
    amble_scene *scene = session_snapshot(session);
    bool is_other_file = g_strcmp0(scene->terrain->file, terrain_file) != 0;
    if (is_other_file || scene->terrain->kind != kind)
        move_walkers_to(scene, (amble_point){0, NAN, 0});
    if (is_other_file && scene->terrain->file)
        forget_file(scene->terrain);
    if (is_other_file)
        scene->terrain->scale = 0;
    trip_forget_goal(scene->walkers[DRIVEN]); /* there may be no route to it now */
    scene->terrain->kind = kind;
    amble_scene_set_text(&scene->terrain->file, terrain_file, NULL);
    return scene;
}

/* A target that was clicked on the old ground would hang in the air, or lie buried. */
static bool change_ground_to(Session *session, amble_scene *scene) {
    if (!session_change_to(session, scene))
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

/* A grid's middle may be a hole, and a level's topmost floor is its roof. */
static bool find_start(const amble_ground *ground, float body_height, amble_point *start) {
    const amble_mesh_ground *level = amble_ground_mesh(ground);
    amble_bulk bulk = amble_bulk_defaults();
    bulk.height = body_height;
    bulk.radius = BULK_WIDTH * body_height;
    bulk.step = BULK_STEP * body_height;
    if (!amble_ground_nearest(ground, (amble_point){0, level ? body_height : NAN, 0}, &bulk, start,
                              NULL))
        return false;
    start->y = level ? start->y + bulk.step : NAN;
    return true;
}

bool session_open_terrain(Session *session, const char *path) {
    amble_error error;
    amble_scene *scene = snapshot_on(session, AMBLE_TERRAIN_HILLS, path);
    amble_ground_file_def def = amble_ground_file_defaults();
    amble_ground *ground = amble_terrain_file_def(scene->terrain, &def, &error)
                               ? amble_read_ground(path, &def, &error)
                               : NULL;
    if (!ground) {
        amble_scene_destroy(scene);
        return complain(session, error.message);
    }
    amble_point start;
    if (find_start(ground, session_body_height(session), &start))
        move_walkers_to(scene, start);
    amble_ground_destroy(ground);
    return change_ground_to(session, scene);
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
        return complain(session, error.message);
    session_set_recording(session, false);
    match_file(session, path);
    return true;
}

bool session_has_unsaved_work(const Session *session) {
    return (session->path && session->changed) || session->recording_unsaved;
}
