#include "io/scene/fields.h"

#include "io/files.h"
#include "io/json_cursor.h"

#include <float.h>
#include <math.h>

Place amb_member(const Place *object, const char *name) {
    return (Place){json_object_get(object->value, name), object, name, 0};
}

Place amb_item(const Place *list, size_t index) {
    return (Place){json_array_get(list->value, index), list, NULL, index};
}

void amb_add_line(const Reader *reader, const Place *place) {
    g_autoptr(GBytes) text = place->parent ? amb_map_input(reader->path, NULL) : NULL;
    if (!text)
        return;
    const Place *top = place;
    while (top->parent)
        top = top->parent;
    /* Jansson has one `true` for all that a text holds, so a plain value is found by its holder. */
    bool is_plain = !json_is_object(place->value) && !json_is_array(place->value);
    Cursor at = amb_cursor_at_start(text);
    if (!amb_enter_value(&at, top->value, is_plain ? place->parent->value : place->value))
        return;
    if (is_plain && place->name)
        amb_enter_member(&at, place->name);
    else if (is_plain)
        amb_enter_item(&at, place->index);
    add_place(reader->error, "line %d", at.line);
}

bool amb_refuse(const Reader *reader, const Place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_vprintf(text, format, arguments);
    va_end(arguments);
    if (place->parent)
        g_string_prepend(text, ": ");
    for (const Place *at = place; at->parent; at = at->parent) {
        g_autofree char *step =
            at->name ? g_strdup_printf("%s%.64s", at->parent->parent ? "." : "", at->name)
                     : g_strdup_printf("[%zu]", at->index);
        g_string_prepend(text, step);
    }
    set_error(reader->error, AMBLE_INVALID, "%s", text->str);
    amb_add_line(reader, place);
    return false;
}

bool amb_refuse_type(const Reader *reader, const Place *place, const char *wanted) {
    static const char *const FOUND[] = {[JSON_OBJECT] = "an object",
                                        [JSON_TRUE] = "true",
                                        [JSON_FALSE] = "false",
                                        [JSON_NULL] = "null"};
    const json_t *value = place->value;
    if (json_is_string(value))
        return amb_refuse(reader, place, "expected %s, but found the text \"%.64s\"", wanted,
                          json_string_value(value));
    if (json_is_number(value))
        return amb_refuse(reader, place, "expected %s, but found %.12g", wanted,
                          json_number_value(value));
    if (json_is_array(value) && json_array_size(value) == 0)
        return amb_refuse(reader, place, "expected %s, but found an empty list", wanted);
    if (json_is_array(value))
        return amb_refuse(reader, place, "expected %s, but found a list of %zu", wanted,
                          json_array_size(value));
    return amb_refuse(reader, place, "expected %s, but found %s", wanted,
                      FOUND[json_typeof(value)]);
}

bool amb_check_list(const Reader *reader, const Place *place) {
    return !place->value || json_is_array(place->value) ||
           amb_refuse_type(reader, place, "a list [ ... ]");
}

/* ---- Numbers --------------------------------------------------------------------------------- */

static const Field ABOVE_ZERO = {.type = FIELD_DOUBLE, .presence = POSITIVE};

static bool read_number(const Reader *reader, const Place *place, double *number) {
    *number = json_number_value(place->value);
    if (!json_is_number(place->value))
        return amb_refuse_type(reader, place, "a number");
    return fabs(*number) <= FLT_MAX || amb_refuse(reader, place, "%g is out of range", *number);
}

static bool read_scalar(const Reader *reader, const Place *place, const Field *field, void *into) {
    double number;
    if (!read_number(reader, place, &number))
        return false;
    if (field->presence == POSITIVE && (float)number <= 0)
        return amb_refuse(reader, place, "%g is out of range; it must be above 0, or left out",
                          number);
    if (field->type == FIELD_FLOAT)
        *(float *)into = (float)number;
    else
        *(double *)into = number;
    return true;
}

static bool read_whole(const Reader *reader, const Place *place, FieldType type, void *into) {
    double number = json_number_value(place->value);
    if (!json_is_number(place->value) || number != floor(number))
        return amb_refuse_type(reader, place, "a whole number");
    if (type == FIELD_SEED && number >= 0 && number <= UINT32_MAX)
        *(uint32_t *)into = (uint32_t)number;
    else if (type == FIELD_SEED)
        return amb_refuse(reader, place, "%.12g is out of range; it must be from 0 to %u", number,
                          UINT32_MAX);
    else if (fabs(number) <= INT_MAX)
        *(int *)into = (int)number;
    else
        return amb_refuse(reader, place, "%.12g is out of range", number);
    return true;
}

