#include "io/ground/text_grid.h"

#include "io/copy.h"

#include <math.h>

enum {
    LONGEST_HEAD = 1 << 16, /* bytes that are looked at for a header */
    SURFER_RANGES = 6,      /* numbers: the least and greatest x, y and z */
};

static const char SEPARATOR = ';'; /* as spreadsheets with decimal commas write */

typedef struct Header {
    Words last;           /* of its words */
    double columns, rows; /* or NaN, where that is left to GDAL */
    bool is_packed;       /* its heights are in letters, as a GXF's may be */
    bool has_stars;       /* for holes */
} Header;

/* ---- Headers --------------------------------------------------------------------------------- */

static double next_count(Words *words) {
    return next_word(words) && is_digits(words) ? number_of(words) : NAN;
}

static bool read_surfer_header(Words words, Header *header) {
    if (!next_word(&words) || !word_is(&words, "DSAA"))
        return false;
    header->columns = next_count(&words);
    header->rows = next_count(&words);
    for (int i = 0; i < SURFER_RANGES; i++)
        next_word(&words);
    header->last = words;
    return true;
}

/* Lines such as "north: 40". */
static bool read_grass_header(Words words, Header *header) {
    words.separator = ':';
    while (next_word(&words)) {
        Words name = words;
        skip_line(&words);
        if (!memchr(words.word, ':', (size_t)word_length(&words)))
            break;
        if (word_is(&name, "cols"))
            header->columns = next_count(&name);
        else if (word_is(&name, "rows"))
            header->rows = next_count(&name);
        header->has_stars |= word_is(&name, "north");
        header->last = words;
    }
    return header->has_stars;
}

/* Labels such as #ROWS, each above its value, and the last is #GRID. */
static bool read_gxf_header(Words words, Header *header) {
    bool has_size = false;
    while (next_word(&words) && !word_is(&words, "#GRID")) {
        has_size |= word_is(&words, "#POINTS");
        if (word_is(&words, "#POINTS"))
            header->columns = next_count(&words);
        else if (word_is(&words, "#ROWS"))
            header->rows = next_count(&words);
        else if (word_is(&words, "#GTYPE"))
            header->is_packed = next_count(&words) != 0;
    }
    header->last = words;
    return has_size && word_is(&words, "#GRID");
}

static bool read_header(GBytes *text, Header *header) {
    static bool (*const READERS[])(Words, Header *) = {read_surfer_header, read_grass_header,
                                                       read_gxf_header};
    Words head = words_of(text, SEPARATOR);
    head.end = head.word + MIN(g_bytes_get_size(text), LONGEST_HEAD);
    for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++) {
        *header = (Header){.columns = NAN, .rows = NAN};
        if (READERS[i](head, header))
            return true;
    }
    return false;
}

bool amb_is_text_grid(GBytes *text) {
    Header header;
    return read_header(text, &header);
}

/* ---- The copy -------------------------------------------------------------------------------- */

static int count_marks(const Words *words, char mark) {
    int count = 0;
    for (const char *at = words->word + 1; at + 1 < words->after; at++)
        count += *at == mark && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
    return count;
}

/* Decimal commas come one to a word, with a digit after them and no decimal point beside them. */
static bool has_parting_commas(Words words) {
    while (next_word(&words)) {
        int commas = count_marks(&words, ',');
        if (commas > 1 || (commas == 1 && count_marks(&words, '.') > 0) || words.after[-1] == ',')
            return true;
    }
    return false;
}

/* With a decimal point, if it is a number or ends with one, as in north:7,5. */
static void put_word(const Words *words, bool has_stars, Copy *copy) {
    size_t start = copy->size;
    bool has_comma = count_marks(words, ',') == 1 && count_marks(words, '.') == 0;
    if (has_stars && word_is(words, "*"))
        amb_put_text(copy, "nan");
    else
        amb_put_word(copy, words);
    for (size_t i = start; has_comma && i < copy->size; i++)
        if (copy->data[i] == ',')
            copy->data[i] = '.';
}

/* Goes to the next word, and ends the copy's line where the text's ends. */
static bool advance(Words *words, Copy *copy) {
    int line = words->line;
    bool is_first = copy->size == 0, ends_signature = word_is(words, "DSAA");
    if (!next_word(words))
        return false;
    if (!is_first)
        amb_put_text(copy, words->line > line || ends_signature ? "\n" : " ");
    return true;
}

/* As GDAL reads one, which may be infinite, or a word for a hole. */
static bool is_height(const Words *words) {
    char mark;
    return is_number(words, &mark) ||
           word_is_any(words, (const char *[]){"*", "null", "inf", "-inf", NULL});
}

static bool put_heights(Words words, const Header *header, Copy *copy, amble_error *error) {
    double count = 0, due = header->columns * header->rows;
    if (has_parting_commas(words))
        words.separator = ',';
    for (; advance(&words, copy) && !g_ascii_iscntrl(*words.word); count++) {
        if (!is_height(&words))
            return refuse_word(&words, "is not a number", error);
        put_word(&words, header->has_stars, copy);
    }
    amb_put_text(copy, "\n");
    return isnan(due) || count == due ||
           FAIL(error, AMBLE_INVALID,
                "line %d: it ends after %.0f heights, and should have %.0f x %.0f%s", words.line,
                count, header->columns, header->rows, count < due ? "; it may be cut short" : "");
}

GBytes *amb_tidy_text_grid(GBytes *text, amble_error *error) {
    Header header;
    if (!read_header(text, &header) || header.is_packed)
        return g_bytes_ref(text);
    g_auto(Copy) copy = {0};
    if (!amb_copy_begin(&copy, text, error))
        return NULL;
    Words words = words_of(text, SEPARATOR);
    for (Words next = words; next_word(&next) && next.word < header.last.after; next = words) {
        advance(&words, &copy);
        put_word(&words, header.has_stars, &copy);
    }
    return put_heights(words, &header, &copy, error) ? amb_copy_finish(&copy, error) : NULL;
}
