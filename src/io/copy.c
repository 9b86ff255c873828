#include "io/copy.h"

#include "io/files.h"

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

bool amb_put_number(Copy *copy, const Words *words, amble_error *error) {
    char mark = '\0';
    if (!is_number(words, &mark) || is_nan(words))
        return refuse_word(words, "is not a number", error);
    amb_put_text(copy, *words->word == mark ? " 0" : " ");
    size_t start = copy->size;
    amb_put_word(copy, words);
    for (size_t i = start; mark == ',' && i < copy->size; i++)
        if (copy->data[i] == ',')
            copy->data[i] = '.';
    return true;
}
