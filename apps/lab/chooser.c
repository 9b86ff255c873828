#include "chooser.h"

static bool lacks_extension(const char *path, const FileKind *kind) {
    g_autofree char *name = g_path_get_basename(path);
    return kind->insists ? !has_extension(name, kind->extensions) : !strchr(name, '.');
}

static char *with_extension(const char *stem, const char *ending, const FileKind *kind) {
    return g_strdup_printf("%s%s%.*s", stem, ending ? ending : "",
                           (int)strcspn(kind->extensions, " "), kind->extensions);
}

/* The dialog has asked about replacing the name as typed, but not the name with an extension. */
static void use_new_name(const Choice *choice, const char *typed) {
    bool bare = lacks_extension(typed, choice->kind);
    g_autofree char *path = bare ? with_extension(typed, NULL, choice->kind) : g_strdup(typed);
    if (bare && g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *message =
            g_strdup_printf("%s: it exists already; to replace it, give its whole name", path);
        notices_complain(choice->lab, message);
    } else if (choice->write(choice->lab, path) && choice->then) {
        choice->then(choice->lab, choice->argument);
    }
}

char *local_path(Lab *lab, GFile *file) {
    char *path = g_file_get_path(file);
    if (!path)
        notices_complain(lab, "The lab uses only files on this computer");
    return path;
}

static void on_chosen(GtkNativeDialog *dialog, int response, Choice *choice) {
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_autofree char *path = file ? local_path(choice->lab, file) : NULL;
    if (path && choice->open)
        choice->open(choice->lab, path);
    else if (path)
        use_new_name(choice, path);
    lab_changed(choice->lab);
    g_free(choice->argument);
    g_free(choice);
    g_object_unref(dialog);
}

static void add_filters(GtkFileChooser *chooser, const FileKind *kind) {
    g_autoptr(GtkFileFilter) usual = gtk_file_filter_new();
    gtk_file_filter_set_name(usual, kind->label);
    g_auto(GStrv) extensions = g_strsplit(kind->extensions, " ", -1);
    for (char **extension = extensions; *extension; extension++)
        gtk_file_filter_add_suffix(usual, *extension + strlen("."));
    gtk_file_chooser_add_filter(chooser, usual);
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
    gtk_file_filter_set_name(all, "All files");
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
}

static char *suggested_name(const Choice *choice) {
    const char *namesake = choice->namesake ? choice->namesake : choice->lab->session->path;
    g_autofree char *stem = g_filename_display_basename(namesake ? namesake : "walk");
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    return with_extension(stem, choice->kind->ending, choice->kind);
}

void choose_file(const char *title, Choice choice) {
    GtkFileChooserAction action =
        choice.open ? GTK_FILE_CHOOSER_ACTION_OPEN : GTK_FILE_CHOOSER_ACTION_SAVE;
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
        g_autofree char *name = suggested_name(&choice);
        gtk_file_chooser_set_current_name(chooser, name);
    }
    g_signal_connect(dialog, "response", G_CALLBACK(on_chosen), g_memdup2(&choice, sizeof choice));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
