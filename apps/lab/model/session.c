/* A session's life, and giving it a new player. */
#include "model/session.h"

#include "model/playback.h"
#include "model/twin.h"

#include <amble/io.h>

static const char FIRST_BODY[] = "mech";

bool session_complain(const Session *session, const char *message) {
    session->hooks.complain(session->hooks.context, message);
    return false;
}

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
        return session_complain(session, error.message);
    }
    playback_drop_meters(session);
    amble_player_destroy(session->player);
    amble_scene_destroy(session->run);
    session->player = player;
    session->run = run;
    session->run_has_gaps = false;
    return true;
}

bool session_replay(Session *session) {
    playback_branch(session);
    if (!replace_player(session, amble_scene_copy(session->run, NULL), session_time(session)))
        return false;
    playback_resume(session);
    return true;
}

bool session_start(Session *session, amble_scene *scene) {
    amble_scene *run = amble_scene_copy(scene, NULL);
    if (session->sine.mode == SINE_BESIDE)
        twin_add(run, amble_rig_height(session_rig(session)));
    if (!replace_player(session, run, 0)) {
        amble_scene_destroy(scene);
        return false;
    }
    amble_scene_destroy(session->scene);
    session->scene = scene;
    playback_start(session);
    /* From here on it is the lab's scene, whose faults are not its file's. */
    amble_scene_set_text(&scene->source, NULL, NULL);
    amble_scene_set_text(&run->source, NULL, NULL);
    return true;
}

Session *session_create(SessionHooks hooks) {
    Session *session = g_new0(Session, 1);
    session->hooks = hooks;
    session->rate = 1;
    history_init(&session->history);
    session->sine = SINE_WALK_CLASSIC;
    amble_scene *scene = amble_scene_create();
    amble_scene_add_walker(scene, FIRST_BODY, NULL);
    if (!session_start(session, scene))
        g_clear_pointer(&session, session_destroy);
    return session;
}

void session_destroy(Session *session) {
    history_clear(&session->history);
    playback_drop_meters(session);
    amble_player_destroy(session->player);
    amble_scene_destroy(session->run);
    amble_scene_destroy(session->scene);
    g_free(session->path);
    g_strfreev(session->packages);
    g_free(session);
}
