/* A session's body: choosing one, sizing it, and reading its file again. */
#include "model/session.h"

#include "model/cues.h"
#include "model/trip.h"

#include <amble/io.h>

static const float PLAUSIBLE_HEIGHT = 1.5f; /* metres */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(amble_model, amble_model_destroy)

static amble_model *read_body(const Session *session, const char *path) {
    amble_error error;
    amble_model *model =
        amble_read_model(path, (const char *const *)session->scene->packages, &error);
    if (!model)
        session_complain(session, error.message);
    return model;
}

static bool is_implausible(const amble_rig *rig) {
    for (int i = 0; amble_rig_finding(rig, i); i++)
        if (amble_rig_finding(rig, i)->is_about_size)
            return true;
    return false;
}

static bool set_body(Session *session, const char *rig, float height) {
    amble_scene *scene = session_snapshot(session);
    amble_scene_walker *walker = scene->walkers[DRIVEN];
    amble_scene_set_text(&walker->rig, rig, NULL);
    walker->height = height;
    walker->spacing = walker->speed = 0;
    walker->arrive = 0;
    walker->gait = AMBLE_GAIT_AUTO;
    walker->style = session_style(session);
    walker->limits = (amble_limits){0};
    trip_forget_goal(walker);
    cues_clear(walker);
    bool started = session_start_alone(session, scene);
    session->changed |= started;
    return started;
}

bool session_set_body(Session *session, const char *rig) {
    if (!amble_scene_rig_is_file(rig))
        return set_body(session, rig, 0);
    g_autoptr(amble_model) model = read_body(session, rig);
    /* A rig file has a height of its own, which must show when it is edited. */
    return model &&
           set_body(session, rig,
                    is_implausible(model->rig) && !amble_is_rig_file(rig) ? PLAUSIBLE_HEIGHT : 0);
}

bool session_set_height(Session *session, float height) {
    amble_scene *scene = session_snapshot(session);
    scene->walkers[DRIVEN]->height = height;
    return session_change_to(session, scene);
}

static bool has_gait(const amble_rig *rig, amble_gait gait) {
    return gait == AMBLE_GAIT_AUTO || amble_rig_has_gait(rig, gait);
}

static bool suits(const amble_cue *cue, const amble_rig *rig) {
    return (!cue->joint || amble_rig_find_joint(rig, cue->joint) >= 0) &&
           cue->leg < amble_rig_leg_count(rig) && has_gait(rig, cue->gait);
}

static void drop_what_no_longer_suits(amble_scene_walker *walker, const amble_rig *rig) {
    for (int i = walker->cue_count - 1; i >= 0; i--)
        if (!suits(walker->cues[i], rig))
            amble_scene_remove_cue(walker, i, NULL);
    if (!has_gait(rig, walker->gait))
        walker->gait = AMBLE_GAIT_AUTO;
}

bool session_reload_body(Session *session) {
    const char *path = session_entry(session)->rig;
    g_autoptr(amble_model) model = read_body(session, path);
    if (!model)
        return false;
    amble_scene *scene = session_snapshot(session);
    for (int i = 0; i < scene->walker_count; i++)
        if (g_str_equal(scene->walkers[i]->rig, path))
            drop_what_no_longer_suits(scene->walkers[i], model->rig);
    /* The twin is placed by the body that is playing, so a new size takes a second start. */
    bool moves_twin = session_twin(session) >= 0 &&
                      amble_rig_height(model->rig) != amble_rig_height(session_rig(session));
    return session_restart_with(session, scene) && (!moves_twin || session_restart(session));
}

GPtrArray *session_warnings(const Session *session) {
    GPtrArray *warnings = g_ptr_array_new();
    float height = session_entry(session)->height;
    const char *text;
    for (int i = 0; (text = amble_model_warning(session_model(session), height, i)); i++)
        g_ptr_array_add(warnings, (void *)text);
    return warnings;
}
