/* Scenes out, laid out as a person would: a line for each setting and for each command. */
#include "io/scene/write.h"

#include "io/files.h"
#include "io/json_file.h"
#include "io/room.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct Writer {
    GString *text;
    const char *folder;     /* of the scene */
    const char *unwritable; /* a name that JSON cannot hold */
} Writer;

/* ---- Values ---------------------------------------------------------------------------------- */

/* With the fewest digits that read back as the same number, and do not round out of range. */
static void write_number(Writer *writer, double number, bool is_float) {
    char text[G_ASCII_DTOSTR_BUF_SIZE], format[sizeof "%.00g"];
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        double back = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL);
        if ((is_float ? (float)back : back) == number && fabs(back) <= FLT_MAX)
            break;
    }
    g_string_append(writer->text, text);
}

static void write_vector(Writer *writer, FieldType type, const void *from) {
    bool is_float = type == FIELD_PAIR || type == FIELD_VEC3 || type == FIELD_LEVEL;
    bool is_two = type == FIELD_PAIR || type == FIELD_SPAN || type == FIELD_CELL;
    for (int i = 0; i < (is_two ? 2 : 3); i++) {
        double number = is_float ? ((const float *)from)[i] : ((const double *)from)[i];
        if (isnan(number) || (type == FIELD_LEVEL && i == 1))
            continue; /* it has no Y */
        g_string_append(writer->text, i ? ", " : "[");
        write_number(writer, number, is_float);
    }
    g_string_append_c(writer->text, ']');
}

static void write_window(Writer *writer, const amble_window *window) {
    g_string_append_printf(writer->text, "[%d, %d, %d, %d]", window->column, window->row,
                           window->columns, window->rows);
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

static void write_text(Writer *writer, FieldType type, const char *text) {
    bool is_rig_file = type == FIELD_RIG && amble_scene_rig_is_file(text);
    g_autofree char *path =
        type == FIELD_PATH || is_rig_file ? amb_path_from(writer->folder, text) : NULL;
    g_autofree char *written = is_rig_file && !amble_scene_rig_is_file(path)
                                   ? g_strconcat("./", path, NULL)
                                   : g_strdup(path ? path : text);
    /* A reader takes a backslash in a path for a slash. */
    if ((path && strchr(path, '\\')) || !write_string(writer, written)) {
        writer->unwritable = text;
        write_string(writer, "");
    }
}

/* ---- Styles ---------------------------------------------------------------------------------- */

static float parameter_of(const amble_style *style, const Field *field) {
    return *(const float *)((const char *)style + field->offset);
}

static int count_differences(const amble_style *a, const amble_style *b) {
    int count = 0;
    for (const Field *field = amb_style_fields; field->name; field++)
        count += field->type == FIELD_FLOAT && parameter_of(a, field) != parameter_of(b, field);
    return count;
}

/* Gives its index. */
static int find_nearest_preset(const amble_style *style, amble_style *nearest) {
    int found = 0;
    amble_style preset = *nearest = amble_style_defaults();
    for (int i = 1; amble_style_name(i) && amble_style_preset(amble_style_name(i), &preset, NULL);
         i++) {
        if (count_differences(style, &preset) < count_differences(style, nearest)) {
            *nearest = preset;
            found = i;
        }
    }
    return found;
}

/* As the preset that it is most like, and what it changes. */
static void write_style(Writer *writer, const amble_style *style) {
    amble_style preset;
    const char *name = amble_style_name(find_nearest_preset(style, &preset));
    if (count_differences(style, &preset) == 0) {
        g_string_append_printf(writer->text, "\"%s\"", name);
        return;
    }
    g_string_append_printf(writer->text, "{ \"preset\": \"%s\"", name);
    for (const Field *field = amb_style_fields; field->name; field++) {
        if (field->type != FIELD_FLOAT ||
            parameter_of(style, field) == parameter_of(&preset, field))
            continue;
        g_string_append_printf(writer->text, ", \"%s\": ", field->name);
        write_number(writer, parameter_of(style, field), true);
    }
    g_string_append(writer->text, " }");
}

/* ---- Objects --------------------------------------------------------------------------------- */

static void write_object(Writer *writer, const Field *fields, int kind, const void *object);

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
        g_string_append_printf(writer->text, "\"%s\"", field->word(*(const int *)from));
        break;
    case FIELD_TEXT:
    case FIELD_PATH:
    case FIELD_RIG:
        write_text(writer, field->type, *(char *const *)from);
        break;
    case FIELD_WINDOW:
        write_window(writer, from);
        break;
    case FIELD_STYLE:
        write_style(writer, from);
        break;
    case FIELD_OBJECT:
        write_object(writer, field->fields, 0, from);
        break;
    default:
        write_vector(writer, field->type, from);
    }
}

