/* The files that lie beside an elevation file, and belong to it. */
#ifndef AMBLE_IO_GROUND_COMPANIONS_H
#define AMBLE_IO_GROUND_COMPANIONS_H

#include <amble/base.h>
#include <glib.h>
#include <stdbool.h>

/* The ordinary file beside `path` with this extension, in place of its own or after it; or NULL. */
char *amb_find_companion(const char *path, const char *extension);
bool amb_has_header_file(const char *path);
/* Those that are read with it: headers, and what places it on the map. */
GStrv amb_list_companions(const char *path);
/* For a grid that was left with no place, or with no coordinate system: refuses an empty file
 * beside it that should have given one, since its cells would be taken at the wrong size. */
bool amb_check_world_file(const char *path, amble_error *error);
bool amb_check_prj_file(const char *path, amble_error *error);

#endif
