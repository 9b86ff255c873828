/* Opens the files that a scene names, for a player. */
#include "io/files.h"
#include "io/scene/locate.h"

static amble_ground *load_ground(void *context, const amble_scene_terrain *terrain,
                                 amble_model **level, amble_error *error) {
    (void)context;
    amble_ground_file_def def = amble_ground_file_defaults();
    if (!amble_terrain_file_def(terrain, &def, error))
        return NULL;
    return amble_is_level_file(terrain->file) ? amble_read_level(terrain->file, &def, level, error)
                                              : amble_read_ground(terrain->file, &def, error);
}

static amble_model *load_model(void *context, const char *path, const char *const *packages,
                               amble_error *error) {
    (void)context;
    return amble_read_model(path, packages, error);
}

const amble_loader *amble_file_loader(void) {
    static const amble_loader loader = {.size = sizeof loader,
                                        .load_ground = load_ground,
                                        .load_model = load_model,
                                        .locate = amb_locate_fault};
    return &loader;
}
