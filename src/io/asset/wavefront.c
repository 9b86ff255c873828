/* OBJ and MTL. Assimp passes over a vertex that is indented or has a number such as .5, which
 * shifts every later index, and it crashes on a picture that comes before any material. */
#include "io/asset/tidy.h"
#include "io/copy.h"

/* Assimp refuses a very short file. */
static const char FIRST_LINE[] = "# plain statements";

enum {
    PLACE_NUMBERS = 3,
    WEIGHTED_NUMBERS = 4, /* x, y, z and w */
    COLOURED_NUMBERS = 6, /* x, y, z, red, green and blue */
};

typedef struct Tidy {
    Words words;
    bool is_continued; /* the current word's line ends with a backslash */
    Copy *copy;
    int64_t vertex_count, highest_index;
    Words highest; /* the corner that has that index */
} Tidy;

static bool begin(Tidy *tidy, Copy *copy, GBytes *text, amble_error *error) {
    *tidy = (Tidy){words_of(text, ' '), .copy = copy};
    if (!amb_copy_begin(copy, text, error))
        return false;
    amb_put_text(copy, FIRST_LINE);
    return true;
}

static GBytes *finish(Tidy *tidy, amble_error *error) {
    amb_put_text(tidy->copy, "\n");
    return amb_copy_finish(tidy->copy, error);
}

/* ---- Words ----------------------------------------------------------------------------------- */

/* Goes to the statement's next word, and gives it without any comment or backslash at its end. */
static bool next_value(Tidy *tidy, Words *value) {
    do {
        *value = tidy->words;
        if (!next_word(value) || (value->line != tidy->words.line && !tidy->is_continued))
            return false;
        tidy->words = *value;
        const char *comment = memchr(value->word, '#', (size_t)word_length(value));
        if (comment && (comment == value->word || comment[-1] != '.')) { /* not as in 1.#IND */
            skip_line(&tidy->words);
            value->after = comment;
        }
        tidy->is_continued = value->after > value->word && value->after[-1] == '\\';
        value->after -= tidy->is_continued;
    } while (value->after == value->word);
    return true;
}

static bool next_statement(Tidy *tidy) {
    if (tidy->words.word < tidy->words.after)
        skip_line(&tidy->words);
    tidy->is_continued = false;
    return next_word(&tidy->words);
}

static void put_keyword(Tidy *tidy) {
    amb_put_text(tidy->copy, "\n");
    amb_put_lower_case(tidy->copy, &tidy->words);
}

/* The rest of the line, which may have spaces within it. */
static void put_name(Tidy *tidy, bool drops_quotes) {
    Copy *copy = tidy->copy;
    Words line = tidy->words;
    skip_line(&line);
    for (const char *at = tidy->words.after; at < line.after; at++)
        if (*at != '"' || !drops_quotes)
            amb_put_bytes(copy, at, 1);
    while (copy->size > 0 &&
           (g_ascii_isspace(copy->data[copy->size - 1]) || copy->data[copy->size - 1] == '\\'))
        copy->size--;
}

/* ---- OBJ ------------------------------------------------------------------------------------- */

/* Of the numbers after its place, only a weight or a colour is kept. */
static bool put_vertex(Tidy *tidy, amble_error *error) {
    size_t ends[COLOURED_NUMBERS + 1] = {0};
    int count = 0;
    for (Words value; count < COLOURED_NUMBERS && next_value(tidy, &value);) {
        if (!amb_put_number(tidy->copy, &value, error))
            return false;
        ends[++count] = tidy->copy->size;
    }
    if (count < PLACE_NUMBERS)
        return FAIL(error, AMBLE_INVALID, "line %d: a vertex needs x, y and z, with spaces between",
                    tidy->words.line);
    if (count != WEIGHTED_NUMBERS && count != COLOURED_NUMBERS)
        tidy->copy->size = ends[PLACE_NUMBERS];
    tidy->vertex_count++;
    return true;
}

static bool put_numbers(Tidy *tidy, amble_error *error) {
    for (Words value; next_value(tidy, &value);) {
        if (is_undefined(&value))
            amb_put_text(tidy->copy, " 0");
        else if (!amb_put_number(tidy->copy, &value, error))
            return false;
    }
    return true;
}

