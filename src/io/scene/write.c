/* Scenes out, laid out as a person would: a line for each setting and for each command. */
#include "io/files.h"
#include "io/json.h"
#include "io/scene/schema.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* A file further up than this is unlikely to be moved together with the scene. */
static const int MAX_STEPS_UP = 2;

typedef struct Writer {
    GString *text;
    const char *folder;     /* of the scene */
    const char *unwritable; /* a name that JSON cannot hold */
} Writer;

/* ---- Values ---------------------------------------------------------------------------------- */

/* With the fewest digits that read back as the same number. */
static void write_number(Writer *writer, double number, bool is_float) {
    char text[G_ASCII_DTOSTR_BUF_SIZE], format[sizeof "%.00g"];
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        double back = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL);
        if ((is_float ? (float)back : back) == number)
            break;
    }
    g_string_append(writer->text, text);
}

static void write_vector(Writer *writer, FieldType type, const void *from) {
    bool is_float = type == FIELD_PAIR || type == FIELD_VEC3;
    for (int i = 0; i < (type == FIELD_PAIR ? 2 : 3); i++) {
        double number = is_float ? ((const float *)from)[i] : ((const double *)from)[i];
        if (isnan(number))
            continue; /* a place with no Y */
        g_string_append(writer->text, i ? ", " : "[");
        write_number(writer, number, is_float);
    }
    g_string_append_c(writer->text, ']');
}

static bool write_string(Writer *writer, const char *text) {
    g_autoptr(json_t) string = json_string(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    if (!quoted)
        return false;
    g_string_append(writer->text, quoted);
    free(quoted);
    return true;
}

/* With links followed where it exists, since that is how the system takes a step up. */
static char *real_folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    char *real = realpath(folder, NULL);
    char *absolute = g_canonicalize_filename(real ? real : folder, NULL);
    free(real);
    return absolute;
}

static char *path_from(const char *folder, const char *path) {
    g_autofree char *home = real_folder_of(path), *name = g_path_get_basename(path);
    g_autofree char *absolute = g_build_filename(home, name, NULL);
    g_autofree char *shared = g_strdup(folder);
    g_autoptr(GString) relative = g_string_new(NULL);
    for (int up = 0; up <= MAX_STEPS_UP && strlen(shared) > 1; up++) {
        size_t length = strlen(shared);
        if (g_str_has_prefix(absolute, shared) && absolute[length] == '/')
            return g_strconcat(relative->str, absolute + length + 1, NULL);
        g_string_append(relative, "../");
        *strrchr(shared, '/') = '\0';
    }
    return g_steal_pointer(&absolute);
}

static void write_text(Writer *writer, FieldType type, const char *text) {
    bool is_rig_file = type == FIELD_RIG && amble_scene_rig_is_file(text);
    g_autofree char *path =
        type == FIELD_PATH || is_rig_file ? path_from(writer->folder, text) : NULL;
    g_autofree char *written = is_rig_file && !amble_scene_rig_is_file(path)
                                   ? g_strconcat("./", path, NULL)
                                   : g_strdup(path ? path : text);
    /* A reader takes a backslash in a path for a slash. */
    if ((path && strchr(path, '\\')) || !write_string(writer, written))
        writer->unwritable = text;
}

static void write_value(Writer *writer, const Field *field, const void *from) {
    switch (field->type) {
    case FIELD_FLOAT:
        write_number(writer, *(const float *)from, true);
        break;
    case FIELD_DOUBLE:
        write_number(writer, *(const double *)from, false);
        break;
    case FIELD_INT:
        write_number(writer, *(const int *)from, false);
        break;
    case FIELD_SEED:
        write_number(writer, *(const uint32_t *)from, false);
        break;
    case FIELD_BOOL:
        g_string_append(writer->text, *(const bool *)from ? "true" : "false");
        break;
    case FIELD_WORD:
        g_string_append_printf(writer->text, "\"%s\"", field->words[*(const int *)from]);
        break;
    case FIELD_TEXT:
    case FIELD_PATH:
    case FIELD_RIG:
        write_text(writer, field->type, *(char *const *)from);
        break;
    default:
        write_vector(writer, field->type, from);
    }
}

/* ---- Objects --------------------------------------------------------------------------------- */

