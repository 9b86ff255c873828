/* JSON for a person to edit. Jansson alone gives one line for all, or one for each number. */
#include "io/rig_file/rig_file.h"

#include <stdlib.h>

enum {
    INDENT = 2,
    DIGITS = 9,
};

static void append_flat(GString *text, const json_t *value) {
    char *flat = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DIGITS));
    g_string_append(text, flat);
    free(flat);
}

static void append_key(GString *text, const char *key) {
    g_autoptr(json_t) string = json_string(key);
    append_flat(text, string);
    g_string_append(text, ": ");
}

static void start_line(GString *text, int depth) {
    g_string_append_printf(text, "\n%*s", depth * INDENT, "");
}

static bool is_list_of_objects(const json_t *value) {
    return json_is_object(json_array_get(value, 0));
}

/* A list of objects has a line for each, and an object stays on its own line around that. */
static void append_value(GString *text, json_t *value, int depth, bool spread) {
    if (is_list_of_objects(value)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            g_string_append_c(text, i ? ',' : '[');
            start_line(text, depth + 1);
            append_value(text, json_array_get(value, i), depth + 1, false);
        }
        start_line(text, depth);
        g_string_append_c(text, ']');
    } else if (json_object_size(value) > 0) {
        const char *key, *before = "{";
        json_t *member;
        json_object_foreach(value, key, member) {
            g_string_append(text, before);
            if (spread)
                start_line(text, depth + 1);
            else
                g_string_append_c(text, ' ');
            append_key(text, key);
            append_value(text, member, depth + spread, g_str_equal(key, "materials"));
            before = ",";
        }
        if (spread)
            start_line(text, depth);
        g_string_append(text, spread ? "}" : " }");
    } else {
        append_flat(text, value);
    }
}

char *amb_lay_out_json(json_t *document) {
    GString *text = g_string_new(NULL);
    append_value(text, document, 0, true);
    g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}
