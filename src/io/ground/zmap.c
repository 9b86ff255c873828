#include "io/ground/zmap.h"

#include "io/copy.h"
#include "io/ground/heights.h"

enum {
    LONGEST_HEAD = 1 << 16, /* bytes that are looked at for its title */
    WIDEST_FIELD = 39,      /* that GDAL takes */
};

/* The cells of the header's second line, and of its third. */
enum {
    WIDTH,
    HOLE,
    HOLE_AS_TEXT,
    DECIMALS,
    FIRST_COLUMN,
    FIELD_CELLS
};
enum {
    ROWS,
    COLUMNS,
    WEST,
    EAST,
    SOUTH,
    NORTH,
    EXTENT_CELLS
};

typedef struct Layout {
    int width, columns, rows;
    bool has_decimals; /* which a number with no point would imply */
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

/* With NaN for a cell that is no number. Whether the line has just so many, but for empty ones. */
static bool read_cells(const Words *line, double *numbers, int count) {
    const char *at = line->word;
    for (int i = 0; i < count; i++) {
        const char *comma = memchr(at, ',', (size_t)(line->after - at));
        Words cell = {at, at, comma ? comma : line->after, .separator = ' '};
        next_word(&cell);
        numbers[i] = value_of(&cell);
        if (next_word(&cell))
            numbers[i] = NAN;
        at = comma ? comma + 1 : line->after;
    }
    Words rest = {at, at, line->after, .separator = ','};
    return !next_word(&rest);
}

static bool next_header_line(Words *line, amble_error *error) {
    return next_line(line) ||
           FAIL(error, AMBLE_INVALID, "line %d: it is cut short, within its header", line->line);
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

/* GDAL wants some decimals, and would take a hole's value that is left out for 0. */
static bool put_fields(const Words *line, Copy *copy, Layout *layout, amble_error *error) {
    double n[FIELD_CELLS];
    bool is_whole = read_cells(line, n, FIELD_CELLS);
    if (side_of(n[WIDTH]) == 0 || n[WIDTH] > WIDEST_FIELD)
        return refuse_word(line, "should start with the width of a field, from 2 to 39", error);
    if (!is_whole || isnan(n[DECIMALS]) || n[FIRST_COLUMN] != 1)
        return refuse_word(line, "should be five cells that end with the decimals and 1", error);
    layout->width = (int)n[WIDTH];
    layout->has_decimals = n[DECIMALS] != 0;
    g_autofree char *width = g_strdup_printf("%d,", layout->width);
    amb_put_text(copy, width);
    double hole = isnan(n[HOLE]) ? n[HOLE_AS_TEXT] : n[HOLE];
    if (isnan(hole))
        return refuse_word(line, "should give the number that marks a hole", error);
    amb_put_double(copy, hole);
    amb_put_text(copy, ", , 1, 1\n");
    return true;
}

/* GDAL takes no line of more than 100 letters in a header. Gives what it will read. */
static double put_rounded(Copy *copy, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    amb_put_text(copy, ",");
    amb_put_text(copy, g_ascii_formatd(text, sizeof text, "%.13g", number));
    return g_ascii_strtod(text, NULL);
}

static bool put_extent(const Words *line, Copy *copy, Layout *layout, amble_error *error) {
    double n[EXTENT_CELLS];
    if (!read_cells(line, n, EXTENT_CELLS) || !isfinite(n[WEST] + n[EAST] + n[SOUTH] + n[NORTH]))
        return refuse_word(line, "should be six numbers with commas between, and decimal points",
                           error);
    layout->rows = side_of(n[ROWS]);
    layout->columns = side_of(n[COLUMNS]);
    if (layout->rows == 0 || layout->columns == 0)
        return refuse_word(line, "should start with its rows and columns, 2 or more of each",
                           error);
    g_autofree char *size = g_strdup_printf("%d,%d", layout->rows, layout->columns);
    amb_put_text(copy, size);
    for (int i = WEST; i < EXTENT_CELLS; i++)
        n[i] = put_rounded(copy, n[i]);
    return (n[WEST] != n[EAST] && n[SOUTH] != n[NORTH]) ||
           refuse_word(line, "has an empty range of x or y", error);
}

/* Five lines: its name, its fields, its extent, one that is not used, and an @. */
static bool put_header(Words *line, Copy *copy, Layout *layout, amble_error *error) {
    find_title(line);
    amb_put_text(copy, "@A, GRID, 1\n"); /* height to a line */
    if (!next_header_line(line, error) || !put_fields(line, copy, layout, error) ||
        !next_header_line(line, error) || !put_extent(line, copy, layout, error))
        return false;
    for (int i = 0; i < 2; i++)
        if (!next_header_line(line, error))
            return false;
    amb_put_text(copy, "\n0, 0, 0\n@\n");
    return *line->word == '@' || refuse_word(line, "is not the @ that ends a header", error);
}

/* GDAL multiplies a number that has no point by ten for each of the header's decimal places. */
static bool put_field(Words field, const Layout *layout, Copy *copy, amble_error *error) {
    int width = layout->width;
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
    char *after_digits = number + strcspn(number, "eE");
    if (!mark && (*after_digits || !layout->has_decimals) && number > text) {
        memmove(number - 1, number, (size_t)(after_digits - number));
        after_digits[-1] = mark = '.';
    }
    if (!mark && number_of(&field) != 0)
        return refuse_word(&field, "needs a decimal point, as a height in a ZMap grid", error);
    amb_put_text(copy, g_strdelimit(text, ",", '.'));
    amb_put_text(copy, "\n");
    return true;
}

static bool put_heights(Words *line, Layout layout, Copy *copy, amble_error *error) {
    double count = 0, due = (double)layout.columns * layout.rows;
    while (next_line(line)) {
        for (Words field = *line; field.word < line->after; field.word = field.after, count++) {
            if (line->end - field.word < layout.width && line->after == line->end)
                return FAIL(error, AMBLE_INVALID, "line %d: it is cut short, within a field",
                            line->line);
            field.after = field.word + MIN(layout.width, line->after - field.word);
            if (!put_field(field, &layout, copy, error))
                return false;
        }
    }
    return count == due ||
           FAIL(error, AMBLE_INVALID, "line %d: it ends after %.0f heights, and should have %.0f%s",
                line->line, count, due, count < due ? "; it may be cut short" : "");
}

GBytes *amb_tidy_zmap(GBytes *text, const amble_ground_file_def *def, amble_error *error) {
    g_auto(Copy) copy = {0};
    Words line = words_of(text, ' ');
    Layout layout = {0};
    return put_header(&line, &copy, &layout, error) &&
                   amb_check_sampling(layout.columns, layout.rows, def, error) &&
                   put_heights(&line, layout, &copy, error)
               ? amb_copy_finish(&copy, error)
               : NULL;
}
