/* Reads a body from a file of any format. */
#include "io/asset/asset.h"

static amble_model *read_model(const char *path, const char *const *packages, amble_error *error) {
    Asset *asset = amb_read_asset(path, packages, error);
    return asset ? amb_dress_asset(asset, NULL, error) : NULL;
}

amble_model *amble_read_model(const char *path, const char *const *packages, amble_error *error) {
    if (!amb_check_path(path, error))
        return NULL;
    amble_model *model = read_model(path, packages, error);
    if (!model)
        add_place(error, "%s", path);
    return model;
}