static bool read_vector(const Reader *reader, const Place *place, FieldType type, void *into) {
    size_t count = json_array_size(place->value);
    bool may_skip_y = type == FIELD_PLACE || type == FIELD_LEVEL;
    if (type == FIELD_PAIR && count != 2)
        return amb_refuse_type(reader, place, "a list [x, y]");
    if (may_skip_y && count != 2 && count != 3)
        return amb_refuse_type(reader, place, "a list [x, z] or [x, y, z]");
    if (type != FIELD_PAIR && !may_skip_y && count != 3)
        return amb_refuse_type(reader, place, "a list [x, y, z]");
    double v[3] = {0};
    for (size_t i = 0; i < count; i++) {
        Place item = amb_item(place, i);
        if (!read_number(reader, &item, &v[i]))
            return false;
    }
    if (may_skip_y && count == 2) {
        v[2] = v[1];
        v[1] = type == FIELD_PLACE ? NAN : 0;
    }
    float narrow[3] = {(float)v[0], (float)v[1], (float)v[2]};
    if (type == FIELD_POINT || type == FIELD_PLACE)
        *(amble_point *)into = (amble_point){v[0], v[1], v[2]};
    else
        memcpy(into, narrow, (type == FIELD_PAIR ? 2 : 3) * sizeof *narrow);
    return true;
}

static bool read_two(const Reader *reader, const Place *place, const Field *field, double *into) {
    bool is_cell = field->type == FIELD_CELL, is_one = is_cell && json_is_number(place->value);
    if (!is_one && json_array_size(place->value) != 2)
        return amb_refuse_type(reader, place,
                               is_cell ? "a number or a list [x, z]" : "a list [lowest, highest]");
    for (size_t i = 0; i < 2; i++) {
        Place item = is_one ? *place : amb_item(place, i);
        if (!read_scalar(reader, &item, field, &into[i]))
            return false;
    }
    return true;
}

static bool read_window(const Reader *reader, const Place *place, amble_window *window) {
    int *figures[] = {&window->column, &window->row, &window->columns, &window->rows};
    if (json_array_size(place->value) != 4)
        return amb_refuse_type(reader, place, "a list [column, row, columns, rows]");
    for (size_t i = 0; i < 4; i++) {
        Place item = amb_item(place, i);
        if (!read_whole(reader, &item, FIELD_INT, figures[i]))
            return false;
    }
    return true;
}

/* ---- Text ------------------------------------------------------------------------------------ */

static bool read_word(const Reader *reader, const Place *place, const char *(*word)(int),
                      int *into) {
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (int i = 0; word(i); i++) {
        if (g_strcmp0(json_string_value(place->value), word(i)) == 0) {
            *into = i;
            return true;
        }
        const char *before = word(i + 1) ? ", " : " or ";
        g_string_append_printf(wanted, "%s\"%s\"", i ? before : "", word(i));
    }
    return amb_refuse_type(reader, place, wanted->str);
}

static char *resolve_path(const char *folder, const char *written) {
    g_autofree char *path = g_strdelimit(g_strdup(written), "\\", '/'); /* as Windows has them */
    if (g_path_is_absolute(path) || g_str_equal(folder, "."))
        return g_steal_pointer(&path);
    return g_build_filename(folder, path, NULL);
}

static bool read_text(const Reader *reader, const Place *place, FieldType type, char **into) {
    const char *text = json_string_value(place->value);
    if (!text || !*text)
        return amb_refuse_type(reader, place, "a name in quotes");
    bool is_path = type == FIELD_PATH || (type == FIELD_RIG && amble_scene_rig_is_file(text));
    g_autofree char *path = is_path ? resolve_path(reader->folder, text) : NULL;
    if (path && strpbrk(text, "\b\f\n\r\t") && !g_file_test(path, G_FILE_TEST_EXISTS))
        return amb_refuse(
            reader, place,
            "there is no file \"%s\"; write / between folders, or each backslash twice", text);
    amble_scene_set_text(into, is_path ? path : text, NULL);
    return true;
}

