#include "io/inputs.h"
#include "io/asset/asset.h"
#include "io/ground/companions.h"

#include <glib/gstdio.h>

/* Files are opened far below a model's reader, and some from inside Assimp. */
static GPrivate noted;

GHashTable *amb_inputs_begin(void) {
    if (g_private_get(&noted))
        return NULL;
    GHashTable *inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_private_set(&noted, inputs);
    return inputs;
}

void amb_inputs_end(const GHashTable *inputs) {
    if (inputs)
        g_private_set(&noted, NULL);
}

void amb_note_input(const char *path) {
    GHashTable *inputs = g_private_get(&noted);
    char *real = inputs ? amb_real_path(path) : NULL;
    if (real)
        g_hash_table_add(inputs, real);
}

bool amble_is_same_file(const char *one, const char *other) {
    GStatBuf first, second;
    return one && other && g_stat(one, &first) == 0 && g_stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static gboolean leads_to(void *input, void *unused, void *path) {
    (void)unused;
    return amble_is_same_file(path, input);
}

bool amble_model_uses_file(const amble_model *model, const char *path) {
    const Asset *asset = amb_model_asset(model);
    return asset && asset->inputs && g_hash_table_find(asset->inputs, leads_to, (void *)path);
}

static bool is_rig(const char *path, const char *rig) {
    return amble_scene_rig_is_file(rig) && amble_is_same_file(path, rig);
}

bool amble_scene_names_file(const amble_scene *scene, const char *path) {
    if (!scene)
        return false;
    const char *terrain = scene->terrain->file;
    bool is_named = amble_is_same_file(path, terrain);
    g_auto(GStrv) companions = terrain ? amb_list_companions(terrain) : NULL;
    for (int i = 0; companions && companions[i]; i++)
        is_named |= amble_is_same_file(path, companions[i]);
    for (int i = 0; i < scene->walker_count; i++) {
        const amble_scene_walker *walker = scene->walkers[i];
        is_named |= is_rig(path, walker->rig);
        for (int k = 0; k < walker->mix_count; k++)
            is_named |= is_rig(path, walker->mix[k]->rig);
    }
    return is_named;
}

bool amble_player_uses_file(const amble_player *player, const char *path) {
    if (!player || !path || !g_file_test(path, G_FILE_TEST_EXISTS))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < amble_player_actor_count(player); i++) {
        const amble_model *model = amble_player_actor(player, i)->model;
        if (g_hash_table_add(seen, (void *)model) && amble_model_uses_file(model, path))
            return true;
    }
    return amble_model_uses_file(amble_player_level(player), path) ||
           amble_scene_names_file(amble_player_scene(player), path);
}

bool amb_check_not_input(const amble_player *player, const char *path, amble_error *error) {
    bool is_input = amble_is_same_file(path, amble_player_scene(player)->source) ||
                    amble_player_uses_file(player, path);
    return !is_input ||
           FAIL(error, AMBLE_INVALID, "this is one of the inputs; choose another output");
}
