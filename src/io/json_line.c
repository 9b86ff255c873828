#include "io/json_line.h"
#include "io/files.h"

#include <stdlib.h>

typedef struct Cursor {
    const char *token, *after; /* the current one, which is empty at the end */
    const char *end;
    int line;
} Cursor;

static char first_of(const Cursor *at) {
    return at->token < at->end ? *at->token : '\0';
}

/* A token is a string, a bracket or a bare word. Commas and colons tell nothing more. */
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

static bool starts_with(const char *text, const char *start, const char *end) {
    return end > start && strncmp(text, start, (size_t)(end - start)) == 0;
}

/* Both go into a value by the step that `way` starts with, and give the rest of it, or NULL. */
static const char *enter_member(Cursor *at, const char *way) {
    if (first_of(at) != '{')
        return NULL;
    for (advance(at); first_of(at) == '"'; pass_value(at)) {
        const char *name = at->token + 1, *end = at->after - 1;
        advance(at);
        if (starts_with(way, name, end) && strspn(way + (end - name), ".[:") > 0)
            return way + (end - name);
    }
    return NULL;
}

static const char *enter_item(Cursor *at, const char *way) {
    char *rest;
    long index = strtol(way + 1, &rest, 10);
    if (first_of(at) != '[' || *rest != ']')
        return NULL;
    for (advance(at); index > 0 && !closes(at); index--)
        pass_value(at);
    return closes(at) ? NULL : rest + 1;
}

/* The same for `"knee"`: to the object whose "joint" that is, if there is just one. */
static const char *enter_joint(Cursor *at, const char *way) {
    g_autoptr(GArray) around = g_array_new(FALSE, FALSE, sizeof(Cursor));
    const char *rest = NULL;
    int count = 0;
    for (Cursor scan = *at, last = *at; first_of(&scan); last = scan, advance(&scan)) {
        if (opens(&scan)) {
            g_array_append_val(around, scan);
        } else if (around->len > 0 && closes(&scan)) {
            g_array_set_size(around, around->len - 1);
        } else if (around->len > 0 && starts_with("\"joint\"", last.token, last.after) &&
                   starts_with(way, scan.token, scan.after)) {
            *at = g_array_index(around, Cursor, around->len - 1);
            rest = way + (scan.after - scan.token);
            count++;
        }
    }
    return count == 1 ? rest : NULL;
}

/* 0 if the way leads nowhere. */
static int find_line(Cursor at, const char *way) {
    static const char JOINT[] = "joint ";
    way = g_str_has_prefix(way, JOINT) ? enter_joint(&at, way + strlen(JOINT))
                                       : enter_member(&at, way);
    while (way && (*way == '.' || *way == '['))
        way = *way == '.' ? enter_member(&at, way + 1) : enter_item(&at, way);
    return way && *way == ':' ? at.line : 0;
}

void amb_add_json_line(amble_error *error, const char *path) {
    bool is_about_content = error && error->status == AMBLE_INVALID;
    g_autoptr(GBytes) content = is_about_content ? amb_map_input(path, NULL) : NULL;
    if (!content)
        return;
    g_autoptr(GBytes) text = amb_without_mark(content);
    size_t size;
    const char *data = g_bytes_get_data(text, &size);
    Cursor top = {.after = data, .end = data + size, .line = 1};
    advance(&top);
    int line = find_line(top, error->message);
    if (line > 0)
        set_error(error, error->status, "%s (line %d)", error->message, line);
}
