/* The files that lie beside an elevation file, and belong to it. */
#ifndef AMBLE_IO_GROUND_COMPANIONS_H
#define AMBLE_IO_GROUND_COMPANIONS_H

#include <glib.h>
#include <stdbool.h>

/* The ordinary file beside `path` with this extension, in place of its own or after it; or NULL. */
char *amb_find_companion(const char *path, const char *extension);
bool amb_has_header_file(const char *path);
/* Those that are read with it: headers, and what places it on the map. */
GStrv amb_list_companions(const char *path);

#endif
