/* Opening, saving and exporting, and the dialogs that ask where. */
#include "lab.h"

#include <amble/io.h>
#include <glib/gstdio.h>

static const guint EXPORT_POLL_MS = 200;

typedef struct FileKind {
    const char *label;
    const char *extensions[4]; /* the first is the usual one */
} FileKind;

static const FileKind SCENE = {"Scenes", {"json"}};
static const FileKind TERRAIN = {"Elevation files", {"tif", "tiff", "asc"}};
static const FileKind GLB = {"Binary glTF", {"glb"}};
static const FileKind VIDEO = {"Videos", {"mp4", "gif"}};

static const char *extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, G_DIR_SEPARATOR) ? dot + 1 : NULL;
}

static bool is_kind(const char *path, const FileKind *kind) {
    const char *extension = extension_of(path);
    for (const char *const *known = kind->extensions; extension && *known; known++)
        if (g_ascii_strcasecmp(extension, *known) == 0)
            return true;
    return false;
}

static void tell_of(Lab *lab, const char *what_happened, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    notices_tell(lab, "%s %s", what_happened, name);
}

/* ---- Choosing a file ------------------------------------------------------------------------- */

typedef struct Choice {
    Lab *lab;
    const FileKind *kind;
    bool (*use)(Lab *lab, const char *path);
    Proceed then; /* if `use` succeeds; or NULL */
    char *argument;
} Choice;

/* The dialog has asked about replacing the name as typed, but not the name with an extension. */
static void use_new_name(const Choice *choice, const char *typed) {
    bool bare = !extension_of(typed);
    g_autofree char *path =
        bare ? g_strconcat(typed, ".", choice->kind->extensions[0], NULL) : g_strdup(typed);
    if (bare && g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *message =
            g_strdup_printf("%s: it exists already; to replace it, give its whole name", path);
        notices_complain(choice->lab, message);
    } else if (choice->use(choice->lab, path) && choice->then) {
        choice->then(choice->lab, choice->argument);
    }
}

static void on_chosen(GtkNativeDialog *dialog, int response, Choice *choice) {
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_autofree char *path = file ? g_file_get_path(file) : NULL;
    if (file && !path)
        notices_complain(choice->lab, "The lab uses only files on this computer");
    else if (path && gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
        use_new_name(choice, path);
    else if (path)
        choice->use(choice->lab, path);
    lab_changed(choice->lab);
    g_free(choice->argument);
    g_free(choice);
    g_object_unref(dialog);
}

static void add_filters(GtkFileChooser *chooser, const FileKind *kind) {
    g_autoptr(GtkFileFilter) usual = gtk_file_filter_new();
    gtk_file_filter_set_name(usual, kind->label);
    for (const char *const *extension = kind->extensions; *extension; extension++)
        gtk_file_filter_add_suffix(usual, *extension);
    gtk_file_chooser_add_filter(chooser, usual);
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
    gtk_file_filter_set_name(all, "All files");
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
}

static char *suggested_name(const Session *session, const FileKind *kind) {
    g_autofree char *stem =
        session->path ? g_filename_display_basename(session->path) : g_strdup("walk");
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    return g_strconcat(stem, ".", kind->extensions[0], NULL);
}

static void choose(const char *title, GtkFileChooserAction action, Choice choice) {
    const Session *session = choice.lab->session;
    GtkFileChooserNative *dialog =
        gtk_file_chooser_native_new(title, choice.lab->window, action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    g_autofree char *folder_path =
        session->path ? g_path_get_dirname(session->path) : g_get_current_dir();
    g_autoptr(GFile) folder = g_file_new_for_path(folder_path);
    add_filters(chooser, choice.kind);
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    if (action == GTK_FILE_CHOOSER_ACTION_SAVE) {
        g_autofree char *name = suggested_name(session, choice.kind);
        gtk_file_chooser_set_current_name(chooser, name);
    }
    g_signal_connect(dialog, "response", G_CALLBACK(on_chosen), g_memdup2(&choice, sizeof choice));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

/* ---- Opening --------------------------------------------------------------------------------- */

static void replace_scene(Lab *lab, const char *path) {
    if (session_open_scene(lab->session, path))
        notices_dismiss(lab);
}

static bool open_scene(Lab *lab, const char *path) {
    notices_confirm(lab, session_has_unsaved_work(lab->session), replace_scene, path);
    return true;
}

static bool open_terrain(Lab *lab, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    bool opened = session_open_terrain(lab->session, absolute);
    if (opened)
        tell_of(lab, "Standing on", path);
    return opened;
}

void files_open(Lab *lab, const char *name) {
    if (is_kind(name, &SCENE))
        open_scene(lab, name);
    else if (amble_scene_rig_is_file(name))
        open_terrain(lab, name);
    else
        session_set_body(lab->session, name);
}

void files_choose_scene(Lab *lab) {
    choose("Open a scene", GTK_FILE_CHOOSER_ACTION_OPEN, (Choice){lab, &SCENE, .use = open_scene});
}

void files_choose_terrain(Lab *lab) {
    choose("Open a terrain file", GTK_FILE_CHOOSER_ACTION_OPEN,
           (Choice){lab, &TERRAIN, .use = open_terrain});
}

static gboolean on_drop(Lab *lab, const GValue *value) {
    g_autofree char *path = g_file_get_path(g_value_get_object(value));
    if (!path || notices_is_asking(lab))
        return FALSE;
    files_open(lab, path);
    lab_changed(lab);
    return TRUE;
}

void files_accept_drops(Lab *lab) {
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), lab);
    gtk_widget_add_controller(GTK_WIDGET(lab->window), GTK_EVENT_CONTROLLER(target));
}

/* ---- Saving the scene ------------------------------------------------------------------------ */

static bool save_scene(Lab *lab, const char *path) {
    bool saved = session_save(lab->session, path);
    if (saved)
        tell_of(lab, "Saved", lab->session->path);
    return saved;
}

static void save_as_then(Lab *lab, Proceed proceed, const char *argument) {
    choose("Save the scene", GTK_FILE_CHOOSER_ACTION_SAVE,
           (Choice){lab, &SCENE, save_scene, proceed, g_strdup(argument)});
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

static bool start_export(Lab *lab, const amble_frame_def *look, const char *path) {
    if (lab->job) {
        notices_complain(lab, "Another export is still under way");
        return false;
    }
    lab->job = export_start(session_scene_for_export(lab->session), look, path);
    g_timeout_add(EXPORT_POLL_MS, follow_export, lab);
    return true;
}

static bool export_glb(Lab *lab, const char *path) {
    return start_export(lab, NULL, path);
}

static bool export_video(Lab *lab, const char *path) {
    return start_export(lab, &lab->look, path);
}

void files_export_glb(Lab *lab) {
    choose("Export the walk as GLB", GTK_FILE_CHOOSER_ACTION_SAVE,
           (Choice){lab, &GLB, .use = export_glb});
}

void files_export_video(Lab *lab) {
    choose("Export the walk as MP4 or GIF", GTK_FILE_CHOOSER_ACTION_SAVE,
           (Choice){lab, &VIDEO, .use = export_video});
}
