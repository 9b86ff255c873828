#include "job_models.h"
#include "files.h"
#include "terminal.h"

#include <math.h>

struct Shelf {
    GHashTable *models; /* by the rig's name or file */
    const char *const *packages;
};

static void destroy_model(void *model) {
    amble_model_destroy(model);
}

Shelf *shelf_create(const amble_scene *scene) {
    Shelf *shelf = g_new(Shelf, 1);
    shelf->models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_model);
    shelf->packages = (const char *const *)scene->packages;
    return shelf;
}

void shelf_destroy(Shelf *shelf) {
    g_hash_table_unref(shelf->models);
    g_free(shelf);
}

const amble_model *shelf_model(Shelf *shelf, const char *rig, amble_error *error) {
    amble_model *model = g_hash_table_lookup(shelf->models, rig);
    if (model)
        return model;
    model = amble_scene_rig_is_file(rig) ? amble_read_model(rig, shelf->packages, error)
                                         : open_model(rig, error);
    if (model)
        g_hash_table_insert(shelf->models, g_strdup(rig), model);
    return model;
}

static amble_model *hand_over(void *context, const char *path, const char *const *packages,
                              amble_error *error) {
    const Shelf *shelf = context;
    g_autofree void *key = NULL;
    void *model;
    if (g_hash_table_steal_extended(shelf->models, path, &key, &model))
        return model;
    return amble_read_model(path, packages, error);
}

amble_loader shelf_loader(Shelf *shelf) {
    amble_loader loader = *amble_file_loader();
    loader.load_model = hand_over;
    loader.context = shelf;
    return loader;
}

static void warn_once(GHashTable *said, const char *file, const char *text) {
    char *line =
        g_str_has_prefix(text, file) ? g_strdup(text) : g_strconcat(file, ": ", text, NULL);
    if (!g_hash_table_contains(said, line))
        complain("warning: %s", line);
    g_hash_table_add(said, line);
}

static void warn_of_model(GHashTable *said, const char *file, const amble_model *model,
                          float height) {
    const char *text;
    for (int i = 0; (text = amble_model_warning(model, height, i)); i++)
        warn_once(said, file, text);
}

static bool is_beyond(amble_command command, amble_command limits) {
    return fabsf(command.speed) > limits.speed || fabsf(command.turn) > limits.turn ||
           fabsf(command.strafe) > limits.strafe;
}

/* Only a robot gets this far with too fast a command. */
static void warn_of_slowing(GHashTable *said, const amble_scene_walker *walker, const char *file,
                            float height, const amble_rig *rig) {
    amble_command limits = amble_rig_command_limits(rig, height);
    bool is_slowed = walker->speed > limits.speed;
    for (int i = 0; i < walker->cue_count; i++)
        is_slowed |= is_beyond(walker->cues[i]->command, limits);
    if (!is_slowed)
        return;
    g_autofree char *text = g_strdup_printf(
        "it is slowed to what its joints allow: %.2f m/s ahead, %.2f m/s sideways and %.0f deg/s",
        limits.speed, limits.strafe, limits.turn);
    warn_once(said, file, text);
}

void warn_of_models(const amble_player *player) {
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const amble_scene *scene = amble_player_scene(player);
    warn_of_model(said, scene->terrain->file, amble_player_level(player), 0);
    const amble_actor *actor;
    bool seen[1 + AMBLE_MAX_MIX] = {false}; /* rigs of the present entry */
    for (int i = 0, entry = 0; (actor = amble_player_actor(player, i)); i++) {
        const amble_scene_walker *walker = scene->walkers[actor->entry];
        const amble_scene_mix *mix = actor->mix >= 0 ? walker->mix[actor->mix] : NULL;
        if (actor->entry != entry)
            memset(seen, 0, sizeof seen);
        entry = actor->entry;
        if (seen[1 + actor->mix])
            continue;
        seen[1 + actor->mix] = true;
        const char *file = mix ? mix->rig : walker->rig;
        float height = mix ? mix->height : walker->height;
        warn_of_model(said, file, actor->model, height);
        warn_of_slowing(said, walker, file, height, actor->model->rig);
    }
}
