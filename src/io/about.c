/* What a caller may ask about a model's file, beyond the model itself. */
#include "io/asset/asset.h"

bool amble_is_scenery_file(const char *path) {
    amble_error error;
    g_autoptr(Asset) asset =
        path && amble_is_level_file(path) ? amb_read_body_asset(path, NULL, &error) : NULL;
    if (!asset || asset->skins->len > 0 || asset->pieces->len == 0)
        return false;
    amble_model *body = amb_dress_asset(g_steal_pointer(&asset), NULL, &error);
    bool has_legs = body != NULL;
    amble_model_destroy(body);
    return !has_legs;
}

const char *amble_model_file(const amble_model *model) {
    const Asset *asset = amb_model_asset(model);
    return asset ? asset->path : NULL;
}
