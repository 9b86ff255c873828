/* Noticing that a file has been saved, in place or by a rename over it. */
#include "lab.h"

#include <stdlib.h>

/* Editors save in several steps, and only the last leaves the file whole. */
static const guint QUIET_MS = 200;

struct Watch {
    Lab *lab;
    Proceed on_saved;
    char *path;
    GFileMonitor *monitor;
    guint quiet;
};

static gboolean on_quiet(void *data) {
    Watch *watch = data;
    if (question_is_open(watch->lab))
        return G_SOURCE_CONTINUE;
    g_autofree char *path = g_strdup(watch->path);
    watch->quiet = 0;
    watch->on_saved(watch->lab, path);
    lab_changed(watch->lab);
    return G_SOURCE_REMOVE;
}

static void on_changed(Watch *watch, G_GNUC_UNUSED GFile *file, G_GNUC_UNUSED GFile *other,
                       GFileMonitorEvent event) {
    if (event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_CREATED &&
        event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        return;
    g_clear_handle_id(&watch->quiet, g_source_remove);
    watch->quiet = g_timeout_add(QUIET_MS, on_quiet, watch);
}

Watch *watch_create(Lab *lab, Proceed on_saved) {
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){.lab = lab, .on_saved = on_saved};
    return watch;
}

void watch_file(Watch *watch, const char *path) {
    if (g_strcmp0(watch->path, path) == 0)
        return;
    g_clear_handle_id(&watch->quiet, g_source_remove);
    if (watch->monitor)
        g_file_monitor_cancel(watch->monitor);
    g_clear_object(&watch->monitor);
    g_free(watch->path);
    watch->path = g_strdup(path);
    char *real = path ? realpath(path, NULL) : NULL; /* a save through a link leaves the link be */
    if (!real)
        return;
    g_autoptr(GFile) file = g_file_new_for_path(real);
    free(real);
    watch->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (watch->monitor)
        g_signal_connect_swapped(watch->monitor, "changed", G_CALLBACK(on_changed), watch);
}

void watch_destroy(Watch *watch) {
    watch_file(watch, NULL);
    g_free(watch);
}
