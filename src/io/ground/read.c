/* Ground from files: picks the reader. */
#include "io/asset/asset.h"
#include "io/ground/ascii.h"
#include "io/ground/companions.h"
#include "io/ground/level.h"
#include "io/ground/options.h"
#include "io/ground/source.h"

/* With a header file beside it, such a file is GDAL's. */
static bool is_headerless(const char *path) {
    static const char *const EXTENSIONS[] = {".r16", ".raw", ".r32", NULL};
    return amb_has_any_extension(path, EXTENSIONS) && !amb_has_header_file(path);
}

static amble_ground *read_elevation(const char *path, const amble_ground_file_def *def,
                                    amble_elevation *facts, amble_error *error) {
    g_autoptr(GBytes) content = amb_map_input(path, error);
    if (!content)
        return NULL;
    Request request = {path, content, def, facts};
    if (is_headerless(path))
        return amb_read_headerless(&request, error);
    if (def->columns) {
        set_error(error, AMBLE_INVALID,
                  "it has its own number of columns; only a headerless file is given one");
        return NULL;
    }
    return amb_is_ascii_grid(path, content) ? amb_read_ascii_grid(&request, error)
                                            : amb_read_raster(&request, error);
}

bool amble_is_level_file(const char *path) {
    ModelFormat format = path ? amb_model_format(path) : MODEL_UNKNOWN;
    return format == MODEL_GLTF || format == MODEL_ASSIMP;
}

amble_ground *amble_read_elevation(const char *path, const amble_ground_file_def *def,
                                   amble_elevation *facts, amble_error *error) {
    if (!amb_check_path(path, error))
        return NULL;
    if (facts &&
        !check_size_tag(facts->size, sizeof *facts, "set the amble_elevation's size", error))
        return NULL;
    amble_ground_file_def known;
    amble_elevation found = {.size = facts ? facts->size : 0};
    amble_ground *ground = amb_read_ground_options(&known, def, false, error)
                               ? read_elevation(path, &known, &found, error)
                               : NULL;
    if (!ground)
        add_place(error, "%s", path);
    else if (facts)
        memcpy(facts, &found, facts->size);
    return ground;
}

amble_ground *amble_read_level(const char *path, const amble_ground_file_def *def,
                               amble_model **model, amble_error *error) {
    if (!amb_check_path(path, error))
        return NULL;
    amble_ground_file_def known;
    amble_ground *ground = amb_read_ground_options(&known, def, true, error)
                               ? amb_read_level(path, &known, model, error)
                               : NULL;
    if (!ground)
        add_place(error, "%s", path);
    return ground;
}

amble_ground *amble_read_ground(const char *path, const amble_ground_file_def *def,
                                amble_error *error) {
    return amble_is_level_file(path) ? amble_read_level(path, def, NULL, error)
                                     : amble_read_elevation(path, def, NULL, error);
}
