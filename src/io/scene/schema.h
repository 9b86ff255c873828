/* The scene format as tables of fields, which the reader and the writer both follow. */
#ifndef AMBLE_IO_SCENE_SCHEMA_H
#define AMBLE_IO_SCENE_SCHEMA_H

#include <amble/scene.h>

typedef enum FieldType {
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_INT,
    FIELD_SEED,
    FIELD_BOOL,
    FIELD_WORD, /* one of `words`, kept as its index */
    FIELD_TEXT,
    FIELD_PATH, /* relative to the scene in a file, and ready to open in memory */
    FIELD_RIG,  /* a name or a path */
    FIELD_PAIR, /* two floats */
    FIELD_VEC3,
    FIELD_POINT,
    FIELD_PLACE, /* a point whose Y may be left out */
    FIELD_APART, /* an object, a list or the version, with its own code to read and write it */
    FIELD_LATER, /* a name kept for a later version */
} FieldType;

typedef enum Presence {
    ALWAYS,   /* may be left out of a file, but is always written */
    REQUIRED, /* may not be left out */
    NONZERO,  /* written unless it is zero */
    POSITIVE, /* zero stands for "left out", so a file may not say it */
} Presence;

/* A table ends with a field that has no name. */
typedef struct Field {
    const char *name;
    size_t offset;
    FieldType type;
    Presence presence;
    const char *const *words;
} Field;

/* A command that does not drive has one field, named for what it does, that holds the rest. */
typedef struct Action {
    const char *name;
    amble_cue_kind kind;
    const Field *fields;
} Action;

extern const Field amb_scene_fields[], amb_terrain_fields[], amb_camera_fields[],
    amb_light_fields[], amb_walker_fields[], amb_group_fields[], amb_command_fields[];
extern const Action amb_actions[];

bool amb_check_scene_size(size_t bytes, amble_error *error);
/* The name in a table that is fewest slips of the hand away, or NULL if none is near. */
const char *amb_nearest_field(const Field *fields, const char *name);

#endif
