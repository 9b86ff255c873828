/* What scenes and rig files share. Messages leave the file's name for the caller to add. */
#ifndef AMBLE_IO_JSON_FILE_H
#define AMBLE_IO_JSON_FILE_H

#include "io/scene/fields.h"

#define JSON_FILE_MEGABYTES 32

/* `kind` is what a message calls the file, such as "a scene". Every number comes as a real. */
json_t *amb_read_json(const char *path, const char *kind, amble_error *error);
/* What to mend, for a text that Jansson refused. */
const char *amb_json_advice(const json_error_t *problem);
/* Call it before all else, since a later version's fields would only be reported as unknown. */
bool amb_check_version(const Reader *reader, const Place *top, const char *kinds, int latest);
/* Whether a document, which may be NULL, is a rig file and not a scene. */
bool amb_describes_rig(const json_t *document);

#endif
