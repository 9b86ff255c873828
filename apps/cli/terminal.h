/* All that the command says. */
#ifndef AMBLE_CLI_TERMINAL_H
#define AMBLE_CLI_TERMINAL_H

#include <amble/io.h>
#include <glib.h>
#include <jansson.h>

/* Both return false, for the caller to return. `blame` puts a file or a flag before the message. */
bool fail(amble_error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool blame(amble_error *error, const char *culprit);

/* One line, on standard output or standard error, with control characters made harmless. */
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);
void complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Frees the value too. */
void say_json(json_t *value);
/* A JSON string from any bytes, such as a path's. */
json_t *json_text(const char *text);

#endif
