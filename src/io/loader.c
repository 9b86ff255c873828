/* Opens the files that a scene names, for a player. */
#include "io/files.h"

static amble_ground *load_ground(void *context, const amble_scene_terrain *terrain,
                                 amble_model **level, amble_error *error) {
    (void)context;
    amble_ground_file_def def = amble_terrain_file_def(terrain);
    return amble_is_level_file(terrain->file) ? amble_read_level(terrain->file, &def, level, error)
                                              : amble_read_ground(terrain->file, &def, error);
}

static amble_model *refuse_model(void *context, const char *path, const char *const *packages,
                                 amble_error *error) {
    (void)context, (void)packages;
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; amble_builtin_name(i); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", amble_builtin_name(i));
    set_error(error, AMBLE_INVALID,
              "%s: this version of amble does not read rigs from files; the built-ins are %s", path,
              names->str);
    return NULL;
}

const amble_loader *amble_file_loader(void) {
    static const amble_loader loader = {
        .size = sizeof loader, .load_ground = load_ground, .load_model = refuse_model};
    return &loader;
}
