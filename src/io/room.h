/* Refusing what would not fit, before the work starts. GLib ends the program when memory runs out,
 * so whatever grows with a file asks here first. */
#ifndef AMBLE_IO_ROOM_H
#define AMBLE_IO_ROOM_H

#include "model/failure.h"

/* Whether the system would grant this much more memory now. */
bool amb_check_room(double bytes, amble_error *error);
/* The same, for the tree that Jansson would make of a text. */
bool amb_check_json_room(const char *text, size_t size, amble_error *error);

/* `kind` is what the message calls it, such as "a scene". */
bool amb_check_size(double bytes, int most_megabytes, const char *kind, amble_error *error);
/* The same for a file, which is not opened. One that is not there passes. */
bool amb_check_file_size(const char *path, int most_megabytes, const char *kind,
                         amble_error *error);

#endif
