/* The values that both kinds of rig file hold, in and out. */
#ifndef AMBLE_IO_RIG_FILE_VALUES_H
#define AMBLE_IO_RIG_FILE_VALUES_H

#include "io/scene/fields.h"

/* What the six directions are called. */
typedef enum Words {
    AXIS_WORDS, /* "+z" */
    BODY_WORDS, /* "forward" */
} Words;

const char *amb_role_word(int index);

/* These leave their result alone if the value was left out. */
bool amb_read_range(const Reader *reader, const Place *place, float least, float most, float *into);
/* [x, y, z], each up to a million. */
bool amb_read_vector(const Reader *reader, const Place *place, amble_vec3 *vector);
/* [low, high] for the X angle, or { "x": [low, high], "y": ..., "z": ... }. */
bool amb_read_limits(const Reader *reader, const Place *place, amble_vec3 *low, amble_vec3 *high);
/* A word, or any list [x, y, z] but zero. */
bool amb_read_direction(const Reader *reader, const Place *place, Words words,
                        amble_vec3 *direction);

/* These pass what was left out. */
bool amb_check_object(const Reader *reader, const Place *place);
/* Refuses whichever of the fields, until NULL, the object has. */
bool amb_check_absent(const Reader *reader, const Place *object, const char *const *fields,
                      const char *reason);
/* Refuses a name that is not among those, and suggests the nearest. Always false. */
bool amb_refuse_name(const Reader *reader, const Place *place, const char *what, const char *name,
                     const GPtrArray *names);
/* Finds what the text at `name` stands for in one of the file's tables. */
bool amb_look_up(const Reader *reader, const Place *name, const Place *table, const char *what,
                 Place *found);
/* For a refusal from the core, which knows no lines but quotes the joints or bones at fault. It
 * adds the line of the first that is in `named`, a table from names to the objects that tell of
 * them, or else the line of `whole`. */
void amb_add_line_of_named(const Reader *reader, const Place *whole, GHashTable *named);

/* Rounded to so many decimal places, and whole where it can be. */
json_t *amb_rounded_json(double number, int decimals);
json_t *amb_vec3_json(amble_vec3 v, int decimals);
json_t *amb_limits_json(amble_joint_kind kind, amble_vec3 low, amble_vec3 high);
json_t *amb_direction_json(amble_vec3 direction, Words words);

enum {
    LENGTH_DECIMALS = 6,
    ANGLE_DECIMALS = 4,
};

#endif
