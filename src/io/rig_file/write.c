/* Rig files out: what both kinds share. */
#include "io/rig_file/rig_file.h"
#include "io/rig_file/values.h"

#include <math.h>

static const int HEIGHT_DIGITS = 5;

/* Every field, so that the file shows what there is to change. */
static json_t *style_json(const amble_style *style) {
    json_t *object = json_object();
    for (const Field *field = amb_style_fields; field->name; field++) {
        const float *value = (const float *)((const char *)style + field->offset);
        if (field->type == FIELD_FLOAT)
            json_object_set_new(object, field->name, amb_rounded_json(*value, LENGTH_DECIMALS));
    }
    return object;
}

static json_t *height_json(float height) {
    return amb_rounded_json(height, HEIGHT_DIGITS - (int)floorf(log10f(height)));
}

/* A robot must keep its true size when its stance is edited, and a doubtful size its warning. */
static bool states_height(const amble_rig *rig, const Asset *asset) {
    bool is_doubtful = false;
    for (int i = 0; amble_rig_finding(rig, i); i++)
        is_doubtful |= amble_rig_finding(rig, i)->is_about_size;
    return json_object_get(asset->overrides, "height") ||
           !(is_doubtful || amble_rig_skeleton(rig)->is_mechanism);
}

static json_t *path_json(const char *folder, const char *path, amble_error *error) {
    g_autofree char *written = amb_path_from(folder, path);
    /* A reader takes a backslash in a path for a slash. */
    json_t *json = strchr(written, '\\') ? NULL : json_string(written);
    if (!json)
        set_error(error, AMBLE_INVALID,
                  "a rig file cannot name \"%s\": paths are UTF-8, and have no backslash", path);
    return json;
}

static bool name_files(json_t *document, const Asset *asset, const char *path, amble_error *error) {
    g_autofree char *folder = amb_real_folder_of(path);
    const json_t *given = json_object_get(asset->overrides, "packages");
    g_autoptr(json_t) packages = json_array();
    if (json_object_set_new(document, "model", path_json(folder, asset->path, error)) != 0)
        return false;
    for (size_t i = 0; i < json_array_size(given); i++) {
        const char *package = json_string_value(json_array_get(given, i));
        if (json_array_append_new(packages, path_json(folder, package, error)) != 0)
            return false;
    }
    if (json_array_size(packages) > 0)
        json_object_set(document, "packages", packages);
    return true;
}

static bool write_rig_file(const amble_model *model, float height, const char *path,
                           amble_error *error) {
    if (!model)
        return FAIL(error, AMBLE_INVALID, "the model is null");
    if (!amb_has_extension(path, ".json"))
        return FAIL(error, AMBLE_INVALID, "a rig file's name must end in .json");
    if (height != 0 && !(height >= LEAST_HEIGHT && height <= MOST_HEIGHT))
        return FAIL(error, AMBLE_INVALID, "the height must be 0, or from %g to %g", LEAST_HEIGHT,
                    MOST_HEIGHT);
    const amble_rig *rig = model->rig;
    const Asset *asset = amb_model_asset(model);
    if (!asset && amble_rig_leg_hint(rig, 0))
        return FAIL(error, AMBLE_INVALID,
                    "this rig has neither a model's file to name nor parts that a builder made");
    g_autofree char *name = g_utf8_make_valid(amble_rig_name(rig), -1);
    g_autoptr(json_t) document =
        json_pack("{si ss}", "version", AMBLE_RIG_FILE_VERSION, "name", name);
    if (asset && !name_files(document, asset, path, error))
        return false;
    if (height > 0 || (asset && states_height(rig, asset)))
        json_object_set_new(document, "height",
                            height_json(height > 0 ? height : amble_rig_height(rig)));
    amble_style style = {.size = sizeof style};
    amble_rig_get_style(rig, &style, NULL);
    json_object_set_new(document, "style", style_json(&style));
    if (asset)
        amb_export_overrides(document, rig, asset->overrides);
    else
        amb_export_body(document, rig);
    g_autofree char *text = amb_lay_out_json(document);
    return amb_write_whole(path, text, strlen(text), error);
}

bool amble_write_rig_file(const amble_model *model, float height, const char *path,
                          amble_error *error) {
    return amb_check_path(path, error) &&
           (write_rig_file(model, height, path, error) || FAIL_AT(error, "%s", path));
}
