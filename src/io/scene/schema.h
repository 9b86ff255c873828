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
    FIELD_WORD, /* one of those that `word` gives, kept as its index */
    FIELD_TEXT,
    FIELD_PATH,   /* relative to the scene in a file, and ready to open in memory */
    FIELD_RIG,    /* a name or a path */
    FIELD_PAIR,   /* two floats */
    FIELD_SPAN,   /* two doubles */
    FIELD_CELL,   /* two doubles, or one that stands for both */
    FIELD_WINDOW, /* four ints */
    FIELD_VEC3,
    FIELD_POINT,
    FIELD_PLACE,  /* a point whose Y may be left out */
    FIELD_LEVEL,  /* a vector whose Y is 0, and may be left out */
    FIELD_STYLE,  /* a preset's name, or an object */
    FIELD_OBJECT, /* `fields`, which go into the same struct */
    FIELD_APART,  /* a struct of its own, a list or the version, with its own code to read and write
                     it */
} FieldType;

typedef enum Presence {
    ALWAYS,   /* may be left out of a file, but is always written */
    REQUIRED, /* may not be left out */
    NONZERO,  /* written unless it is zero, a count of 1, the natural style or all of those */
    POSITIVE, /* zero stands for "left out", so a file may not say it */
    OPTIONAL, /* NaN stands for "left out" */
} Presence;

#define KIND(kind) (1U << (kind))

/* A table ends with a field that has no name. */
typedef struct Field {
    const char *name;
    size_t offset;
    FieldType type;
    Presence presence;
    unsigned kinds; /* a KIND for each kind of terrain, camera or cue that has it; 0 for all */
    const char *(*word)(int index); /* NULL past the last */
    const struct Field *fields;
} Field;

static inline bool kind_has(int kind, const Field *field) {
    return !field->kinds || (field->kinds & KIND(kind));
}

/* The lowest kind that has it. */
static inline int kind_of(const Field *field) {
    return __builtin_ctz(field->kinds);
}

extern const Field amb_scene_fields[], amb_terrain_fields[], amb_platform_fields[],
    amb_camera_fields[], amb_light_fields[], amb_walker_fields[], amb_command_fields[],
    amb_style_fields[], amb_terrain_file_fields[], amb_waypoint_fields[], amb_group_fields[],
    amb_mix_fields[];

/* NULL if the table has no such field, or there is no table. */
const Field *amb_find_field(const Field *fields, const char *name);
/* The name in a table that is fewest slips of the hand away, or NULL if none is near. */
const char *amb_nearest_field(const Field *fields, const char *name);

#endif
