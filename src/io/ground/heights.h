/* The numbers of a grid in text. Inline, since it has millions of them. */
#ifndef AMBLE_IO_GROUND_HEIGHTS_H
#define AMBLE_IO_GROUND_HEIGHTS_H

#include "io/ground/source.h"
#include "io/words.h"

#include <math.h>

/* Or NaN, if the word is no number. */
static inline double value_of(const Words *words) {
    char mark;
    return is_number(words, &mark) ? number_of(words) : NAN;
}

/* A number of columns or rows; or 0, if it cannot be one. */
static inline int side_of(double number) {
    return number >= 2 && number <= INT_MAX && number == floor(number) ? (int)number : 0;
}

/* `known` is the decimal mark of the heights so far, or 0. */
static inline bool check_height(const Words *words, char *known, amble_error *error) {
    char mark = *known;
    if (!is_number(words, &mark))
        return refuse_word(words, "is not a number; heights are plain numbers with spaces between",
                           error);
    /* With both marks about, one of them may be separating thousands. */
    if (*known && mark != *known)
        return refuse_word(words, "has another decimal mark than the heights before it", error);
    *known = mark;
    return true;
}

/* Whether heights such as 1,234 are really thousands. One alone cannot tell. */
typedef struct Thousands {
    bool ruled_out;    /* by a height that could not be written so */
    bool has_hundreds; /* such as 987, with no mark */
    Words example;
} Thousands;

enum {
    GROUP = 3 /* digits after a mark of thousands; no ground has more than one before it */
};

static inline void weigh_thousands(Thousands *thousands, const Words *words, float no_data) {
    if (thousands->ruled_out)
        return;
    const char *at = words->word, *end = words->after;
    skip_one_of(&at, end, '-', '+');
    const char *first = at;
    bool is_whole = skip_digits(&at, end) && at == end;
    if (is_whole && (thousands->has_hundreds || at - first < GROUP))
        return;
    float value = as_float(number_of(words));
    if (isnan(value) || value == no_data)
        return;
    if (is_whole && at - first == GROUP)
        thousands->has_hundreds = true;
    else if (at - first != 1 || *first == '0' || end - at != 1 + GROUP ||
             !skip_one_of(&at, end, '.', ','))
        thousands->ruled_out = true;
    else if (!thousands->example.word)
        thousands->example = *words;
}

/* `marks_differ` is whether the header has another decimal mark than the heights. */
static inline bool check_thousands(const Thousands *thousands, bool marks_differ,
                                   amble_error *error) {
    return thousands->ruled_out || !thousands->example.word ||
           !(thousands->has_hundreds || marks_differ) ||
           refuse_word(&thousands->example,
                       "seems to have a mark of thousands; save the heights without any, "
                       "or with other than three decimals",
                       error);
}

#endif
