#include "lab.h"

#include <glib-unix.h>
#include <locale.h>

enum {
    EXIT_USAGE = 2
};

static const char SUMMARY[] =
    "Drive, pose and take apart a walker in a window. It opens a scene, a built-in body, a model,\n"
    "a robot, a rig file, an elevation file or a level; with none, the mech stands on hills.";
static const char EXAMPLES[] = "Examples:\n"
                               "  amble-lab\n"
                               "  amble-lab robot\n"
                               "  amble-lab Fox.glb\n"
                               "  amble-lab walk.json\n";

static int fail_to_show(const char *reason) {
    g_printerr("amble-lab: %s\n"
               "`amble render` draws pictures and videos with no display, for example:\n"
               "  amble render -o mech.png\n",
               reason);
    return EXIT_FAILURE;
}

/* Leaving by the main loop lets an export under way clear its half-written file. */
static gboolean stop(void *context) {
    Lab *lab = context;
    lab->closing = true;
    return G_SOURCE_CONTINUE;
}

static void stop_on_signals(Lab *lab) {
    g_unix_signal_add(SIGINT, stop, lab);
    g_unix_signal_add(SIGTERM, stop, lab);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* under nohup, it outlasts its terminal */
        g_unix_signal_add(SIGHUP, stop, lab);
}

static int run(const char *name, char **packages) {
    if (!gtk_init_check())
        return fail_to_show("there is no display to open a window on.");
    g_autoptr(GError) error = NULL;
    if (!view_check_display(&error)) {
        g_autofree char *reason =
            g_strdup_printf("this display has no usable OpenGL: %s", error->message);
        return fail_to_show(reason);
    }
    Lab *lab = lab_create();
    if (!lab)
        return EXIT_FAILURE;
    session_set_packages(lab->session, packages);
    if (name)
        open_any(lab, name);
    lab_changed(lab);
    gtk_window_present(lab->window);
    stop_on_signals(lab);
    /* Past the limit on file size, let the write fail, so that the lab can say so and go on. */
    signal(SIGXFSZ, SIG_IGN);
    while (!lab->closing)
        g_main_context_iteration(NULL, TRUE);
    lab_destroy(lab);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    setlocale(LC_ALL, "");
    g_set_prgname("amble-lab");
    g_set_application_name("amble lab");
    gboolean version = FALSE;
    g_auto(GStrv) names = NULL, packages = NULL;
    const GOptionEntry entries[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL},
        {"package-path", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &packages,
         "Look for a URDF's packages here too; may be repeated", "FOLDER"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &names, NULL, "[FILE|RIG]"},
        {0},
    };
    g_autoptr(GOptionContext) options = g_option_context_new(NULL);
    g_option_context_set_summary(options, SUMMARY);
    g_option_context_set_description(options, EXAMPLES);
    g_option_context_add_main_entries(options, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(options, &argc, &argv, &error) || (names && names[1])) {
        g_printerr("amble-lab: %s\nTry `amble-lab --help`.\n",
                   error ? error->message : "give one file or body at most");
        return EXIT_USAGE;
    }
    if (version) {
        g_print("amble-lab %s\n", AMBLE_VERSION);
        return EXIT_SUCCESS;
    }
    return run(names ? names[0] : NULL, packages);
}
