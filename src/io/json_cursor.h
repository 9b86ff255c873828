/* A place in JSON text that is known to be sound, which Jansson does not keep. */
#ifndef AMBLE_IO_JSON_CURSOR_H
#define AMBLE_IO_JSON_CURSOR_H

#include "io/json.h"

#include <stdbool.h>

/* It stands on a token: a string, a bracket or a bare word. */
typedef struct Cursor {
    const char *token, *after; /* the token is empty at the end */
    const char *end;
    int line;
} Cursor;

/* On the text's first value. It borrows the text. */
Cursor amb_cursor_at_start(GBytes *text);

/* Each goes from a value to one inside it, or else is false and stays where it is. */
bool amb_enter_member(Cursor *at, const char *name);
bool amb_enter_item(Cursor *at, size_t index);
/* From the text of `value` to that of an object or a list at any depth within it. */
bool amb_enter_value(Cursor *at, json_t *value, const json_t *sought);
/* Likewise, from one item of a list to the next. */
bool amb_next_item(Cursor *at);

/* Whether two values are written alike, but for spaces. */
bool amb_is_same_value(Cursor a, Cursor b);

#endif
