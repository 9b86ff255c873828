/* Checks a glTF file's JSON once, so that the code that reads it can trust it. */
#include "io/gltf/source.h"

#include <math.h>

static const double MAX_SIZE = 1e12, MAX_NUMBER = 1e12;

typedef enum Kind {
    OBJECTS, /* a list of them */
    LIST,
    INDEX,
    SIZE,
    NUMBERS,
    TEXT,
} Kind;

typedef struct Rule {
    const char *path; /* `*` stands for every item or member, and `!` marks what must be there */
    Kind kind;
    int count;        /* of numbers; 0 for any */
    const char *list; /* that an index points into */
} Rule;

static const Rule RULES[] = {
    {"accessors", .kind = OBJECTS},
    {"animations", .kind = OBJECTS},
    {"buffers", .kind = OBJECTS},
    {"bufferViews", .kind = OBJECTS},
    {"cameras", .kind = OBJECTS},
    {"images", .kind = OBJECTS},
    {"materials", .kind = OBJECTS},
    {"meshes", .kind = OBJECTS},
    {"nodes", .kind = OBJECTS},
    {"samplers", .kind = OBJECTS},
    {"scenes", .kind = OBJECTS},
    {"skins", .kind = OBJECTS},
    {"textures", .kind = OBJECTS},
    {"scene", INDEX, .list = "scenes"},
    {"scenes/*/nodes", .kind = LIST},
    {"scenes/*/nodes/*", INDEX, .list = "nodes"},
    {"nodes/*/name", .kind = TEXT},
    {"nodes/*/children", .kind = LIST},
    {"nodes/*/children/*", INDEX, .list = "nodes"},
    {"nodes/*/mesh", INDEX, .list = "meshes"},
    {"nodes/*/skin", INDEX, .list = "skins"},
    {"nodes/*/camera", INDEX, .list = "cameras"},
    {"nodes/*/matrix", NUMBERS, .count = 16},
    {"nodes/*/translation", NUMBERS, .count = 3},
    {"nodes/*/rotation", NUMBERS, .count = 4},
    {"nodes/*/scale", NUMBERS, .count = 3},
    {"nodes/*/weights", .kind = NUMBERS},
    {"skins/*/!joints", .kind = LIST},
    {"skins/*/joints/*", INDEX, .list = "nodes"},
    {"skins/*/inverseBindMatrices", INDEX, .list = "accessors"},
    {"meshes/*/weights", .kind = NUMBERS},
    {"meshes/*/!primitives", .kind = OBJECTS},
    {"meshes/*/primitives/*/attributes/*", INDEX, .list = "accessors"},
    {"meshes/*/primitives/*/indices", INDEX, .list = "accessors"},
    {"meshes/*/primitives/*/material", INDEX, .list = "materials"},
    {"meshes/*/primitives/*/mode", .kind = SIZE},
    {"meshes/*/primitives/*/targets", .kind = OBJECTS},
    {"meshes/*/primitives/*/targets/*/*", INDEX, .list = "accessors"},
    {"meshes/*/primitives/*/extensions/" DRACO_EXTENSION "/!bufferView", INDEX,
     .list = "bufferViews"},
    {"meshes/*/primitives/*/extensions/" DRACO_EXTENSION "/attributes/*", .kind = SIZE},
    {"materials/*/emissiveFactor", NUMBERS, .count = 3},
    {"materials/*/*/index", INDEX, .list = "textures"},
    {"materials/*/pbrMetallicRoughness/baseColorFactor", NUMBERS, .count = 4},
    {"materials/*/pbrMetallicRoughness/*/index", INDEX, .list = "textures"},
    {"textures/*/source", INDEX, .list = "images"},
    {"textures/*/sampler", INDEX, .list = "samplers"},
    {"textures/*/extensions/" WEBP_EXTENSION "/source", INDEX, .list = "images"},
    {"images/*/uri", .kind = TEXT},
    {"images/*/bufferView", INDEX, .list = "bufferViews"},
    {"accessors/*/!count", .kind = SIZE},
    {"accessors/*/!componentType", .kind = SIZE},
    {"accessors/*/!type", .kind = TEXT},
    {"accessors/*/bufferView", INDEX, .list = "bufferViews"},
    {"accessors/*/byteOffset", .kind = SIZE},
    {"accessors/*/sparse/!count", .kind = SIZE},
    {"accessors/*/sparse/!indices/!bufferView", INDEX, .list = "bufferViews"},
    {"accessors/*/sparse/indices/byteOffset", .kind = SIZE},
    {"accessors/*/sparse/!values/!bufferView", INDEX, .list = "bufferViews"},
    {"accessors/*/sparse/values/byteOffset", .kind = SIZE},
    {"bufferViews/*/!buffer", INDEX, .list = "buffers"},
    {"bufferViews/*/!byteLength", .kind = SIZE},
    {"bufferViews/*/byteOffset", .kind = SIZE},
    {"bufferViews/*/byteStride", .kind = SIZE},
    {"buffers/*/!byteLength", .kind = SIZE},
    {"buffers/*/uri", .kind = TEXT},
    {"animations/*/samplers", .kind = OBJECTS},
    {"animations/*/samplers/*/!input", INDEX, .list = "accessors"},
    {"animations/*/samplers/*/!output", INDEX, .list = "accessors"},
    {"animations/*/channels", .kind = OBJECTS},
    {"animations/*/channels/*/target/node", INDEX, .list = "nodes"},
};

