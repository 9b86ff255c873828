#include "terminal.h"
#include "progress.h"

#include <stdio.h>

enum {
    FLOAT_DIGITS = 7, /* that a float holds */
    LINE_SEPARATOR = 0x2028,
    RIGHT_TO_LEFT_OVERRIDE = 0x202E,
    LEFT_TO_RIGHT_ISOLATE = 0x2066,
    END_OF_ISOLATE = 0x2069,
};

bool fail(amble_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    error->status = AMBLE_INVALID;
    g_vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

bool blame(amble_error *error, const char *culprit) {
    amble_error cause = *error;
    return fail(error, "%s: %s", culprit, cause.message);
}

/* The marks that set the direction of text could make the rest of a line read backward. */
static bool acts_on_terminal(gunichar character) {
    return g_unichar_iscntrl(character) ||
           (character >= LINE_SEPARATOR && character <= RIGHT_TO_LEFT_OVERRIDE) ||
           (character >= LEFT_TO_RIGHT_ISOLATE && character <= END_OF_ISOLATE);
}

G_GNUC_PRINTF(3, 0)
static void print_line(FILE *stream, const char *prefix, const char *format, va_list values) {
    g_autofree char *bytes = g_strdup_vprintf(format, values);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_autoptr(GString) line = g_string_new(prefix);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(line, acts_on_terminal(character) ? '?' : character);
    }
    progress_clear();
    fprintf(stream, "%s\n", line->str);
}

void say(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stdout, "", format, values);
    va_end(values);
}

void complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stderr, "amble: ", format, values);
    va_end(values);
}

void say_json(json_t *value) {
    progress_clear();
    json_dumpf(value, stdout,
               JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(FLOAT_DIGITS));
    putchar('\n');
    json_decref(value);
}

json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}
