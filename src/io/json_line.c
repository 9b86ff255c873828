#include "io/json_line.h"
#include "io/files.h"

#include <stdlib.h>

GStrv amb_steps_of(const char *message) {
    size_t length = strcspn(message, ": ");
    g_autofree char *way = g_strndup(message, message[length] == ':' ? length : 0);
    g_autoptr(GString) dotted = g_string_new(way);
    g_string_replace(dotted, "[", ".[", 0);
    return g_strsplit(dotted->str, ".", -1);
}

bool amb_take_step(Cursor *at, const char *step) {
    return *step == '[' ? amb_enter_item(at, strtoul(step + 1, NULL, 10))
                        : amb_enter_member(at, step);
}

void amb_add_json_line(amble_error *error, const char *path) {
    g_auto(GStrv) steps = error ? amb_steps_of(error->message) : NULL;
    g_autoptr(GBytes) text = steps && steps[0] ? amb_map_input(path, NULL) : NULL;
    if (!text)
        return;
    Cursor at = amb_cursor_at_start(text);
    int taken = 0;
    while (steps[taken] && amb_take_step(&at, steps[taken]))
        taken++;
    if (taken > 0)
        add_place(error, "line %d", at.line);
}
