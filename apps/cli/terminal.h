/* All that the command says, and how it is interrupted. */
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

/* Draws a bar where standard error is a terminal. False once the user has interrupted. */
bool progress_show(const char *label, double done, amble_error *error);
/* The same, for the library to call. */
amble_progress progress_callback(const char *label);
void progress_clear(void);

/* Call it before writing a file. From then on Ctrl-C stops the work at its next progress report,
 * where it can tidy up, and not at once. */
void defer_interrupts(void);
/* Ends the process by the signal that was deferred, if any, so that a calling script stops too. */
void obey_interrupt(void);

#endif
