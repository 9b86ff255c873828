/* Looking up the line that a message is about, by the way to a value that it starts with, such as
 * `walkers[0].height: `. */
#ifndef AMBLE_IO_JSON_LINE_H
#define AMBLE_IO_JSON_LINE_H

#include "io/json_cursor.h"

#include <amble/amble.h>

/* That way as steps, such as "walkers", "[0]" and "height"; none if it starts otherwise. The caller
 * frees them. */
GStrv amb_steps_of(const char *message);
/* False if the step leads nowhere. */
bool amb_take_step(Cursor *at, const char *step);

/* Puts "line N: " before such a message. For a field that the file leaves out, it is the line of
 * what would hold it. */
void amb_add_json_line(amble_error *error, const char *path);

#endif
