#include "io/ground/zmap.h"

#include "io/copy.h"

#include <math.h>

enum {
    LONGEST_HEAD = 1 << 16, /* bytes that are looked at for its title */
    WIDEST_FIELD = 39,      /* that GDAL takes */
    EXTENT_NUMBERS = 6      /* rows, columns, and the least and greatest x and y */
};

typedef struct Layout {
    int width;
    double heights;
} Layout;

/* Makes the next line that is neither blank nor a comment the current word, less its last spaces.
 */
static bool next_line(Words *line) {
    Words first = *line;
    do {
        skip_line(&first);
        if (!next_word(&first))
            return false;
    } while (*first.word == '!');
    *line = first;
    skip_line(line);
    while (line->word[-1] != '\n' && line->word[-1] != '\r')
        line->word--;
    while (g_ascii_isspace(line->after[-1]))
        line->after--;
    return true;
}

static void put_line(Copy *copy, const Words *line) {
    amb_put_word(copy, line);
    amb_put_text(copy, "\n");
}

/* Reads the line's first numbers, and gives the count of all its values. */
static int read_numbers(const Words *line, double *numbers, int wanted) {
    Words value = {line->word, line->word, line->after, .separator = ','};
    int count = 0;
    for (char mark; next_word(&value); count++)
        if (count < wanted)
            numbers[count] = is_number(&value, &mark) ? number_of(&value) : NAN;
    return count;
}

static bool put_header_line(Words *line, Copy *copy, amble_error *error) {
    if (!next_line(line))
        return FAIL(error, AMBLE_INVALID, "line %d: it is cut short, within its header",
                    line->line);
    put_line(copy, line);
    return true;
}

static void find_title(Words *line) {
    while (next_word(line) && *line->word == '!')
        skip_line(line);
    skip_line(line);
}

bool amb_is_zmap(GBytes *text) {
    Words line = words_of(text, ' ');
    line.end = line.word + MIN(g_bytes_get_size(text), LONGEST_HEAD);
    find_title(&line);
    return word_length(&line) > 0 && *line.word == '@' &&
           g_strstr_len(line.word, word_length(&line), "GRID");
}

/* Five lines: its name, its fields, its extent, one that is not used, and an @. */
static bool put_header(Words *line, Copy *copy, Layout *layout, amble_error *error) {
    double width = NAN, n[EXTENT_NUMBERS] = {0};
    find_title(line);
    put_line(copy, line);
    if (!put_header_line(line, copy, error))
        return false;
    read_numbers(line, &width, 1);
    if (!(width >= 1 && width <= WIDEST_FIELD))
        return refuse_word(line, "should start with the width of a field, from 1 to 39", error);
    if (!put_header_line(line, copy, error))
        return false;
    if (read_numbers(line, n, EXTENT_NUMBERS) != EXTENT_NUMBERS ||
        !isfinite(n[0] + n[1] + n[2] + n[3] + n[4] + n[5]))
        return refuse_word(line, "should be six numbers with commas between, and decimal points",
                           error);
    *layout = (Layout){(int)width, n[0] * n[1]};
    for (int i = 0; i < 2; i++)
        if (!put_header_line(line, copy, error))
            return false;
    return *line->word == '@' || refuse_word(line, "is not the @ that ends a header", error);
}

/* GDAL multiplies a number that has no point by ten for each of the header's decimal places. */
static bool put_field(Words field, int width, Copy *copy, amble_error *error) {
    while (field.word < field.after && g_ascii_isspace(*field.word))
        field.word++;
    while (field.word < field.after && g_ascii_isspace(field.after[-1]))
        field.after--;
    char mark = '\0', text[WIDEST_FIELD + 1];
    if (!is_number(&field, &mark) || is_nan(&field))
        return FAIL(error, AMBLE_INVALID,
                    "line %d: \"%.*s\" is not a number, in a field that is %d letters wide",
                    field.line, word_length(&field), field.word, width);
    memset(text, ' ', (size_t)width);
    char *number = memcpy(text + width - word_length(&field), field.word, word_length(&field));
    text[width] = '\0';
    char *exponent = strpbrk(number, "eE");
    if (!mark && exponent && number > text) {
        memmove(number - 1, number, (size_t)(exponent - number));
        exponent[-1] = mark = '.';
    }
    if (!mark && number_of(&field) != 0)
        return refuse_word(&field, "needs a decimal point, as a height in a ZMap grid", error);
    amb_put_text(copy, g_strdelimit(text, ",", '.'));
    return true;
}

static bool put_heights(Words *line, Layout layout, Copy *copy, amble_error *error) {
    double count = 0;
    while (next_line(line)) {
        for (Words field = *line; field.word < line->after; field.word = field.after, count++) {
            if (line->end - field.word < layout.width && line->after == line->end)
                return FAIL(error, AMBLE_INVALID, "line %d: it is cut short, within a field",
                            line->line);
            field.after = field.word + MIN(layout.width, line->after - field.word);
            if (!put_field(field, layout.width, copy, error))
                return false;
        }
        amb_put_text(copy, "\n");
    }
    return count == layout.heights ||
           FAIL(error, AMBLE_INVALID, "line %d: it ends after %.0f heights, and should have %.0f%s",
                line->line, count, layout.heights,
                count < layout.heights ? "; it may be cut short" : "");
}

GBytes *amb_tidy_zmap(GBytes *text, amble_error *error) {
    g_auto(Copy) copy = {0};
    Words line = words_of(text, ' ');
    Layout layout;
    return amb_copy_begin(&copy, text, error) && put_header(&line, &copy, &layout, error) &&
                   put_heights(&line, layout, &copy, error)
               ? amb_copy_finish(&copy, error)
               : NULL;
}
