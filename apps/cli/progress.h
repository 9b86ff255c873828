/* How long work shows its progress, and is interrupted. */
#ifndef AMBLE_CLI_PROGRESS_H
#define AMBLE_CLI_PROGRESS_H

#include <amble/io.h>

/* Draws a bar where standard error is a terminal. False once the user has interrupted. */
bool progress_show(const char *label, double done, amble_error *error);
/* The same, for the library to call. */
amble_progress progress_callback(const char *label);
void progress_clear(void);

/* Call it before writing a file. From then on Ctrl-C stops the work at its next progress report
 * or write, where it can tidy up, and not at once. */
void defer_interrupts(void);
/* Ends the process by the signal that was deferred, if any, so that a calling script stops too. */
void obey_interrupt(void);

#endif
