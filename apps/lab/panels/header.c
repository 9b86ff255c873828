/* The title bar: the scene's name, and everything to do with files. */
#include "panels/panels.h"

static bool can_export(const Lab *lab, G_GNUC_UNUSED int which) {
    return !lab->job;
}

static double is_choosing(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab->choosing_export;
}

static void toggle_choosing(Lab *lab) {
    lab->choosing_export = !lab->choosing_export;
}

static const Control SCENE_BUTTONS[] = {
    {"Open scene", "Open", "Open a scene, a body or terrain (Ctrl+O), or drop one on the window",
     "document-open-symbolic", .press = files_choose_any},
    {"Save scene", "Save",
     "Save the ground, path, posture, camera, light and any recording (Ctrl+S)",
     "document-save-symbolic", .press = files_save},
    {"Save scene as", "Save as", "Save the scene under a new name (Ctrl+Shift+S)",
     .press = files_save_as},
};

static const Control OUTPUT_BUTTONS[] = {
    {"Save PPM", NULL, "Write the 3D view to a new numbered PPM in the working directory (F12)",
     "camera-photo-symbolic", .press = files_save_ppm},
    {"Save PNG", .tip = "Write the 3D view to a new numbered PNG in the working directory",
     .press = files_save_png},
    {"Export GLB", .tip = "Bake the recording to an animated GLB; with none, the present drive",
     .press = exporting_glb, .enabled = can_export},
    {"Export video", .tip = "Film the recording as MP4 or GIF; with none, the present drive",
     .press = exporting_video, .enabled = can_export},
    {"More exports", "More…", "BVH, CSV, footfalls, loops, and other frame rates",
     .get = is_choosing, .press = toggle_choosing, .enabled = can_export},
};

static const Control LAB_BUTTONS[] = {
    {"Shortcuts", NULL, "List the keys and what the mouse does (F1)", "input-keyboard-symbolic",
     .press = keys_show_window},
    {"Exit", NULL, "Quit the lab (Ctrl+Q)", "application-exit-symbolic", .press = lab_exit},
};

static void refresh_title(Lab *lab, void *label) {
    const Session *session = lab->session;
    g_autofree char *name =
        session->path ? g_filename_display_basename(session->path) : g_strdup("Untitled scene");
    g_autofree char *marked =
        g_strconcat(session_loss_on_closing(session) != LOSS_NONE ? "• " : "", name, NULL);
    g_autofree char *title = g_strconcat(marked, " – amble lab", NULL);
    set_text(label, marked);
    if (g_strcmp0(gtk_window_get_title(lab->window), title) != 0)
        gtk_window_set_title(lab->window, title);
}

static void add_tools(Lab *lab, GtkWidget *row, const Control *buttons, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_button(lab, row, &buttons[i]);
    gtk_box_append(GTK_BOX(row), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
}

GtkWidget *header_bar(Lab *lab) {
    GtkWidget *start = add_row(NULL, "tools"), *end = add_row(NULL, "tools");
    add_label(start, "amble", "brand");
    add_label(start, "lab", "brand-kind");
    add_tools(lab, start, SCENE_BUTTONS, G_N_ELEMENTS(SCENE_BUTTONS));
    GtkWidget *title = add_label(start, "", "scene-name");
    gtk_label_set_ellipsize(GTK_LABEL(title), PANGO_ELLIPSIZE_MIDDLE);
    lab_watch(lab, refresh_title, title);
    add_tools(lab, end, OUTPUT_BUTTONS, G_N_ELEMENTS(OUTPUT_BUTTONS));
    add_tools(lab, end, LAB_BUTTONS, G_N_ELEMENTS(LAB_BUTTONS));

    GtkWidget *bar = gtk_header_bar_new();
    gtk_header_bar_pack_start(GTK_HEADER_BAR(bar), start);
    gtk_header_bar_pack_end(GTK_HEADER_BAR(bar), end);
    gtk_header_bar_set_title_widget(GTK_HEADER_BAR(bar), add_row(NULL, NULL));
    return bar;
}
