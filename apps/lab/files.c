/* What the commands to open and save do. */
#include "chooser.h"

#include <amble/io.h>
#include <glib/gstdio.h>

static const FileKind ANY = {"Scenes, bodies and terrain",
                             .extensions = ".json " RIG_EXTENSIONS " " TERRAIN_EXTENSIONS};
static const FileKind BODY = {"Models, robots and rig files",
                              .extensions = RIG_EXTENSIONS " .json"};
static const FileKind TERRAIN = {"Elevation files and levels",
                                 .extensions = TERRAIN_EXTENSIONS " " RIG_EXTENSIONS};
static const FileKind SCENE = {"Scenes", ".json", .insists = true};
static const FileKind RIG_FILE = {"Rig files", ".json", "-rig", .insists = true};

void files_tell_of(Lab *lab, const char *what_happened, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    notices_tell(lab, "%s %s", what_happened, name);
}

/* ---- Opening --------------------------------------------------------------------------------- */

void files_choose_any(Lab *lab) {
    choose_file("Open a scene, a body or terrain", (Choice){lab, &ANY, .open = open_any});
}

void files_choose_body(Lab *lab) {
    choose_file("Open a body", (Choice){lab, &BODY, .open = open_body});
}

void files_choose_terrain(Lab *lab) {
    choose_file("Open a terrain file", (Choice){lab, &TERRAIN, .open = open_terrain});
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
bool files_check_not_input(Lab *lab, const char *path) {
    return amble_is_same_file(path, lab->session->path) ? refuse_input(lab, path)
                                                        : check_not_used(lab, path);
}

static bool write_rig(Lab *lab, const char *path) {
    amble_error error;
    if (!files_check_not_input(lab, path))
        return false;
    if (!amble_write_rig_file(session_model(lab->session), session_entry(lab->session)->height,
                              path, &error))
        return session_complain(lab->session, error.message);
    open_body(lab, path);
    return true;
}

void files_write_rig(Lab *lab) {
    choose_file("Write a rig file", (Choice){lab, &RIG_FILE, .write = write_rig,
                                             .namesake = session_entry(lab->session)->rig});
}

/* ---- Saving the scene ------------------------------------------------------------------------ */

static bool save_scene(Lab *lab, const char *path) {
    bool saved = check_not_used(lab, path) && session_save(lab->session, path);
    if (saved)
        files_tell_of(lab, "Saved", lab->session->path);
    return saved;
}

static void save_as_then(Lab *lab, Proceed proceed, const char *argument) {
    choose_file("Save the scene", (Choice){lab, &SCENE, .write = save_scene, .then = proceed,
                                           .argument = g_strdup(argument)});
}

/* Save as has a dialog to ask before a file is replaced, and this has none. */
static bool save_in_place(Lab *lab) {
    const char *path = lab->session->path;
    if (!check_not_used(lab, path))
        return false;
    if (!session_file_has_changed(lab->session))
        return save_scene(lab, path);
    g_autofree char *message = g_strdup_printf(
        "%s: not saved, since another program has changed it. Save as can replace it, and Open "
        "reads it again.",
        path);
    notices_complain(lab, message);
    return false;
}

void files_save_then(Lab *lab, Proceed proceed, const char *argument) {
    if (!lab->session->path)
        save_as_then(lab, proceed, argument);
    else if (save_in_place(lab) && proceed)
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
        files_tell_of(lab, "Saved", name);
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
