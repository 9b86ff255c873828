#include "io/ground/ascii.h"

#include "io/ground/raster.h"

#include <math.h>

typedef enum Key {
    COLUMNS,
    ROWS,
    CELL,
    CELL_X,
    CELL_Z,
    WEST_CORNER,
    SOUTH_CORNER,
    WEST_CENTRE,
    SOUTH_CENTRE,
    NO_DATA,
    KEY_COUNT,
} Key;

static const char *const KEY_NAMES[KEY_COUNT] = {
    "ncols",     "nrows",     "cellsize",  "dx",        "dy",
    "xllcorner", "yllcorner", "xllcenter", "yllcenter", "NODATA_value",
};

static const int QUOTED_LETTERS = 40;

typedef struct Scanner {
    const char *word, *after; /* the current word, which is empty at the end */
    const char *end;
    int line;
    char mark; /* the decimal mark of the heights so far, or 0 */
} Scanner;

static void advance(Scanner *s) {
    int line = s->line;
    for (s->word = s->after; s->word < s->end && g_ascii_isspace(*s->word); s->word++) {
        bool lone_return = *s->word == '\r' && (s->word + 1 == s->end || s->word[1] != '\n');
        line += *s->word == '\n' || lone_return;
    }
    for (s->after = s->word; s->after < s->end && !g_ascii_isspace(*s->after);)
        s->after++;
    if (s->word < s->end)
        s->line = line;
}

static Scanner scan(GBytes *text) {
    size_t size;
    const char *data = g_bytes_get_data(text, &size);
    Scanner s = {.after = data, .end = data + size, .line = 1};
    advance(&s);
    return s;
}

static bool word_is(const Scanner *s, const char *text) {
    size_t length = strlen(text);
    return (size_t)(s->after - s->word) == length && !g_ascii_strncasecmp(s->word, text, length);
}

static Key key_of(const Scanner *s) {
    Key key = 0;
    while (key < KEY_COUNT && !word_is(s, KEY_NAMES[key]))
        key++;
    return key;
}

static bool refuse_word(const Scanner *s, const char *why, amble_error *error) {
    return FAIL(error, AMBLE_INVALID, "line %d: \"%.*s\" %s", s->line,
                (int)MIN(s->after - s->word, QUOTED_LETTERS), s->word, why);
}

/* ---- Numbers --------------------------------------------------------------------------------- */

static bool skip_one_of(const char **at, const char *end, char one, char other) {
    bool found = *at < end && (**at == one || **at == other);
    *at += found;
    return found;
}

static bool skip_digits(const char **at, const char *end) {
    const char *start = *at;
    while (*at < end && g_ascii_isdigit(**at))
        ++*at;
    return *at > start;
}

/* Gives its decimal mark too, if it has one. */
static bool is_number(const Scanner *s, char *mark) {
    const char *at = s->word, *end = s->after;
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
    return (has_digits && at == end) || word_is(s, "nan");
}

static double number_of(const Scanner *s) {
    g_autofree char *text = g_strndup(s->word, (size_t)(s->after - s->word));
    return g_ascii_strtod(g_strdelimit(text, ",", '.'), NULL);
}

/* ---- The header, then the heights ------------------------------------------------------------ */

typedef struct Header {
    bool has[KEY_COUNT];
    double value[KEY_COUNT];
} Header;

static bool read_entry(Scanner *s, Key key, Header *header, amble_error *error) {
    if (header->has[key])
        return refuse_word(s, "is in the header twice", error);
    Scanner name = *s;
    advance(s);
    if (s->word == s->end || s->line != name.line)
        return refuse_word(&name, "has no number after it", error);
    char mark = 0;
    if (!is_number(s, &mark))
        return refuse_word(s, "is not a number", error);
    double value = number_of(s);
    bool is_count = key == COLUMNS || key == ROWS;
    if (is_count && !(value >= 2 && value == floor(value)))
        return refuse_word(s, "will not do: a grid needs a whole number of at least 2 each way",
                           error);
    if ((key == CELL || key == CELL_X || key == CELL_Z) && !(value > 0 && isfinite(value)))
        return refuse_word(s, "will not do: the cell size must be above 0", error);
    header->has[key] = true;
    header->value[key] = value;
    advance(s);
    return s->word == s->end || s->line > name.line ||
           refuse_word(s, "follows a header entry, which needs a line of its own", error);
}

