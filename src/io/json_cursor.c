#include "io/json_cursor.h"
#include "io/files.h"

static char first_of(const Cursor *at) {
    return at->token < at->end ? *at->token : '\0';
}

static size_t length_of(const Cursor *at) {
    return (size_t)(at->after - at->token);
}

/* Commas and colons tell nothing more, and so pass for spaces. */
static void advance(Cursor *at) {
    const char *next = at->after;
    for (; next < at->end && (g_ascii_isspace(*next) || *next == ',' || *next == ':'); next++)
        at->line += *next == '\n';
    at->token = next;
    if (first_of(at) == '"') {
        for (next++; next < at->end - 1 && *next != '"'; next++)
            next += *next == '\\';
    } else if (!strchr("{}[]", first_of(at))) {
        while (next + 1 < at->end && !strchr(",]} \t\r\n", next[1]))
            next++;
    }
    at->after = next < at->end ? next + 1 : at->end;
}

static bool opens(const Cursor *at) {
    return first_of(at) == '{' || first_of(at) == '[';
}

/* The end of the text closes all. */
static bool closes(const Cursor *at) {
    return strchr("}]", first_of(at)) != NULL;
}

static void pass_value(Cursor *at) {
    int depth = 0;
    do {
        depth += opens(at) - closes(at);
        advance(at);
    } while (depth > 0 && first_of(at));
}

Cursor amb_cursor_at_start(GBytes *text) {
    g_autoptr(GBytes) unmarked = amb_without_mark(text);
    size_t size;
    const char *data = g_bytes_get_data(unmarked, &size);
    Cursor at = {.after = data, .end = data + size, .line = 1};
    advance(&at);
    return at;
}

static bool is_name(const Cursor *at, const char *name) {
    return length_of(at) == strlen(name) + 2 && memcmp(at->token + 1, name, strlen(name)) == 0;
}

bool amb_enter_member(Cursor *at, const char *name) {
    if (first_of(at) != '{')
        return false;
    Cursor inner = *at;
    for (advance(&inner); first_of(&inner) == '"'; pass_value(&inner)) {
        bool is_found = is_name(&inner, name);
        advance(&inner);
        if (is_found) {
            *at = inner;
            return true;
        }
    }
    return false;
}

bool amb_next_item(Cursor *at) {
    Cursor next = *at;
    pass_value(&next);
    if (!closes(&next))
        *at = next;
    return !closes(&next);
}

bool amb_enter_item(Cursor *at, size_t index) {
    Cursor inner = *at;
    advance(&inner);
    bool is_found = first_of(at) == '[' && !closes(&inner);
    for (; is_found && index > 0; index--)
        is_found = amb_next_item(&inner);
    if (is_found)
        *at = inner;
    return is_found;
}

/* Jansson keeps members in the order of the text, so the two can be gone through side by side. */
static bool pass_until(Cursor *at, json_t *value, const json_t *sought) {
    if (value == sought)
        return true;
    advance(at);
    const char *name;
    size_t index;
    json_t *inner;
    json_object_foreach(value, name, inner) {
        advance(at);
        if (pass_until(at, inner, sought))
            return true;
    }
    json_array_foreach(value, index, inner) {
        if (pass_until(at, inner, sought))
            return true;
    }
    if (json_is_object(value) || json_is_array(value))
        advance(at);
    return false;
}

bool amb_enter_value(Cursor *at, json_t *value, const json_t *sought) {
    Cursor inner = *at;
    bool is_found = pass_until(&inner, value, sought);
    if (is_found)
        *at = inner;
    return is_found;
}

bool amb_is_same_value(Cursor a, Cursor b) {
    int depth = 0;
    do {
        if (length_of(&a) != length_of(&b) || memcmp(a.token, b.token, length_of(&a)) != 0)
            return false;
        depth += opens(&a) - closes(&a);
        advance(&a);
        advance(&b);
    } while (depth > 0 && first_of(&a));
    return true;
}
