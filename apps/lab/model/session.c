/* A session's player: making one, and moving it through time. */
#include "model/session.h"

#include "model/cues.h"
#include "model/trip.h"

#include <amble/io.h>
#include <amble/render.h>
#include <glib.h>
#include <math.h>

static const char FIRST_BODY[] = "mech";
static const double TWIN_DISTANCE = 1.1;   /* to the walker's right, in its heights */
static const float TWIN_ZOOM = 0.68f;      /* makes room for both */
static const double TICK_TOLERANCE = 1e-6; /* sums of frame times are never exact */

static bool complain(const Session *session, const amble_error *error) {
    session->hooks.complain(session->hooks.context, error->message);
    return false;
}

/* ---- The walker ------------------------------------------------------------------------------ */

double session_time(const Session *session) {
    return amble_player_time(session->player);
}

static const amble_actor *driven_actor(const Session *session) {
    return amble_player_actor(session->player, 0);
}

const amble_rig *session_rig(const Session *session) {
    return driven_actor(session)->model->rig;
}

amble_walker_state session_state(const Session *session) {
    amble_walker_state state = {.size = sizeof state};
    amble_walker_get_state(amble_player_world(session->player), driven_actor(session)->walker,
                           &state, NULL);
    return state;
}

float session_body_height(const Session *session) {
    return amble_rig_height(session_rig(session)) * session_state(session).scale;
}

const amble_matrix *session_matrices(const Session *session) {
    return amble_walker_matrices(amble_player_world(session->player),
                                 driven_actor(session)->walker);
}

bool session_perform(Session *session, int entry, amble_cue *cue, bool keep) {
    amble_error error;
    if (!amble_player_perform(session->player, entry, cue, &error))
        return complain(session, &error);
    if (keep)
        cues_add(session->run->walkers[entry], cue);
    else if (entry == DRIVEN)
        session->run_has_gaps = true;
    return true;
}

/* ---- The sine walk and its twin -------------------------------------------------------------- */

int session_twin(const Session *session) {
    return session->sine.mode == SINE_BESIDE ? session->run->walker_count - 1 : -1;
}

static void add_twin(amble_scene *run, double body_height) {
    const amble_scene_walker *driven = run->walkers[DRIVEN];
    amble_scene_walker *twin = amble_scene_add_walker(run, driven->rig);
    double heading = driven->heading * G_PI / 180, distance = TWIN_DISTANCE * body_height;
    twin->height = driven->height;
    twin->gait = driven->gait;
    twin->heading = driven->heading;
    twin->at.x = driven->at.x - distance * cos(heading);
    twin->at.z = driven->at.z + distance * sin(heading);
    trip_copy(twin, driven);
    for (int i = 0; i < driven->cue_count; i++)
        if (cues_moves_walker(driven->cues[i]))
            cues_add(twin, driven->cues[i]);
}

amble_camera session_camera(const Session *session) {
    amble_camera camera = *session->scene->camera;
    if (session_twin(session) < 0 || camera.focus != AMBLE_FOCUS_WALKER)
        return camera;
    /* Under the same commands, the two stay as far apart as they started. */
    amble_point from = session->run->walkers[DRIVEN]->at;
    amble_point to = session->run->walkers[session_twin(session)]->at;
    amble_view view = amble_camera_view(&camera, session->player, 1);
    const float *right = view.world_to_eye.m[0];
    camera.pan_x +=
        (float)((to.x - from.x) * right[0] + (to.z - from.z) * right[2]) / 2 / view.focus_size;
    camera.zoom *= TWIN_ZOOM;
    return camera;
}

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
            session_perform(session, twin, &cue, false);
        else if (!session->posture.joints[amble_rig_find_joint(rig, cue.joint)].posed)
            session_perform(session, DRIVEN, &cue, session->recording);
    }
}

static void drop_meters(Session *session) {
    g_clear_pointer(&session->planned_meter, amble_meter_destroy);
    g_clear_pointer(&session->sine_meter, amble_meter_destroy);
}

