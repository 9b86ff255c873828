/* Error messages for the layers above the core, which quote users' files and names. */
#ifndef AMBLE_MODEL_FAILURE_H
#define AMBLE_MODEL_FAILURE_H

#include <amble/amble.h>

#include <glib.h>

/* Whatever a message quotes, it ends up as one line of UTF-8 that a terminal will only print. */
static inline void set_message(amble_error *error, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    size_t length = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_unichar_iscntrl(g_utf8_get_char(at)) ? '?' : g_utf8_get_char(at);
        if (length + (size_t)g_unichar_to_utf8(character, NULL) >= sizeof error->message)
            break;
        length += (size_t)g_unichar_to_utf8(character, error->message + length);
    }
    error->message[length] = '\0';
}

G_GNUC_PRINTF(3, 4)
static inline void set_error(amble_error *error, amble_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error->status = status;
    set_message(error, text);
}

/* Puts "PLACE: " before a message, as it travels up to a caller that knows more. */
G_GNUC_PRINTF(2, 3)
static inline void add_place(amble_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *place = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    set_error(error, error->status, "%s: %s", place, error->message);
}

/* Always false, so that a caller can return them. Macros, so that analysers see that too. */
#define FAIL(...) (set_error(__VA_ARGS__), false)
#define FAIL_AT(...) (add_place(__VA_ARGS__), false)

/* Whether a caller's struct has the size of this release's, or could be an earlier one's. */
static inline bool check_size_tag(size_t given, size_t known, const char *remedy,
                                  amble_error *error) {
    return (given > sizeof given && given <= known && given % sizeof given == 0) ||
           FAIL(error, AMBLE_INVALID, "a struct has the wrong size, %zu for %zu: %s", given, known,
                remedy);
}

#endif