/* By its bits, so that a negative zero is kept. */
static bool is_zero(FieldType type, const void *from) {
    static const size_t SIZES[FIELD_LATER] = {
        [FIELD_FLOAT] = sizeof(float),    [FIELD_DOUBLE] = sizeof(double),
        [FIELD_BOOL] = sizeof(bool),      [FIELD_WORD] = sizeof(int),
        [FIELD_TEXT] = sizeof(char *),    [FIELD_PATH] = sizeof(char *),
        [FIELD_PAIR] = 2 * sizeof(float), [FIELD_VEC3] = sizeof(amble_vec3),
    };
    static const char ZEROS[sizeof(amble_vec3)] = {0};
    return memcmp(from, ZEROS, SIZES[type]) == 0;
}

static void write_fields(Writer *writer, const Field *fields, const void *object,
                         const char *separator) {
    const char *before = "";
    for (const Field *field = fields; field->name; field++) {
        const void *from = (const char *)object + field->offset;
        bool optional = field->presence == NONZERO || field->presence == POSITIVE;
        if (field->type == FIELD_APART || field->type == FIELD_LATER ||
            (optional && is_zero(field->type, from)))
            continue;
        g_string_append_printf(writer->text, "%s\"%s\": ", before, field->name);
        write_value(writer, field, from);
        before = separator;
    }
}

static void write_object(Writer *writer, const char *before, const char *name, const Field *fields,
                         const void *object) {
    g_string_append_printf(writer->text, "%s\"%s\": { ", before, name);
    write_fields(writer, fields, object, ", ");
    g_string_append(writer->text, " }");
}

static void write_command(Writer *writer, const amble_cue *cue) {
    const Action *action = amb_actions;
    while (action->name && action->kind != cue->kind)
        action++;
    const Field time_alone[] = {amb_command_fields[0], {0}};
    write_fields(writer, action->name ? time_alone : amb_command_fields, cue, ", ");
    if (action->name)
        write_object(writer, ", ", action->name, action->fields, cue);
}

static void write_walker(Writer *writer, const amble_scene_walker *walker) {
    static const char NEXT_LINE[] = ",\n      ";
    write_fields(writer, amb_walker_fields, walker, NEXT_LINE);
    if (walker->count > 1 || walker->spacing > 0)
        write_object(writer, NEXT_LINE, "group", amb_group_fields, walker);
    if (walker->cue_count == 0)
        return;
    g_string_append_printf(writer->text, "%s\"commands\": [", NEXT_LINE);
    for (int i = 0; i < walker->cue_count; i++) {
        g_string_append(writer->text, i ? ",\n        { " : "\n        { ");
        write_command(writer, walker->cues[i]);
        g_string_append(writer->text, " }");
    }
    g_string_append(writer->text, "\n      ]");
}

static void write_document(Writer *writer, const amble_scene *scene) {
    static const char NEXT_LINE[] = ",\n  ";
    const Field file_alone[] = {amb_terrain_fields[0], {0}};
    g_string_append_printf(writer->text, "{\n  \"version\": %d%s", AMBLE_SCENE_VERSION, NEXT_LINE);
    write_fields(writer, amb_scene_fields, scene, NEXT_LINE);
    write_object(writer, NEXT_LINE, "terrain",
                 scene->terrain->file ? file_alone : amb_terrain_fields, scene->terrain);
    write_object(writer, NEXT_LINE, "camera", amb_camera_fields, scene->camera);
    write_object(writer, NEXT_LINE, "light", amb_light_fields, scene->light);
    g_string_append_printf(writer->text, "%s\"walkers\": [", NEXT_LINE);
    for (int i = 0; i < scene->walker_count; i++) {
        g_string_append(writer->text, i ? ",\n    {\n      " : "\n    {\n      ");
        write_walker(writer, scene->walkers[i]);
        g_string_append(writer->text, "\n    }");
    }
    g_string_append(writer->text, scene->walker_count ? "\n  ]\n}\n" : "]\n}\n");
}

static bool write_scene(const amble_scene *scene, const char *path, amble_error *error) {
    if (!amble_scene_check(scene, error))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *folder = real_folder_of(path);
    Writer writer = {.text = text, .folder = folder};
    write_document(&writer, scene);
    if (writer.unwritable)
        return FAIL(error, AMBLE_INVALID,
                    "a scene cannot name \"%s\": names are UTF-8, and paths have no backslash",
                    writer.unwritable);
    return amb_check_scene_size(text->len, error) &&
           amb_write_whole(path, text->str, text->len, error);
}

bool amble_write_scene(const amble_scene *scene, const char *path, amble_error *error) {
    return amb_check_path(path, error) &&
           (write_scene(scene, path, error) || FAIL_AT(error, "%s", path));
}
