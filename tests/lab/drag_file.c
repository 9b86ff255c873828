/* A small window out of which a test can drag a file, as from a file manager. */
#include <gtk/gtk.h>

int main(int argc, char **argv) {
    if (argc != 2)
        return EXIT_FAILURE;
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    gtk_init();
    GtkWidget *label = gtk_label_new("file");
    GtkDragSource *source = gtk_drag_source_new();
    gtk_drag_source_set_content(
        source, gdk_content_provider_new_typed(G_TYPE_FILE, g_file_new_for_path(argv[1])));
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(source));
    gtk_window_present(g_object_new(GTK_TYPE_WINDOW, "title", "drag_file", "decorated", FALSE,
                                    "default-width", 200, "default-height", 200, "child", label,
                                    NULL));
    g_main_loop_run(g_main_loop_new(NULL, FALSE));
}