/* By its bits, so that a negative zero is kept. */
static bool is_zero(FieldType type, const void *from) {
    static const size_t SIZES[FIELD_APART] = {
        [FIELD_FLOAT] = sizeof(float),     [FIELD_DOUBLE] = sizeof(double),
        [FIELD_SEED] = sizeof(uint32_t),   [FIELD_BOOL] = sizeof(bool),
        [FIELD_WORD] = sizeof(int),        [FIELD_TEXT] = sizeof(char *),
        [FIELD_PATH] = sizeof(char *),     [FIELD_PAIR] = 2 * sizeof(float),
        [FIELD_VEC3] = sizeof(amble_vec3), [FIELD_SPAN] = 2 * sizeof(double),
        [FIELD_CELL] = 2 * sizeof(double), [FIELD_WINDOW] = 4 * sizeof(int),
    };
    static const char ZEROS[2 * sizeof(double)] = {0};
    return memcmp(from, ZEROS, SIZES[type]) == 0;
}

static bool says_nothing(const Field *field, const void *from) {
    const amble_style natural = amble_style_defaults();
    switch (field->type) {
    case FIELD_STYLE:
        return count_differences(from, &natural) == 0;
    case FIELD_INT:
        return *(const int *)from == (field->presence == ALWAYS); /* a group's count is 1 */
    case FIELD_APART:
        return true;
    case FIELD_OBJECT:
        for (const Field *inner = field->fields; inner->name; inner++)
            if (!says_nothing(inner, (const char *)from + inner->offset))
                return false;
        return true;
    default:
        return is_zero(field->type, from);
    }
}

static bool is_left_out(const Field *field, const void *from) {
    if (field->type == FIELD_APART)
        return true;
    if (field->presence == OPTIONAL)
        return isnan(field->type == FIELD_FLOAT ? *(const float *)from : *(const double *)from);
    return (field->presence == NONZERO || field->presence == POSITIVE) && says_nothing(field, from);
}

/* Only those that this kind of terrain or cue has. False if that is none. */
static bool write_fields(Writer *writer, const Field *fields, int kind, const void *object,
                         const char *first, const char *separator) {
    const char *before = first;
    for (const Field *field = fields; field->name; field++) {
        const void *from = (const char *)object + field->offset;
        if (!kind_has(kind, field) || is_left_out(field, from))
            continue;
        g_string_append_printf(writer->text, "%s\"%s\": ", before, field->name);
        write_value(writer, field, from);
        before = separator;
    }
    return before != first;
}

static void write_object(Writer *writer, const Field *fields, int kind, const void *object) {
    bool any = write_fields(writer, fields, kind, object, "{ ", ", ");
    g_string_append(writer->text, any ? " }" : "{}");
}

/* ---- The document ---------------------------------------------------------------------------- */

static void write_path(Writer *writer, const amble_scene_walker *walker) {
    for (int i = 0; i < walker->path_count; i++) {
        const amble_waypoint *point = walker->path[i];
        g_string_append(writer->text, i ? ",\n        " : ",\n      \"path\": [\n        ");
        if (point->speed != 0 || point->pause != 0)
            write_object(writer, amb_waypoint_fields, 0, point);
        else
            write_vector(writer, FIELD_PLACE, &point->at);
    }
    g_string_append(writer->text, walker->path_count ? "\n      ]" : "");
}

static void write_packages(Writer *writer, char *const *packages) {
    if (!packages || !packages[0])
        return;
    for (int i = 0; packages[i]; i++) {
        g_string_append(writer->text, i ? ", " : ",\n  \"packages\": [");
        write_text(writer, FIELD_PATH, packages[i]);
    }
    g_string_append_c(writer->text, ']');
}

static void write_matrix(Writer *writer, const amble_matrix *matrix) {
    for (int i = 0; i < 3 * 4; i++) {
        g_string_append(writer->text, i == 0 ? "[[" : i % 4 == 0 ? "], [" : ", ");
        write_number(writer, matrix->m[i / 4][i % 4], true);
    }
    g_string_append(writer->text, "]]");
}

