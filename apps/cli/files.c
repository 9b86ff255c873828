#include "files.h"
#include "terminal.h"

bool require_extension(const char *path, const char *extensions, amble_error *error) {
    return has_extension(path, extensions) ||
           fail(error, "%s: cannot write this kind of file; the name must end in %s%s", path,
                strchr(extensions, ' ') ? "one of " : "", extensions);
}

/* As its file has it, since a flag may then put another rig or terrain in the place of its own. */
static amble_scene *given_scene;

void keep_scene_safe(const amble_scene *scene) {
    amble_scene_destroy(given_scene);
    given_scene = amble_scene_copy(scene, NULL);
}

static bool refuse_input(const char *output, amble_error *error) {
    return fail(error, "%s: this is one of the inputs; choose another output", output);
}

bool require_not_input(const char *output, const amble_player *player, amble_error *error) {
    bool is_input = amble_is_same_file(output, amble_player_scene(player)->source) ||
                    amble_scene_names_file(given_scene, output) ||
                    amble_player_uses_file(player, output);
    return !is_input || refuse_input(output, error);
}

bool require_not_body(const char *output, const char *rig, const amble_model *model,
                      amble_error *error) {
    bool is_input = (amble_scene_rig_is_file(rig) && amble_is_same_file(output, rig)) ||
                    amble_model_uses_file(model, output);
    return !is_input || refuse_input(output, error);
}

amble_model *open_model(const char *rig, const char *const *packages, amble_error *error) {
    if (amble_scene_rig_is_file(rig))
        return amble_read_model(rig, packages, error);
    amble_rig *built_in = amble_rig_builtin(rig, NULL, error);
    return built_in ? amble_model_create(built_in, error) : NULL;
}
