/* Rig files in: what both kinds share. */
#include "io/json_file.h"
#include "io/rig_file/rig_file.h"
#include "io/rig_file/values.h"

#include <math.h>

#define HEADER(member) offsetof(RigHeader, member)

/* An exported height is rounded, and must not make the body a hair larger or smaller. */
static const float SAME_HEIGHT = 1e-4f;

static const Field TOP_FIELDS[] = {
    {"version", .type = FIELD_APART},
    {"name", HEADER(name), .type = FIELD_TEXT},
    {"note", .type = FIELD_APART},
    {"height", .type = FIELD_APART},
    {"style", HEADER(style), .type = FIELD_STYLE},
    {"body", .type = FIELD_APART},
    {"materials", .type = FIELD_APART},
    {"templates", .type = FIELD_APART},
    {"model", HEADER(model), .type = FIELD_PATH},
    {"packages", .type = FIELD_APART},
    {"up", .type = FIELD_APART},
    {"forward", .type = FIELD_APART},
    {"keep_pose", .type = FIELD_APART},
    {"crouch", .type = FIELD_APART},
    {"legs", .type = FIELD_APART},
    {"bones", .type = FIELD_APART},
    {"$schema", .type = FIELD_APART}, /* for editors */
    {0},
};

static const char *const BODY_ONLY[] = {"body", "materials", "templates", NULL};
static const char *const MODEL_ONLY[] = {"packages", "up",   "forward", "keep_pose",
                                         "crouch",   "legs", "bones",   NULL};

static void clear_header(RigHeader *header) {
    amble_scene_set_text(&header->name, NULL, NULL);
    amble_scene_set_text(&header->model, NULL, NULL);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RigHeader, clear_header)

static bool check_kind(const Reader *reader, const Place *top) {
    if (json_object_get(top->value, "model"))
        return amb_check_absent(reader, top, BODY_ONLY,
                                "this is for a body made of parts, and cannot go with a \"model\"");
    if (json_object_get(top->value, "body"))
        return amb_check_absent(reader, top, MODEL_ONLY,
                                "this overrides what is found in a \"model\", and cannot go with a "
                                "\"body\"");
    return amb_refuse(reader, top, "a rig file needs a \"body\" made of parts, or a \"model\"");
}

static bool check_style(const Reader *reader, const Place *top, const amble_style *style) {
    Place place = amb_member(top, "style");
    amble_error cause;
    return amble_style_check(style, &cause) || amb_refuse(reader, &place, "%s", cause.message);
}

static bool read_header(const Reader *reader, const Place *top, RigHeader *header) {
    Place height = amb_member(top, "height");
    if (json_object_get(top->value, "walkers"))
        return amb_refuse(reader, top, "this is a scene and not a rig file; give it without --rig");
    return amb_check_version(reader, top, "rig files", AMBLE_RIG_FILE_VERSION) &&
           amb_read_fields(reader, top, TOP_FIELDS, header) && check_kind(reader, top) &&
           amb_read_range(reader, &height, LEAST_HEIGHT, MOST_HEIGHT, &header->height) &&
           check_style(reader, top, &header->style);
}

static amble_model *read_scaled(const Reader *reader, const Place *top, const RigHeader *header,
                                const char *const *packages, float scale) {
    return header->model ? amb_read_overridden(reader, top, header, packages, scale)
                         : amb_read_body(reader, top, header, scale);
}

amble_model *amb_read_rig_file(const char *path, const char *const *packages, amble_error *error) {
    g_autoptr(json_t) document = amb_read_json(path, "a rig file", error);
    g_autofree char *folder = g_path_get_dirname(path);
    Reader reader = {path, folder, error};
    Place top = {.value = document};
    g_auto(RigHeader) header = {.name = amb_stem_of(path), .style = amble_style_defaults()};
    if (!document || !read_header(&reader, &top, &header))
        return NULL;

    /* A body's height is known only once it stands, so another size takes a second making. */
    amble_model *model = read_scaled(&reader, &top, &header, packages, 1);
    if (!model || header.height == 0 || amble_rig_height(model->rig) == 0)
        return model;
    float scale = header.height / amble_rig_height(model->rig);
    if (fabsf(scale - 1) < SAME_HEIGHT)
        return model;
    amble_model_destroy(model);
    return read_scaled(&reader, &top, &header, packages, scale);
}

bool amble_is_rig_file(const char *path) {
    g_autoptr(json_t) document =
        path && amb_has_extension(path, ".json") ? amb_read_json(path, "", NULL) : NULL;
    return amb_describes_rig(document);
}
