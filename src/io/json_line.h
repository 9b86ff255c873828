/* Jansson keeps no places, so the line that a message is about is looked up afterward. */
#ifndef AMBLE_IO_JSON_LINE_H
#define AMBLE_IO_JSON_LINE_H

#include <amble/amble.h>

/* If the message starts with the way to a value in this file, such as `walkers[0].height: ` or
 * `joint "knee".limits: `, it gains " (line N)". */
void amb_add_json_line(amble_error *error, const char *path);

#endif
