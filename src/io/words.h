/* Going through a text, word by word. Inline, since a grid or a mesh has millions of them. */
#ifndef AMBLE_IO_WORDS_H
#define AMBLE_IO_WORDS_H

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

/* False at the line's end, where it stays. */
static inline bool next_on_line(Words *words) {
    Words next = *words;
    if (!next_word(&next) || next.line != words->line)
        return false;
    *words = next;
    return true;
}

/* The current word then runs to its line's end. */
static inline void skip_line(Words *words) {
    while (words->after < words->end && *words->after != '\n' && *words->after != '\r')
        words->after++;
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

static inline bool words_are_alike(const Words *one, const Words *other) {
    return word_length(one) == word_length(other) &&
           g_ascii_strncasecmp(one->word, other->word, (size_t)word_length(one)) == 0;
}

static inline bool word_is_any(const Words *words, const char *const *texts) {
    while (*texts && !word_is(words, *texts))
        texts++;
    return *texts != NULL;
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

static inline bool is_digits(const Words *words) {
    const char *at = words->word;
    return skip_digits(&at, words->after) && at == words->after;
}

/* As the C libraries print what is not finite, which exporters give for a face with no area. */
static inline bool is_undefined(const Words *words) {
    static const char *const FORMS[] = {"nan", "-nan", "nan(ind)", "-nan(ind)",
                                        "inf", "-inf", NULL};
    const char *hash = memchr(words->word, '#', (size_t)word_length(words));
    return word_is_any(words, FORMS) ||
           (hash && hash > words->word && hash[-1] == '.'); /* 1.#IND */
}

/* With either decimal mark. */
static inline double number_of(const Words *words) {
    char text[LONGEST_NUMBER + 1];
    size_t length = MIN((size_t)(words->after - words->word), LONGEST_NUMBER);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(words->word[i] == ',' ? '.' : words->word[i]);
    text[length] = '\0';
    return g_ascii_strtod(text, NULL);
}

#endif