/* Nothing, or the numbers of its texture's coordinates and its normal, as in /4/7. */
static bool is_end_of_corner(const char *at, const char *end) {
    while (skip_one_of(&at, end, '/', '/')) {
        skip_one_of(&at, end, '-', '+');
        skip_digits(&at, end);
    }
    return at == end;
}

/* A corner starts with its vertex, counted from 1, or from -1 back from the latest. */
static bool put_corners(Tidy *tidy, amble_error *error) {
    for (Words value; next_value(tidy, &value);) {
        const char *at = value.word;
        bool counts_back = *at == '-';
        skip_one_of(&at, value.after, '-', '+');
        int64_t index = 0;
        for (; at < value.after && g_ascii_isdigit(*at); at++)
            index = MIN(index, UINT32_MAX) * 10 + g_ascii_digit_value(*at);
        if (index == 0 || !is_end_of_corner(at, value.after) ||
            (counts_back && index > tidy->vertex_count))
            return refuse_word(&value, "is not the number of a vertex; they count from 1", error);
        if (index > tidy->highest_index) {
            tidy->highest_index = index;
            tidy->highest = value;
        }
        amb_put_text(tidy->copy, " ");
        amb_put_word(tidy->copy, &value);
    }
    return true;
}

static bool put_obj_statement(Tidy *tidy, amble_error *error) {
    static const char *const NUMBERS[] = {"vt", "vn", NULL}, *const CORNERS[] = {"f", "l", "p",
                                                                                 NULL};
    static const char *const NAMES[] = {"o", "g", "usemtl", "mtllib", NULL};
    const Words keyword = tidy->words;
    size_t before = tidy->copy->size;
    put_keyword(tidy);
    if (word_is(&keyword, "v"))
        return put_vertex(tidy, error);
    if (word_is_any(&keyword, CORNERS))
        return put_corners(tidy, error);
    if (word_is_any(&keyword, NUMBERS))
        return put_numbers(tidy, error);
    if (word_is_any(&keyword, NAMES))
        put_name(tidy, word_is(&keyword, "mtllib"));
    else
        tidy->copy->size = before;
    return true;
}

GBytes *amb_tidy_obj(GBytes *text, amble_error *error) {
    g_auto(Copy) copy = {0};
    Tidy tidy;
    if (!begin(&tidy, &copy, text, error))
        return NULL;
    bool is_sound = true;
    while (is_sound && next_statement(&tidy))
        is_sound = put_obj_statement(&tidy, error);
    if (is_sound && tidy.highest_index > tidy.vertex_count)
        is_sound = refuse_word(&tidy.highest, "is past the file's last vertex", error);
    return is_sound ? finish(&tidy, error) : NULL;
}

/* ---- MTL ------------------------------------------------------------------------------------- */

static bool names_picture(const Words *keyword) {
    static const char MAP[] = "map_";
    return word_is_any(keyword, (const char *[]){"bump", "norm", "disp", "refl", NULL}) ||
           (word_length(keyword) > (int)strlen(MAP) &&
            g_ascii_strncasecmp(keyword->word, MAP, strlen(MAP)) == 0);
}

/* Of a material's numbers, amble uses only its colour and its opacity. */
static bool put_mtl_statement(Tidy *tidy, amble_error *error) {
    static const char *const NUMBERS[] = {"Kd", "d", "Tr", NULL};
    const Words keyword = tidy->words;
    size_t before = tidy->copy->size;
    put_keyword(tidy);
    if (word_is(&keyword, "newmtl") || names_picture(&keyword)) {
        put_name(tidy, names_picture(&keyword));
        return true;
    }
    bool is_used = word_is_any(&keyword, NUMBERS);
    if (is_used && put_numbers(tidy, error))
        return true;
    tidy->copy->size = before;
    return !is_used;
}

GBytes *amb_tidy_mtl(GBytes *text, const char *name, Asset *asset, amble_error *error) {
    g_auto(Copy) copy = {0};
    Tidy tidy;
    if (!amb_check_not_utf16(text, error) || !begin(&tidy, &copy, text, error))
        return NULL;
    for (bool is_in_material = false; next_statement(&tidy);) {
        amble_error slip;
        is_in_material |= word_is(&tidy.words, "newmtl");
        if (is_in_material && !put_mtl_statement(&tidy, &slip))
            amb_asset_warn(asset, "%s: %s, so the line is ignored", name, slip.message);
    }
    return finish(&tidy, error);
}
