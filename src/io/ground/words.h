/* Going through a grid in text, word by word. Inline, since a grid has millions of them. */
#ifndef AMBLE_IO_GROUND_WORDS_H
#define AMBLE_IO_GROUND_WORDS_H

#include "model/failure.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    QUOTED_LETTERS = 40,
    LONGEST_NUMBER = 400 /* letters; enough for any double that is written out in full */
};

typedef struct Words {
    const char *word, *after; /* the current one, which is empty at the start and at the end */
    const char *end;
    int line;       /* of the last one that was found */
    char separator; /* that parts them as white space does */
} Words;

static inline Words words_of(GBytes *text, char separator) {
    size_t size;
    const char *data = g_bytes_get_data(text, &size);
    return (Words){data, data, data + size, .line = 1, .separator = separator};
}

static inline bool parts_words(const Words *words, const char *at) {
    return g_ascii_isspace(*at) || *at == words->separator;
}

static inline bool ends_line(const Words *words, const char *at) {
    return *at == '\n' || (*at == '\r' && (at + 1 == words->end || at[1] != '\n'));
}

/* False at the end. */
static inline bool next_word(Words *words) {
    int line = words->line;
    const char *at = words->after;
    for (; at < words->end && parts_words(words, at); at++)
        line += ends_line(words, at);
    words->word = at;
    while (at < words->end && !parts_words(words, at))
        at++;
    words->after = at;
    if (words->word == words->end)
        return false;
    words->line = line;
    return true;
}

static inline int word_length(const Words *words) {
    return (int)MIN(words->after - words->word, G_MAXINT);
}

/* In any case. */
static inline bool word_is(const Words *words, const char *text) {
    size_t length = strlen(text);
    return (size_t)word_length(words) == length &&
           g_ascii_strncasecmp(words->word, text, length) == 0;
}

static inline bool refuse_word(const Words *words, const char *why, amble_error *error) {
    return FAIL(error, AMBLE_INVALID, "line %d: \"%.*s\" %s", words->line,
                MIN(word_length(words), QUOTED_LETTERS), words->word, why);
}

static inline bool skip_one_of(const char **at, const char *end, char one, char other) {
    bool found = *at < end && (**at == one || **at == other);
    *at += found;
    return found;
}

static inline bool skip_digits(const char **at, const char *end) {
    const char *start = *at;
    while (*at < end && g_ascii_isdigit(**at))
        ++*at;
    return *at > start;
}

static inline bool is_nan(const Words *words) {
    return word_is(words, "nan") || word_is(words, "-nan");
}

/* Gives its decimal mark too, if it has one. */
static inline bool is_number(const Words *words, char *mark) {
    const char *at = words->word, *end = words->after;
    skip_one_of(&at, end, '-', '+');
    bool has_digits = skip_digits(&at, end);
    if (skip_one_of(&at, end, '.', ',')) {
        *mark = at[-1];
        has_digits |= skip_digits(&at, end);
    }
    if (has_digits && skip_one_of(&at, end, 'e', 'E')) {
        skip_one_of(&at, end, '-', '+');
        has_digits = skip_digits(&at, end);
    }
    return (has_digits && at == end && end - words->word <= LONGEST_NUMBER) || is_nan(words);
}

#endif