static bool read_header(Scanner *s, Header *header, amble_error *error) {
    for (Key key = key_of(s); key < KEY_COUNT; key = key_of(s))
        if (!read_entry(s, key, header, error))
            return false;
    char mark;
    if (s->word < s->end && g_ascii_isalpha(*s->word) && !is_number(s, &mark))
        return refuse_word(s, "is neither a number nor a name in an ESRI ASCII header", error);
    bool has_oblong_cells = header->has[CELL_X] && header->has[CELL_Z];
    for (Key key = COLUMNS; key <= (has_oblong_cells ? ROWS : CELL); key++)
        if (!header->has[key])
            return FAIL(error, AMBLE_INVALID, "line %d: the header ends without \"%s\"", s->line,
                        KEY_NAMES[key]);
    return true;
}

static bool check_height(Scanner *s, amble_error *error) {
    char mark = s->mark;
    if (!is_number(s, &mark))
        return refuse_word(s, "is not a number; heights are plain numbers with spaces between",
                           error);
    /* With both marks about, one of them may be separating thousands. */
    if (s->mark && mark != s->mark)
        return refuse_word(s, "has another decimal mark than the heights before it", error);
    s->mark = mark;
    return true;
}

/* Counts the heights on the current line, or gives -1 if one of them is wrong. */
static int64_t check_line(Scanner *s, amble_error *error) {
    int64_t count = 0;
    for (int line = s->line; s->word < s->end && s->line == line; count++, advance(s))
        if (!check_height(s, error))
            return -1;
    return count;
}

/* Rows may be wrapped anyhow, but where the first line is a whole row, so should the rest be. */
static bool check_heights(Scanner *s, int64_t columns, int64_t rows, amble_error *error) {
    int64_t total = 0, lines = 0, on_first_line = 0;
    for (; s->word < s->end; lines++) {
        int line = s->line;
        int64_t count = check_line(s, error);
        if (count < 0)
            return false;
        if (lines == 0)
            on_first_line = count;
        total += count;
        if (total > columns * rows)
            return FAIL(
                error, AMBLE_INVALID,
                "line %d: there are more than the %d x %d heights that the header calls for", line,
                (int)columns, (int)rows);
        if (on_first_line == columns && count != columns && s->word < s->end)
            return FAIL(error, AMBLE_INVALID, "line %d: this row has %d heights, and ncols is %d",
                        line, (int)count, (int)columns);
    }
    if (total < columns * rows)
        return FAIL(error, AMBLE_INVALID,
                    "line %d: the file ends after %d of its %d x %d heights; it may be cut short",
                    s->line, (int)total, (int)columns, (int)rows);
    return columns == rows || lines != columns || on_first_line != rows ||
           FAIL(error, AMBLE_INVALID,
                "it has %d lines of %d heights, so ncols and nrows look swapped", (int)columns,
                (int)rows);
}

bool amb_is_ascii_grid(GBytes *text) {
    Scanner s = scan(text);
    return key_of(&s) < KEY_COUNT;
}

/* GDAL takes the first line that starts with no letter for the heights, hence the last space. */
static char *tidy_header(const Header *header) {
    GString *text = g_string_new(NULL);
    for (Key key = 0; key < KEY_COUNT; key++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        if (header->has[key])
            g_string_append_printf(text, "%-14s%s\n", KEY_NAMES[key],
                                   g_ascii_dtostr(number, sizeof number, header->value[key]));
    }
    return g_string_free(g_string_append_c(text, ' '), FALSE);
}

GBytes *amb_proofread_ascii_grid(GBytes *text, amble_error *error) {
    Scanner s = scan(text);
    Header header = {.value[NO_DATA] = ASCII_DEFAULT_NO_DATA};
    if (!read_header(&s, &header, error))
        return NULL;
    const char *heights = s.word;
    double columns = header.value[COLUMNS], rows = header.value[ROWS];
    if (!amb_check_sample_count(columns, rows, error) ||
        !check_heights(&s, (int64_t)columns, (int64_t)rows, error))
        return NULL;
    header.has[NO_DATA] = true;
    char *head = tidy_header(&header);
    size_t head_size = strlen(head), heights_size = (size_t)(s.end - heights);
    char *whole = g_try_realloc(head, head_size + heights_size);
    if (!whole) {
        g_free(head);
        set_error(error, AMBLE_OUT_OF_MEMORY, "no memory for its text");
        return NULL;
    }
    memcpy(whole + head_size, heights, heights_size);
    return g_bytes_new_take(whole, head_size + heights_size);
}