static void write_group(Writer *writer, const amble_scene_walker *walker) {
    const Field group = {.type = FIELD_OBJECT, .fields = amb_group_fields};
    if (says_nothing(&group, walker) && walker->mix_count == 0)
        return;
    write_fields(writer, amb_group_fields, 0, walker, ",\n      \"group\": { ", ", ");
    for (int i = 0; i < walker->mix_count; i++) {
        g_string_append(writer->text, i ? ",\n        " : ", \"mix\": [\n        ");
        write_object(writer, amb_mix_fields, walker->mix[i]->has_style, walker->mix[i]);
    }
    g_string_append(writer->text, walker->mix_count ? "\n      ]" : "");
    for (int i = 0; i < walker->matrix_count; i++) {
        g_string_append(writer->text, i ? ",\n        " : ", \"matrices\": [\n        ");
        write_matrix(writer, &walker->matrices[i]);
    }
    g_string_append(writer->text, walker->matrix_count ? "\n      ] }" : " }");
}

static void write_walker(Writer *writer, const amble_scene_walker *walker) {
    write_fields(writer, amb_walker_fields, 0, walker, "{\n      ", ",\n      ");
    write_group(writer, walker);
    write_path(writer, walker);
    for (int i = 0; i < walker->cue_count; i++) {
        g_string_append(writer->text, i ? ",\n        " : ",\n      \"commands\": [\n        ");
        write_object(writer, amb_command_fields, walker->cues[i]->kind, walker->cues[i]);
    }
    g_string_append(writer->text, walker->cue_count ? "\n      ]\n    }" : "\n    }");
}

static void write_setting(Writer *writer, const char *name, const Field *fields, int kind,
                          const void *object) {
    g_string_append_printf(writer->text, ",\n  \"%s\": ", name);
    write_object(writer, fields, kind, object);
}

static void write_document(Writer *writer, const amble_scene *scene) {
    g_string_append_printf(writer->text, "{\n  \"version\": %d", AMBLE_SCENE_VERSION);
    write_fields(writer, amb_scene_fields, 0, scene, ",\n  ", ",\n  ");
    write_setting(writer, "terrain",
                  scene->terrain->file ? amb_terrain_file_fields : amb_terrain_fields,
                  scene->terrain->kind, scene->terrain);
    write_packages(writer, scene->packages);
    for (int i = 0; i < scene->platform_count; i++) {
        g_string_append(writer->text, i ? ",\n    " : ",\n  \"platforms\": [\n    ");
        write_object(writer, amb_platform_fields, 0, scene->platforms[i]);
    }
    g_string_append(writer->text, scene->platform_count ? "\n  ]" : "");
    write_setting(writer, "camera", amb_camera_fields, scene->camera->mode, scene->camera);
    write_setting(writer, "light", amb_light_fields, 0, scene->light);
    g_string_append(writer->text, ",\n  \"walkers\": [");
    for (int i = 0; i < scene->walker_count; i++) {
        g_string_append(writer->text, i ? ",\n    " : "\n    ");
        write_walker(writer, scene->walkers[i]);
    }
    g_string_append(writer->text, scene->walker_count ? "\n  ]\n}\n" : "]\n}\n");
}

GBytes *amb_scene_text(const amble_scene *scene, const char *path, const char **unwritable) {
    g_autofree char *folder = amb_real_folder_of(path);
    Writer writer = {.text = g_string_new(NULL), .folder = folder};
    write_document(&writer, scene);
    if (unwritable)
        *unwritable = writer.unwritable;
    return g_string_free_to_bytes(writer.text);
}

static bool write_scene(const amble_scene *scene, const char *path, amble_error *error) {
    if (!amble_scene_check(scene, error))
        return false;
    const char *unwritable;
    g_autoptr(GBytes) text = amb_scene_text(scene, path, &unwritable);
    if (unwritable)
        return FAIL(error, AMBLE_INVALID,
                    "a scene cannot name \"%s\": names are UTF-8, and paths have no backslash",
                    unwritable);
    size_t size = g_bytes_get_size(text);
    return amb_check_size((double)size, JSON_FILE_MEGABYTES, "a scene", error) &&
           amb_write_whole(path, g_bytes_get_data(text, NULL), size, error);
}

bool amble_write_scene(const amble_scene *scene, const char *path, amble_error *error) {
    return amb_check_path(path, error) &&
           (write_scene(scene, path, error) || FAIL_AT(error, "%s", path));
}