bool amb_read_folders(const Reader *reader, const Place *list, GStrv *folders) {
    if (!amb_check_list(reader, list))
        return false;
    size_t count = json_array_size(list->value);
    *folders = count > 0 ? g_new0(char *, count + 1) : NULL;
    for (size_t i = 0; i < count; i++) {
        Place item = amb_item(list, i);
        if (!read_text(reader, &item, FIELD_PATH, &(*folders)[i]))
            return false;
    }
    return true;
}

/* ---- Objects --------------------------------------------------------------------------------- */

static bool read_style(const Reader *reader, const Place *place, amble_style *style) {
    bool is_name = !json_is_object(place->value);
    Place preset = is_name ? *place : amb_member(place, "preset");
    int index = 0;
    return (!preset.value || read_word(reader, &preset, amble_style_name, &index)) &&
           amble_style_preset(amble_style_name(index), style, reader->error) &&
           (is_name || amb_read_fields(reader, place, amb_style_fields, style));
}

bool amb_read_field(const Reader *reader, const Place *place, const Field *field, void *object) {
    void *into = (char *)object + field->offset;
    switch (field->type) {
    case FIELD_FLOAT:
    case FIELD_DOUBLE:
        return read_scalar(reader, place, field, into);
    case FIELD_INT:
    case FIELD_SEED:
        return read_whole(reader, place, field->type, into) &&
               (field->presence != POSITIVE ||
                read_scalar(reader, place, &ABOVE_ZERO, &(double){0}));
    case FIELD_BOOL:
        *(bool *)into = json_is_true(place->value);
        return json_is_boolean(place->value) || amb_refuse_type(reader, place, "true or false");
    case FIELD_WORD:
        return read_word(reader, place, field->word, into);
    case FIELD_TEXT:
    case FIELD_PATH:
    case FIELD_RIG:
        return read_text(reader, place, field->type, into);
    case FIELD_PAIR:
    case FIELD_VEC3:
    case FIELD_POINT:
    case FIELD_PLACE:
    case FIELD_LEVEL:
        return read_vector(reader, place, field->type, into);
    case FIELD_SPAN:
    case FIELD_CELL:
        return read_two(reader, place, field, into);
    case FIELD_WINDOW:
        return read_window(reader, place, into);
    case FIELD_STYLE:
        return read_style(reader, place, into);
    case FIELD_OBJECT:
        return amb_read_fields(reader, place, field->fields, into);
    case FIELD_APART:
        break;
    }
    return true;
}

static bool check_known(const Reader *reader, const Place *place, const Field *fields) {
    if (amb_find_field(fields, place->name))
        return true;
    const char *nearest = amb_nearest_field(fields, place->name);
    if (nearest)
        return amb_refuse(reader, place, "unknown field; did you mean \"%s\"?", nearest);
    g_autoptr(GString) known = g_string_new(NULL);
    for (const Field *field = fields; field->name; field++)
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", field->name);
    return amb_refuse(reader, place, "unknown field; the fields here are %s", known->str);
}

static bool refuse_as_object(const Reader *reader, const Place *place, const Field *fields) {
    const Field *example = fields;
    for (const Field *field = fields; field->name && example->presence != REQUIRED; field++)
        if (field->presence == REQUIRED)
            example = field;
    g_autofree char *wanted = g_strdup_printf("an object { \"%s\": ... }", example->name);
    return amb_refuse_type(reader, place, wanted);
}

bool amb_read_fields(const Reader *reader, const Place *object, const Field *fields, void *into) {
    if (!object->value)
        return true;
    if (!json_is_object(object->value))
        return refuse_as_object(reader, object, fields);
    /* Names first: a misspelt field is better news than the missing one that it was meant as. */
    const char *name;
    json_t *value;
    json_object_foreach(object->value, name, value) {
        if (!check_known(reader, &(Place){value, object, name, 0}, fields))
            return false;
    }
    for (const Field *field = fields; field->name; field++) {
        Place place = amb_member(object, field->name);
        if (!place.value && field->presence == REQUIRED)
            return amb_refuse(reader, object, "the field \"%s\" is missing", field->name);
        if (place.value && !amb_read_field(reader, &place, field, into))
            return false;
    }
    return true;
}
