/* What the commands to open, save and export do. */
#include "chooser.h"

#include <amble/io.h>
#include <glib/gstdio.h>

static const guint EXPORT_POLL_MS = 200;

#define BODY_EXTENSIONS "glb gltf fbx dae urdf json"
#define TERRAIN_EXTENSIONS "tif tiff asc hgt png r16 raw dem img bil glb gltf fbx obj stl ply"

static const FileKind ANY = {"Scenes, bodies and terrain",
                             .extensions = BODY_EXTENSIONS " " TERRAIN_EXTENSIONS};
static const FileKind SCENE = {"Scenes", .extensions = "json"};
static const FileKind BODY = {"Models, robots and rig files", .extensions = BODY_EXTENSIONS};
static const FileKind RIG_FILE = {"Rig files", "json", "-rig"};
static const FileKind TERRAIN = {"Elevation files and levels", .extensions = TERRAIN_EXTENSIONS};
static const FileKind BAKES[] = {
    [BAKE_GLB] = {"Binary glTF", .extensions = "glb"},
    [BAKE_BVH] = {"BVH", .extensions = "bvh"},
    [BAKE_CSV] = {"CSV", .extensions = "csv"},
    [BAKE_FOOTFALLS] = {"Footfalls", "json", "-footfalls"},
};
static const FileKind VIDEO = {"Videos", .extensions = "mp4 gif"};

static void tell_of(Lab *lab, const char *what_happened, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    notices_tell(lab, "%s %s", what_happened, name);
}

/* ---- Opening --------------------------------------------------------------------------------- */

void files_choose_any(Lab *lab) {
    choose_file("Open a scene, a body or terrain", GTK_FILE_CHOOSER_ACTION_OPEN,
                (Choice){lab, &ANY, .use = open_any});
}

void files_choose_body(Lab *lab) {
    choose_file("Open a body", GTK_FILE_CHOOSER_ACTION_OPEN,
                (Choice){lab, &BODY, .use = open_body});
}

void files_choose_terrain(Lab *lab) {
    choose_file("Open a terrain file", GTK_FILE_CHOOSER_ACTION_OPEN,
                (Choice){lab, &TERRAIN, .use = open_terrain});
}

/* ---- Writing --------------------------------------------------------------------------------- */

static bool refuse_input(Lab *lab, const char *path) {
    g_autofree char *message =
        g_strdup_printf("%s: the scene is made from this file; choose another name", path);
    notices_complain(lab, message);
    return false;
}

/* A dialog asks before it replaces a file, but cannot know that the scene is made from that one. */
static bool check_not_used(Lab *lab, const char *path) {
    bool is_used = amble_scene_names_file(lab->session->scene, path) ||
                   amble_player_uses_file(lab->session->player, path);
    return !is_used || refuse_input(lab, path);
}

/* For all but the scene itself, which may be saved over its own file. */
static bool check_not_input(Lab *lab, const char *path) {
    return amble_is_same_file(path, lab->session->path) ? refuse_input(lab, path)
                                                        : check_not_used(lab, path);
}

static bool write_rig(Lab *lab, const char *path) {
    amble_error error;
    if (!check_not_input(lab, path))
        return false;
    if (amble_write_rig_file(session_model(lab->session),
                             lab->session->scene->walkers[DRIVEN]->height, path, &error))
        return open_body(lab, path);
    notices_complain(lab, error.message);
    return false;
}

void files_write_rig(Lab *lab) {
    choose_file("Write a rig file", GTK_FILE_CHOOSER_ACTION_SAVE,
                (Choice){lab, &RIG_FILE, .use = write_rig,
                         .namesake = lab->session->scene->walkers[DRIVEN]->rig});
}

/* ---- Saving the scene ------------------------------------------------------------------------ */

static bool save_scene(Lab *lab, const char *path) {
    bool saved = check_not_used(lab, path) && session_save(lab->session, path);
    if (saved)
        tell_of(lab, "Saved", lab->session->path);
    return saved;
}

static void save_as_then(Lab *lab, Proceed proceed, const char *argument) {
    choose_file("Save the scene", GTK_FILE_CHOOSER_ACTION_SAVE,
                (Choice){lab, &SCENE, save_scene, proceed, .argument = g_strdup(argument)});
}

void files_save_then(Lab *lab, Proceed proceed, const char *argument) {
    if (!lab->session->path)
        save_as_then(lab, proceed, argument);
    else if (save_scene(lab, lab->session->path) && proceed)
        proceed(lab, argument);
}

void files_save(Lab *lab) {
    files_save_then(lab, NULL, NULL);
}

void files_save_as(Lab *lab) {
    save_as_then(lab, NULL, NULL);
}

/* ---- Pictures -------------------------------------------------------------------------------- */

static char *unused_picture_name(const char *extension) {
    for (int number = 1;; number++) {
        char *name = g_strdup_printf("amble-%04d.%s", number, extension);
        GStatBuf status;
        if (g_lstat(name, &status) != 0)
            return name;
        g_free(name);
    }
}

static void save_picture(Lab *lab, const char *extension) {
    amble_error error;
    amble_image *image = view_capture(lab->view, &error);
    g_autofree char *name = unused_picture_name(extension);
    if (image && amble_write_image(image, name, &error))
        tell_of(lab, "Saved", name);
    else
        notices_complain(lab, error.message);
    amble_image_destroy(image);
}

void files_save_ppm(Lab *lab) {
    save_picture(lab, "ppm");
}

void files_save_png(Lab *lab) {
    save_picture(lab, "png");
}

/* ---- Exports --------------------------------------------------------------------------------- */

static void end_export(Lab *lab) {
    amble_error error;
    g_autofree char *path = g_strdup(export_path(lab->job));
    bool cancelled = export_was_cancelled(lab->job);
    if (export_finish(g_steal_pointer(&lab->job), &error))
        tell_of(lab, "Exported", path);
    else if (cancelled)
        tell_of(lab, "Cancelled the export of", path);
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
    return !lab->job && check_not_input(lab, path);
}

static bool follow(Lab *lab, Export *job) {
    lab->job = job;
    g_timeout_add(EXPORT_POLL_MS, follow_export, lab);
    return true;
}

/* A loop goes as the walker is driven, or at its natural pace if it stands. */
static bool bake(Lab *lab, Baking baking, const char *path) {
    Session *session = lab->session;
    baking.command = session_command(session);
    baking.gait = session->posture.gait;
    if (baking.command.speed == 0 && baking.command.turn == 0 && baking.command.strafe == 0)
        baking.command.speed = session_pace(session);
    if (!can_export(lab, path))
        return false;
    amble_scene *scene = session_scene_for_export(session);
    if (baking.motion != BAKE_SCENE)
        scene->walkers[DRIVEN]->style = session_style(session);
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

void files_export_glb(Lab *lab) {
    choose_file("Export the walk as GLB", GTK_FILE_CHOOSER_ACTION_SAVE,
                (Choice){lab, &BAKES[BAKE_GLB], .use = bake_plainly});
}

void files_export_chosen(Lab *lab) {
    choose_file("Export the walk", GTK_FILE_CHOOSER_ACTION_SAVE,
                (Choice){lab, &BAKES[lab->baking.format], .use = bake_as_chosen});
}

void files_export_video(Lab *lab) {
    choose_file("Export the walk as MP4 or GIF", GTK_FILE_CHOOSER_ACTION_SAVE,
                (Choice){lab, &VIDEO, .use = film});
}
