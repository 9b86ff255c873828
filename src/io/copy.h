/* A tidied copy of a text, as it is written. Unlike a GString, it survives a lack of memory. */
#ifndef AMBLE_IO_COPY_H
#define AMBLE_IO_COPY_H

#include "io/words.h"

typedef struct Copy {
    char *data;
    size_t size; /* may be lowered, to take back what was put */
    size_t room;
    bool is_full; /* something did not fit, which the finish reports */
} Copy;

/* Takes room for about as much as the original has. */
bool amb_copy_begin(Copy *copy, GBytes *original, amble_error *error);
/* Hands the text over. */
GBytes *amb_copy_finish(Copy *copy, amble_error *error);
void amb_copy_clear(Copy *copy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Copy, amb_copy_clear)

void amb_put_bytes(Copy *copy, const char *bytes, size_t size);
void amb_put_text(Copy *copy, const char *text);
void amb_put_word(Copy *copy, const Words *words);
void amb_put_lower_case(Copy *copy, const Words *words);
/* After a space, with an exponent, and finite. */
void amb_put_double(Copy *copy, double number);
/* After a space, with a decimal point and a digit before that. Refuses any other word, even nan. */
bool amb_put_number(Copy *copy, const Words *words, amble_error *error);

#endif
