#include "shelf.h"

struct Shelf {
    GHashTable *models; /* by the rig's name or file; NULL for one that could not be read */
    const char *const *packages;
};

amble_model *open_model(const char *rig, const char *const *packages, amble_error *error) {
    if (amble_scene_rig_is_file(rig))
        return amble_read_model(rig, packages, error);
    amble_rig *built_in = amble_rig_builtin(rig, NULL, error);
    return built_in ? amble_model_create(built_in, error) : NULL;
}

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
    if (!g_hash_table_contains(shelf->models, rig))
        g_hash_table_insert(shelf->models, g_strdup(rig), open_model(rig, shelf->packages, error));
    return g_hash_table_lookup(shelf->models, rig);
}

static amble_model *hand_over(void *context, const char *path, const char *const *packages,
                              amble_error *error) {
    const Shelf *shelf = context;
    g_autofree void *key = NULL;
    void *model = NULL;
    g_hash_table_steal_extended(shelf->models, path, &key, &model);
    return model ? model : amble_read_model(path, packages, error);
}

amble_loader shelf_loader(Shelf *shelf) {
    amble_loader loader = *amble_file_loader();
    loader.load_model = hand_over;
    loader.context = shelf;
    return loader;
}