typedef struct Checker {
    const json_t *top;
    const Rule *rule;
    GString *place;
    amble_error *error;
} Checker;

static bool is_whole_below(const json_t *value, double limit) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < limit && number == floor(number);
}

static bool is_in_range(const json_t *value) {
    return json_is_number(value) && fabs(json_number_value(value)) <= MAX_NUMBER;
}

static bool is_object(const json_t *value) {
    return json_is_object(value);
}

static bool is_list_of(const json_t *list, bool (*test)(const json_t *)) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!test(json_array_get(list, i)))
            return false;
    return json_is_array(list);
}

static bool check_value(const Checker *checker, const json_t *value) {
    const Rule *rule = checker->rule;
    amble_error *error = checker->error;
    size_t count = rule->list ? json_array_size(json_object_get(checker->top, rule->list)) : 0;
    switch (rule->kind) {
    case OBJECTS:
        return is_list_of(value, is_object) ||
               FAIL(error, AMBLE_INVALID, "it must be a list of objects");
    case LIST:
        return json_is_array(value) || FAIL(error, AMBLE_INVALID, "it must be a list");
    case INDEX:
        return is_whole_below(value, (double)count) ||
               FAIL(error, AMBLE_INVALID, "it must be an index into %s, of which there are %zu",
                    rule->list, count);
    case SIZE:
        return is_whole_below(value, MAX_SIZE) ||
               FAIL(error, AMBLE_INVALID, "it must be a whole number from 0 to %g", MAX_SIZE);
    case NUMBERS:
        if (rule->count && json_array_size(value) != (size_t)rule->count)
            return FAIL(error, AMBLE_INVALID, "it must be a list of %d numbers", rule->count);
        return is_list_of(value, is_in_range) ||
               FAIL(error, AMBLE_INVALID, "it must be a list of numbers no larger than %g",
                    MAX_NUMBER);
    case TEXT:
        return json_is_string(value) || FAIL(error, AMBLE_INVALID, "it must be text");
    }
    return true;
}

/* On failure, these leave the place at what was wrong. */
static bool check_path(Checker *checker, json_t *value, char **steps);

static bool check_member(Checker *checker, const char *name, json_t *member, char **steps) {
    size_t length = checker->place->len;
    g_string_append_printf(checker->place, "%s%s", length ? "." : "", name);
    if (member ? !check_path(checker, member, steps)
               : !FAIL(checker->error, AMBLE_INVALID, "it is missing"))
        return false;
    g_string_truncate(checker->place, length);
    return true;
}

static bool check_each(Checker *checker, json_t *parent, char **steps) {
    size_t length = checker->place->len, index;
    const char *name;
    json_t *child;
    json_array_foreach(parent, index, child) {
        g_string_append_printf(checker->place, "[%zu]", index);
        if (!check_path(checker, child, steps))
            return false;
        g_string_truncate(checker->place, length);
    }
    json_object_foreach(parent, name, child) {
        if (!g_str_equal(name, "extras") && !check_member(checker, name, child, steps))
            return false;
    }
    return true;
}

static bool check_path(Checker *checker, json_t *value, char **steps) {
    if (!*steps)
        return check_value(checker, value);
    if (g_str_equal(*steps, "*"))
        return check_each(checker, value, steps + 1);
    bool is_needed = **steps == '!';
    const char *name = *steps + is_needed;
    json_t *member = json_object_get(value, name);
    return !(member || is_needed) || check_member(checker, name, member, steps + 1);
}

static bool is_supported(const char *extension) {
    static const char *const KNOWN[] = {DRACO_EXTENSION,         WEBP_EXTENSION,
                                        "KHR_lights_punctual",   "KHR_mesh_quantization",
                                        "KHR_texture_transform", NULL};
    return g_strv_contains(KNOWN, extension) || g_str_has_prefix(extension, "KHR_materials_");
}

static bool check_version(const json_t *json, amble_error *error) {
    const char *version = text_in(json_object_get(json, "asset"), "version");
    if (!version)
        return FAIL(error, AMBLE_INVALID, "it is not glTF: asset.version is missing");
    if (g_ascii_strtoll(version, NULL, 10) != 2)
        return FAIL(error, AMBLE_INVALID, "asset.version: it is glTF %s; export it as glTF 2.0",
                    version);
    const char *least = text_in(json_object_get(json, "asset"), "minVersion");
    if (least && g_ascii_strtod(least, NULL) > 2)
        return FAIL(error, AMBLE_INVALID,
                    "asset.minVersion: it needs a reader of glTF %s; export it as glTF 2.0", least);
    size_t index;
    json_t *required;
    json_array_foreach(json_object_get(json, "extensionsRequired"), index, required) {
        if (json_is_string(required) && !is_supported(json_string_value(required)))
            return FAIL(error, AMBLE_INVALID,
                        "extensionsRequired[%zu]: it requires the extension %s, which amble does "
                        "not support; export it again without that extension",
                        index, json_string_value(required));
    }
    return true;
}

bool amb_check_gltf(json_t *json, amble_error *error) {
    if (!check_version(json, error))
        return false;
    g_autoptr(GString) place = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        g_auto(GStrv) steps = g_strsplit(RULES[i].path, "/", -1);
        if (!check_path(&(Checker){json, &RULES[i], place, error}, json, steps))
            return FAIL_AT(error, "%s", place->str);
    }
    return true;
}
