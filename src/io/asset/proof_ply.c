/* Checks that a PLY holds all that its header counts. */
#include "io/asset/proof.h"

enum {
    LONGEST_HEADER = 1 << 20,
};

typedef struct Property {
    size_t size;
    size_t count_size; /* of a list; else 0 */
} Property;

typedef struct Body {
    const char *at, *end;
    bool is_text, is_big_endian;
} Body;

/* In bytes; 0 for one that PLY does not have. */
static size_t size_of_type(const char *type) {
    static const char *const TYPES[][7] = {
        {"char", "uchar", "int8", "uint8"},
        {"short", "ushort", "int16", "uint16"},
        {"int", "uint", "int32", "uint32", "float", "float32"},
        {"double", "float64"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
        if (g_strv_contains(TYPES[i], type))
            return (size_t)1 << i;
    return 0;
}

/* `count` may be NULL, or else gets the value as a whole number. */
static bool take_word(Body *body, uint64_t *count) {
    while (body->at < body->end && g_ascii_isspace(*body->at))
        body->at++;
    const char *word = body->at;
    while (body->at < body->end && !g_ascii_isspace(*body->at))
        body->at++;
    for (const char *at = word; count && at < body->at && g_ascii_isdigit(*at); at++)
        *count = MIN(*count, UINT32_MAX) * 10 + (uint64_t)g_ascii_digit_value(*at);
    return body->at > word;
}

static bool take_value(Body *body, size_t size, uint64_t *count) {
    if (body->is_text)
        return take_word(body, count);
    if (size > (size_t)(body->end - body->at))
        return false;
    for (size_t i = 0; count && i < size; i++)
        *count = *count << CHAR_BIT | (uint8_t)body->at[body->is_big_endian ? i : size - 1 - i];
    body->at += size;
    return true;
}

static bool take_item(Body *body, const GArray *properties) {
    for (guint i = 0; i < properties->len; i++) {
        Property property = g_array_index(properties, Property, i);
        uint64_t count = property.count_size ? 0 : 1;
        if (property.count_size && !take_value(body, property.count_size, &count))
            return false;
        for (; count > 0; count--)
            if (!take_value(body, property.size, NULL))
                return false;
    }
    return properties->len > 0;
}

static GStrv words_of(const char *line) {
    g_autofree char *stripped = g_strstrip(g_strdup(line));
    return g_regex_split_simple("\\s+", stripped, G_REGEX_RAW, 0);
}

/* Those from `lines` on, up to the next element. */
static bool list_properties(char **lines, GArray *properties, amble_error *error) {
    for (; *lines && !g_str_has_prefix(*lines, "element"); lines++) {
        g_auto(GStrv) words = words_of(*lines);
        guint count = g_strv_length(words);
        if (count < 3 || !g_str_equal(words[0], "property"))
            continue;
        bool is_list = count > 4 && g_str_equal(words[1], "list");
        Property property = {size_of_type(words[is_list ? 3 : 1]),
                             is_list ? size_of_type(words[2]) : 0};
        if (property.size == 0 || (is_list && property.count_size == 0))
            return FAIL(error, AMBLE_INVALID, "\"%.80s\" has a type that PLY lacks", *lines);
        g_array_append_val(properties, property);
    }
    return true;
}

/* `lines` start with the one that declares it. */
static bool take_element(Body *body, char **lines, amble_error *error) {
    g_auto(GStrv) words = words_of(*lines);
    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(Property));
    guint64 count;
    if (g_strv_length(words) < 3 ||
        !g_ascii_string_to_unsigned(words[2], 10, 0, G_MAXUINT64, &count, NULL))
        return FAIL(error, AMBLE_INVALID, "\"%.80s\" needs a name and a count", *lines);
    if (!list_properties(lines + 1, properties, error))
        return false;
    for (guint64 i = 0; i < count; i++)
        if (!take_item(body, properties))
            return FAIL(error, AMBLE_INVALID, "it is cut short, at %s %" G_GUINT64_FORMAT " of %s",
                        words[1], i + 1, words[2]);
    return true;
}

bool amb_proofread_ply(const char *data, size_t size, amble_error *error) {
    const char *last = g_strstr_len(data, (gssize)MIN(size, LONGEST_HEADER), "end_header");
    const char *line_end = last ? memchr(last, '\n', size - (size_t)(last - data)) : NULL;
    if (!line_end)
        return FAIL(error, AMBLE_INVALID, "it is cut short, or is not a PLY: it has no end_header");
    g_autofree char *header = g_strndup(data, (size_t)(last - data));
    g_auto(GStrv) lines = g_strsplit_set(header, "\r\n", -1);
    Body body = {line_end + 1, data + size, .is_text = !strstr(header, "format binary"),
                 .is_big_endian = strstr(header, "format binary_big_endian")};
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "element") && !take_element(&body, line, error))
            return false;
    return true;
}