static amble_meter *meter_for(const Session *session, int actor_index) {
    const amble_actor *actor = amble_player_actor(session->player, actor_index);
    return amble_meter_create(amble_player_world(session->player), actor->walker, actor->model,
                              NULL);
}

void session_restart_sine(Session *session) {
    session_settle(session);
    swing_limbs(session);
    drop_meters(session);
    if (session->sine.mode == SINE_ALONE) {
        session->sine_meter = meter_for(session, 0);
    } else if (session->sine.mode == SINE_BESIDE) {
        session->planned_meter = meter_for(session, 0);
        session->sine_meter = meter_for(session, amble_player_actor_count(session->player) - 1);
    }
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
            session_perform(session, DRIVEN, &cue, true);
    }
}

static void finish_tick(Session *session) {
    note_scene_cues(session);
    swing_limbs(session);
    recoil(session);
    if (session->planned_meter)
        amble_meter_record(session->planned_meter);
    if (session->sine_meter)
        amble_meter_record(session->sine_meter);
}

static double ticks_now(const Session *session) {
    return session_time(session) * AMBLE_TICK_RATE;
}

static long last_tick(const Session *session) {
    return (long)floor(ticks_now(session) + TICK_TOLERANCE);
}

static bool play_to(Session *session, double ticks) {
    amble_error error;
    if (amble_player_play_to(session->player, ticks / AMBLE_TICK_RATE, &error))
        return true;
    session->running = false;
    return complain(session, &error);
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

/* ---- Players --------------------------------------------------------------------------------- */

static amble_player *player_at(const amble_scene *run, double time, amble_error *error) {
    amble_player *player = amble_player_create(run, amble_file_loader(), error);
    if (!player)
        return NULL;
    amble_player_tracer(player); /* from the start, so that an overlay has a past to show */
    if (!amble_player_play_to(player, time, error))
        g_clear_pointer(&player, amble_player_destroy);
    return player;
}

static bool replace_player(Session *session, amble_scene *run, double time) {
    amble_error error;
    amble_player *player = player_at(run, time, &error);
    if (!player || !session->hooks.adopt(session->hooks.context, player, &error)) {
        amble_player_destroy(player);
        amble_scene_destroy(run);
        return complain(session, &error);
    }
    drop_meters(session);
    amble_player_destroy(session->player);
    amble_scene_destroy(session->run);
    session->player = player;
    session->run = run;
    session->cues_noted = 0;
    session->run_has_gaps = false;
    return true;
}

bool session_replay(Session *session, amble_scene *run) {
    if (!replace_player(session, run, session_time(session)))
        return false;
    while (next_scene_cue(session))
        continue; /* the posture has seen these already */
    session_restart_sine(session);
    return true;
}

bool session_start(Session *session, amble_scene *scene) {
    amble_scene *run = amble_scene_copy(scene);
    if (session->sine.mode == SINE_BESIDE)
        add_twin(run, session_body_height(session));
    if (!replace_player(session, run, 0)) {
        amble_scene_destroy(scene);
        return false;
    }
    amble_scene_destroy(session->scene);
    session->scene = scene;
    session->shots.fired = 0;
    posture_clear(&session->posture);
    session->posture.gait = scene->walkers[DRIVEN]->gait;
    note_scene_cues(session);
    session_restart_sine(session);
    /* From here on it is the lab's scene, whose faults are not its file's. */
    amble_scene_set_text(&scene->source, NULL);
    amble_scene_set_text(&run->source, NULL);
    return true;
}

Session *session_create(SessionHooks hooks) {
    Session *session = g_new0(Session, 1);
    session->hooks = hooks;
    session->rate = 1;
    session->sine = SINE_WALK_CLASSIC;
    amble_scene *scene = amble_scene_create();
    amble_scene_add_walker(scene, FIRST_BODY);
    if (!session_start(session, scene))
        g_clear_pointer(&session, session_destroy);
    return session;
}

void session_destroy(Session *session) {
    drop_meters(session);
    amble_player_destroy(session->player);
    amble_scene_destroy(session->run);
    amble_scene_destroy(session->scene);
    g_free(session->path);
    g_free(session);
}
