/* Reading a JSON object into a struct, by a table of fields. */
#ifndef AMBLE_IO_SCENE_FIELDS_H
#define AMBLE_IO_SCENE_FIELDS_H

#include "io/json.h"
#include "io/scene/schema.h"

typedef struct Reader {
    const char *path;   /* of the file */
    const char *folder; /* that paths are relative to */
    amble_error *error;
} Reader;

/* A value, and the way to it from the top of the file. */
typedef struct Place {
    json_t *value; /* NULL if it was left out */
    const struct Place *parent;
    const char *name; /* in an object; NULL in a list */
    size_t index;
} Place;

Place amb_member(const Place *object, const char *name);
Place amb_item(const Place *list, size_t index);

/* Puts the line of a place before the reader's message. */
void amb_add_line(const Reader *reader, const Place *place);
/* Says "line 6: walkers[0].height: ...", and is always false. */
G_GNUC_PRINTF(3, 4)
bool amb_refuse(const Reader *reader, const Place *place, const char *format, ...);
bool amb_refuse_type(const Reader *reader, const Place *place, const char *wanted);
/* It passes what was left out. */
bool amb_check_list(const Reader *reader, const Place *place);

/* A list of paths, or NULL for none. The caller frees it, also after a failure. */
bool amb_read_folders(const Reader *reader, const Place *list, GStrv *folders);
bool amb_read_field(const Reader *reader, const Place *place, const Field *field, void *object);
/* An object or a field that was left out leaves the struct as it is. */
bool amb_read_fields(const Reader *reader, const Place *object, const Field *fields, void *into);

#endif
