/* Reads a body from a file of any format. */
#include "io/asset/asset.h"
#include "io/rig_file/rig_file.h"

static amble_model *read_model(const char *path, const char *const *packages, amble_error *error) {
    if (amb_has_extension(path, ".json"))
        return amb_read_rig_file(path, packages, error);
    Asset *asset = amb_read_body_asset(path, packages, error);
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
