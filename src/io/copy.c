#include "io/copy.h"

#include "io/files.h"

#include <float.h>

/* Assimp takes 0 for a number with more digits before its point than 64 bits hold. */
static const int LONGEST_WHOLE = 18;

static bool make_room(Copy *copy, size_t room) {
    char *data = copy->is_full ? NULL : g_try_realloc(copy->data, room);
    copy->is_full = !data;
    if (data) {
        copy->data = data;
        copy->room = room;
    }
    return !copy->is_full;
}

bool amb_copy_begin(Copy *copy, GBytes *original, amble_error *error) {
    *copy = (Copy){0};
    return make_room(copy, g_bytes_get_size(original) + 1) || amb_fail_for_memory(error);
}

GBytes *amb_copy_finish(Copy *copy, amble_error *error) {
    if (copy->is_full) {
        amb_fail_for_memory(error);
        return NULL;
    }
    return g_bytes_new_take(g_realloc(g_steal_pointer(&copy->data), copy->size), copy->size);
}

void amb_copy_clear(Copy *copy) {
    g_free(copy->data);
}

void amb_put_bytes(Copy *copy, const char *bytes, size_t size) {
    size_t needed = copy->size + size;
    if (size == 0 || (needed > copy->room && !make_room(copy, needed + copy->room / 2)))
        return;
    memcpy(copy->data + copy->size, bytes, size);
    copy->size = needed;
}

void amb_put_text(Copy *copy, const char *text) {
    amb_put_bytes(copy, text, strlen(text));
}

void amb_put_word(Copy *copy, const Words *words) {
    amb_put_bytes(copy, words->word, (size_t)(words->after - words->word));
}

void amb_put_lower_case(Copy *copy, const Words *words) {
    size_t start = copy->size;
    amb_put_word(copy, words);
    for (size_t i = start; i < copy->size; i++)
        copy->data[i] = g_ascii_tolower(copy->data[i]);
}

static bool has_long_whole(const Words *number) {
    const char *first = number->word, *end = number->after;
    skip_one_of(&first, end, '-', '+');
    while (skip_one_of(&first, end, '0', '0'))
        continue;
    const char *at = first;
    return end - first > LONGEST_WHOLE && skip_digits(&at, end) && at - first > LONGEST_WHOLE;
}

void amb_put_double(Copy *copy, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    amb_put_text(copy, " ");
    number = CLAMP(number, -DBL_MAX, DBL_MAX);
    amb_put_text(copy, g_ascii_formatd(text, sizeof text, "%.16e", number));
}

bool amb_put_number(Copy *copy, const Words *words, amble_error *error) {
    char mark = '\0';
    if (!is_number(words, &mark) || is_nan(words))
        return refuse_word(words, "is not a number", error);
    bool needs_zero = *words->word == mark;
    if (has_long_whole(words) || (needs_zero && word_length(words) == LONGEST_NUMBER)) {
        amb_put_double(copy, number_of(words));
        return true;
    }
    amb_put_text(copy, needs_zero ? " 0" : " ");
    size_t start = copy->size;
    amb_put_word(copy, words);
    for (size_t i = start; mark == ',' && i < copy->size; i++)
        if (copy->data[i] == ',')
            copy->data[i] = '.';
    return true;
}
