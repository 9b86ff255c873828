#include "io/ground/text_grid.h"

#include "io/ground/heights.h"

#include <inttypes.h>

typedef struct Body {
    const TextHeader *header;
    Copy *copy;
    float no_data; /* or NaN */
    char mark;
    Thousands thousands;
} Body;

static int count_marks(const Words *words, char mark) {
    int count = 0;
    for (const char *at = words->word + 1; at + 1 < words->after && count < 2; at++)
        count += *at == mark && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
    return count;
}

/* Decimal commas come one to a word, with a digit after them and no decimal point beside them. */
static bool has_parting_commas(Words words) {
    if (!memchr(words.after, ',', (size_t)(words.end - words.after)))
        return false;
    while (next_word(&words)) {
        int commas = count_marks(&words, ',');
        if (commas > 1 || (commas == 1 && count_marks(&words, '.') > 0) || words.after[-1] == ',')
            return true;
    }
    return false;
}

static bool is_hole(const Body *body, const Words *words) {
    if (is_nan(words) || word_is(words, "*") || word_is(words, "null") ||
        words_are_alike(words, &body->header->hole))
        return true;
    return is_scaled(body->header) && as_float(value_of(words)) == body->no_data;
}

/* The space before a row's first keeps GDAL from taking a nan for a part of the header. */
static bool put_height(Body *body, const Words *words, amble_error *error) {
    if (is_hole(body, words)) {
        amb_put_text(body->copy, " nan");
        return true;
    }
    if (!check_height(words, &body->mark, error))
        return false;
    weigh_thousands(&body->thousands, words, body->no_data);
    if (!is_scaled(body->header))
        return amb_put_number(body->copy, words, error);
    amb_put_double(body->copy, number_of(words) * body->header->scale + body->header->offset);
    return true;
}

static bool put_heights(Words words, const TextHeader *header, Copy *copy, amble_error *error) {
    Body body = {header, copy, .no_data = as_float(value_of(&header->hole))};
    int64_t count = 0, due = (int64_t)header->columns * header->rows;
    if (has_parting_commas(words))
        words.separator = ',';
    for (; next_word(&words) && !g_ascii_iscntrl(*words.word); count++) {
        if (count % header->columns == 0)
            amb_put_text(copy, "\n");
        if (!put_height(&body, &words, error))
            return false;
    }
    amb_put_text(copy, "\n");
    if (count != due)
        return FAIL(error, AMBLE_INVALID,
                    "line %d: it ends after %" PRId64 " heights, and should have %d x %d%s",
                    words.line, count, header->columns, header->rows,
                    count < due ? "; it may be cut short" : "");
    return check_thousands(&body.thousands, false, error);
}

GBytes *amb_tidy_text_grid(GBytes *text, const amble_ground_file_def *def, amble_error *error) {
    g_auto(Copy) copy = {0};
    Words words;
    TextHeader header;
    if (!amb_put_text_header(text, &words, &header, &copy, error) ||
        !amb_check_sampling(header.columns, header.rows, def, error))
        return NULL;
    if (header.is_packed)
        return g_bytes_ref(text);
    return put_heights(words, &header, &copy, error) ? amb_copy_finish(&copy, error) : NULL;
}
