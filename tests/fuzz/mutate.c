/* Mutations of numbers, in text or in binary, and of XML's attributes and elements. */
#include "fuzz/mutate.h"

#include <float.h>
#include <math.h>

enum {
    TRIES = 64 /* to land on the right kind of place */
};

double another_number(const Dice *dice, double number) {
    static const double EDGES[] = {0,     0,      1,      2,      3,       4,      8,        90,
                                   180,   255,    256,    1000,   1024,    65535,  65536,    1e6,
                                   1e7,   1e12,   1e19,   1e30,   FLT_MAX, 1e300,  0.5,      1e-3,
                                   1e-6,  1e-12,  1e-20,  1e-38,  1e-45,   1e-320, G_PI,     G_PI_2,
                                   86400, 0x1p24, 0x1p31, 0x1p32, 0x1p53,  0x1p63, INT32_MAX};
    number = isfinite(number) ? CLAMP(number, -1e290, 1e290) : 0;
    switch (roll(dice, 8)) {
    case 0:
        return number + (roll(dice, 2) ? 1 : -1);
    case 1:
        return -number;
    case 2:
        return number * pow(10, (double)roll(dice, 13) - 6);
    case 3:
        return number * g_rand_double_range(dice->random, 0, 2);
    case 4:
        return roll(dice, 2) ? (double)roll(dice, 32) : g_rand_double_range(dice->random, -1, 1);
    default:
        return EDGES[roll(dice, G_N_ELEMENTS(EDGES))] * (roll(dice, 4) ? 1 : -1);
    }
}

/* ---- Binary ---------------------------------------------------------------------------------- */

static double another_real(const Dice *dice, double number) {
    static const double NO_NUMBERS[] = {NAN, INFINITY, -INFINITY};
    return roll(dice, 8) ? another_number(dice, number)
                         : NO_NUMBERS[roll(dice, G_N_ELEMENTS(NO_NUMBERS))];
}

bool mutate_binary(const Dice *dice, GString *file, const GString *donor) {
    union {
        int32_t whole;
        float single;
        double twice;
    } value;
    if (MIN(file->len, donor->len) < sizeof value)
        return false;
    size_t size = sizeof value.whole, at = roll(dice, (file->len - sizeof value) / size + 1) * size;
    memcpy(&value, file->str + at, sizeof value);
    size_t kind = roll(dice, 8);
    if (kind == 0) {
        memcpy(&value, donor->str + roll(dice, donor->len / size) * size, size);
    } else if (kind == 1) {
        value.twice = another_real(dice, value.twice);
    } else if (kind < 5) {
        value.single = (float)another_real(dice, value.single);
    } else {
        double whole = another_number(dice, value.whole);
        value.whole = (int32_t)CLAMP(whole, INT32_MIN, INT32_MAX);
    }
    memcpy(file->str + at, &value, sizeof value);
    return true;
}

/* ---- Text ------------------------------------------------------------------------------------ */

typedef struct Span {
    size_t start, end;
} Span;

static void replace(GString *file, Span span, const char *text, size_t length) {
    g_autofree char *copy = g_strndup(text, length); /* it may lie in the file */
    g_string_erase(file, (gssize)span.start, (gssize)(span.end - span.start));
    g_string_insert(file, (gssize)span.start, copy);
}

static bool is_in_number(char letter) {
    return letter && strchr("0123456789.+-e", letter);
}

static bool change_number(const Dice *dice, GString *file) {
    size_t at = roll(dice, file->len);
    at += strcspn(file->str + at, "0123456789");
    Span span = {at, at};
    while (span.start > 0 && is_in_number(file->str[span.start - 1]))
        span.start--;
    while (is_in_number(file->str[span.end]))
        span.end++;
    g_autofree char *text =
        g_strdup_printf("%.10g", another_real(dice, g_ascii_strtod(file->str + span.start, NULL)));
    replace(file, span, text, strlen(text));
    return span.end > span.start;
}

bool mutate_text(const Dice *dice, GString *file, const GString *donor) {
    (void)donor;
    return roll(dice, 2) && change_number(dice, file);
}

/* ---- XML ------------------------------------------------------------------------------------- */

/* What lies between an attribute's quotes; empty at 0 if there is none. */
static Span any_value(const Dice *dice, const GString *file) {
    const char *start = strstr(file->str + roll(dice, file->len), "=\"");
    const char *end = start ? strchr(start + 2, '"') : NULL;
    return end ? (Span){(size_t)(start + 2 - file->str), (size_t)(end - file->str)} : (Span){0};
}

/* From its opening tag to its closing one; empty at 0 if there is none. */
static Span any_element(const Dice *dice, const GString *file) {
    const char *start = strchr(file->str + roll(dice, file->len), '<'), *at = start;
    for (int depth = 0; at;) {
        const char *end = strchr(at, '>');
        depth += at[1] == '/' ? -1 : end && end[-1] != '/';
        if (!end || depth < 0)
            break;
        if (depth == 0)
            return (Span){(size_t)(start - file->str), (size_t)(end + 1 - file->str)};
        at = strchr(end, '<');
    }
    return (Span){0};
}

/* Whether two values' attributes end in the same letters. */
static bool are_akin(const char *file, Span value, const char *donor, Span other) {
    const size_t letters = strlen("xyz=\"");
    return MIN(value.start, other.start) >= letters &&
           memcmp(file + value.start - letters, donor + other.start - letters, letters) == 0;
}

static bool change_value(const Dice *dice, GString *file, const GString *donor) {
    Span value = any_value(dice, file), other = any_value(dice, donor);
    for (int i = 0; i < TRIES && !are_akin(file->str, value, donor->str, other); i++)
        other = any_value(dice, donor);
    const char *word = any_word(dice);
    if (roll(dice, 3))
        replace(file, value, donor->str + other.start, other.end - other.start);
    else
        replace(file, value, word, strlen(word));
    return value.end > 0;
}

static bool change_element(const Dice *dice, GString *file, const GString *donor) {
    Span element = any_element(dice, file), other = any_element(dice, donor);
    for (int i = 0; i < TRIES && element.end == 0; i++)
        element = any_element(dice, file);
    size_t choice = roll(dice, 3);
    replace(file, choice == 0 ? (Span){element.start, element.start} : element,
            donor->str + other.start, choice == 1 ? 0 : other.end - other.start);
    return element.end > 0;
}

bool mutate_xml(const Dice *dice, GString *file, const GString *donor) {
    size_t choice = roll(dice, 4);
    return choice == 0   ? change_element(dice, file, donor)
           : choice == 1 ? change_value(dice, file, donor)
                         : change_number(dice, file);
}
