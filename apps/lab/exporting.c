/* Starting an export, and following it until it ends. */
#include "chooser.h"

#include "model/cues.h"

#include <amble/bake.h>

static const guint EXPORT_POLL_MS = 200;

static const FileKind BAKES[] = {
    [BAKE_GLB] = {"Binary glTF", .extensions = ".glb"},
    [BAKE_BVH] = {"BVH", .extensions = ".bvh"},
    [BAKE_CSV] = {"CSV", .extensions = ".csv"},
    [BAKE_FOOTFALLS] = {"Footfalls", ".json", .ending = "-footfalls"},
};
static const FileKind VIDEO = {"Videos", .extensions = VIDEO_EXTENSIONS};

static void end_export(Lab *lab) {
    amble_error error;
    g_autofree char *path = g_strdup(export_path(lab->job));
    bool cancelled = export_was_cancelled(lab->job);
    if (export_finish(g_steal_pointer(&lab->job), &error))
        files_tell_of(lab, "Exported", path);
    else if (cancelled)
        files_tell_of(lab, "Cancelled the export of", path);
    else
        notices_complain(lab, error.message);
}

static gboolean follow_export(void *context) {
    Lab *lab = context;
    if (export_has_ended(lab->job))
        end_export(lab);
    lab_refresh(lab);
    return lab->job ? G_SOURCE_CONTINUE : G_SOURCE_REMOVE;
}

static bool can_export(Lab *lab, const char *path) {
    if (lab->job)
        notices_complain(lab, "Another export is still under way");
    return !lab->job && files_check_not_input(lab, path);
}

static bool follow(Lab *lab, Export *job) {
    lab->job = job;
    lab->choosing_export = false;
    g_timeout_add(EXPORT_POLL_MS, follow_export, lab);
    return true;
}

/* Counted from those who stand already, since the export would first have to place them again. */
static bool bake_fits(Lab *lab, const amble_scene *scene, Baking baking, const char *path) {
    int64_t bones = 0;
    const amble_actor *actor;
    for (int i = 0; (actor = amble_player_actor(lab->session->player, i)); i++)
        if (actor->entry < scene->walker_count && (i == 0 || baking.format != BAKE_BVH))
            bones += amble_rig_bone_count(actor->model->rig);
    amble_error error;
    return amble_bake_check_size(path, scene->duration, baking.fps, bones, &error) ||
           session_complain(lab->session, error.message);
}

/* A loop goes as the walker is driven, or at its natural pace if it stands. */
static bool bake(Lab *lab, Baking baking, const char *path) {
    Session *session = lab->session;
    baking.command = session_command(session);
    baking.gait = session->posture.gait;
    if (!command_moves(baking.command))
        baking.command.speed = session_pace(session);
    if (!can_export(lab, path))
        return false;
    amble_scene *scene = session_scene_for_export(session);
    if (baking.motion != BAKE_SCENE)
        scene->walkers[DRIVEN]->style = session_style(session);
    if (baking.motion == BAKE_SCENE && !bake_fits(lab, scene, baking, path)) {
        amble_scene_destroy(scene);
        return false;
    }
    return follow(lab, export_bake(scene, baking, path));
}

static bool bake_plainly(Lab *lab, const char *path) {
    return bake(lab, BAKING_PLAIN, path);
}

static bool bake_as_chosen(Lab *lab, const char *path) {
    return bake(lab, lab->baking, path);
}

static bool film(Lab *lab, const char *path) {
    return can_export(lab, path) &&
           follow(lab, export_video(session_scene_for_export(lab->session), &lab->look, path));
}

void exporting_glb(Lab *lab) {
    choose_file("Export the walk as GLB", (Choice){lab, &BAKES[BAKE_GLB], .write = bake_plainly});
}

void exporting_chosen(Lab *lab) {
    choose_file("Export the walk",
                (Choice){lab, &BAKES[lab->baking.format], .write = bake_as_chosen});
}

void exporting_video(Lab *lab) {
    choose_file("Export the walk as MP4 or GIF", (Choice){lab, &VIDEO, .write = film});
}
