#include "outputs.h"
#include "terminal.h"

bool require_extension(const char *path, const char *extensions, amble_error *error) {
    return has_extension(path, extensions) ||
           fail(error, "%s: cannot write this kind of file; the name must end in %s%s", path,
                strchr(extensions, ' ') ? "one of " : "", extensions);
}

bool require_output(const char *path, const char *extensions, amble_error *error) {
    return !path || (require_extension(path, extensions, error) && amble_output_check(path, error));
}

/* As its file has it, since a flag may then put another rig or terrain in the place of its own. */
static amble_scene *given_scene;
/* The models that it names and the player lacks, read once there is a file to ask them about. */
static GPtrArray *replaced_models;

void keep_scene_safe(const amble_scene *scene) {
    amble_scene_destroy(given_scene);
    given_scene = amble_scene_copy(scene, NULL);
}

static void add_if_replaced(const char *rig, const char *played, GHashTable *seen) {
    if (amble_scene_rig_is_file(rig) && !g_str_equal(rig, played) &&
        g_hash_table_add(seen, (void *)rig))
        g_ptr_array_add(replaced_models,
                        amble_read_model(rig, (const char *const *)given_scene->packages, NULL));
}

static void read_replaced_models(const amble_scene *played) {
    replaced_models = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < given_scene->walker_count; i++) {
        const amble_scene_walker *given = given_scene->walkers[i];
        add_if_replaced(given->rig, played->walkers[i]->rig, seen);
        for (int k = 0; k < given->mix_count; k++)
            add_if_replaced(given->mix[k]->rig, played->walkers[i]->mix[k]->rig, seen);
    }
    const char *terrain = given_scene->terrain->file;
    if (terrain && amble_is_level_file(terrain) && g_strcmp0(terrain, played->terrain->file) != 0) {
        amble_model *level = NULL;
        amble_ground_destroy(amble_read_level(terrain, NULL, &level, NULL));
        g_ptr_array_add(replaced_models, level);
    }
}

static bool is_used_by_replaced(const char *output, const amble_scene *played) {
    if (!given_scene || !g_file_test(output, G_FILE_TEST_EXISTS))
        return false;
    if (!replaced_models)
        read_replaced_models(played);
    for (guint i = 0; i < replaced_models->len; i++)
        if (amble_model_uses_file(replaced_models->pdata[i], output))
            return true;
    return false;
}

static bool refuse_input(const char *output, amble_error *error) {
    return fail(error, "%s: this is one of the inputs; choose another output", output);
}

bool require_not_input(const char *output, const amble_player *player, amble_error *error) {
    bool is_input = amble_is_same_file(output, amble_player_scene(player)->source) ||
                    amble_scene_names_file(given_scene, output) ||
                    amble_player_uses_file(player, output) ||
                    is_used_by_replaced(output, amble_player_scene(player));
    return !is_input || refuse_input(output, error);
}

bool require_not_body(const char *output, const char *rig, const amble_model *model,
                      amble_error *error) {
    bool is_input = (amble_scene_rig_is_file(rig) && amble_is_same_file(output, rig)) ||
                    amble_model_uses_file(model, output);
    return !is_input || refuse_input(output, error);
}
