#include "io/ground/table.h"
#include "io/copy.h"

enum {
    X,
    Y,
    Z,
    AXES
};

enum {
    MOST_COLUMNS = 256,
    NOT_FOUND = -1
};

/* How a heading starts, where it is more than the axis's own letter. */
static const char *const *const STEMS[AXES] = {
    [X] = (const char *const[]){"east", "lon", NULL},
    [Y] = (const char *const[]){"north", "lat", NULL},
    [Z] = (const char *const[]){"height", "elev", "alt", NULL},
};

/* ---- Lines and cells ------------------------------------------------------------------------- */

/* The line is the current word. False at the end of the text. */
static bool next_line(Words *line) {
    const char *at = line->after;
    if (at == line->end)
        return false;
    line->line += at > line->word;
    line->word = at;
    while (at < line->end && !ends_line(line, at))
        at++;
    line->after = at + (at < line->end);
    return true;
}

/* Any but a lone one between two digits, which may be a decimal mark. */
static bool has_parting_comma(const Words *words) {
    char mark;
    return memchr(words->word, ',', (size_t)word_length(words)) &&
           (*words->word == ',' || words->after[-1] == ',' || !is_number(words, &mark));
}

/* A space stands for any white space. */
static char separator_of(const Words *line) {
    if (memchr(line->word, ';', (size_t)word_length(line)))
        return ';';
    Words words = {line->word, line->word, line->after, .separator = ' '};
    while (next_word(&words))
        if (has_parting_comma(&words))
            return ',';
    return ' ';
}

typedef struct Row {
    Words cells[MOST_COLUMNS]; /* without their quotes, or the spaces round them */
    int count;
    int filled; /* up to the last one that is not empty */
} Row;

static bool is_padding(char letter) {
    return g_ascii_isspace(letter) || letter == '"';
}

static const char *end_of_cell(const char *at, const char *end, char separator) {
    for (bool is_quoted = false; at < end; at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted && (separator == ' ' ? g_ascii_isspace(*at) : *at == separator))
            break;
    }
    return at;
}

static void split(const Words *line, char separator, Row *row) {
    row->count = row->filled = 0;
    for (const char *at = line->word; at < line->after && row->count < MOST_COLUMNS;) {
        Words cell = {at, end_of_cell(at, line->after, separator), .line = line->line};
        at = cell.after + (cell.after < line->after);
        while (cell.word < cell.after && is_padding(*cell.word))
            cell.word++;
        while (cell.word < cell.after && is_padding(cell.after[-1]))
            cell.after--;
        if (word_length(&cell) > 0)
            row->filled = row->count + 1;
        if (word_length(&cell) > 0 || separator != ' ')
            row->cells[row->count++] = cell;
    }
}

static bool starts_comment(char letter) {
    return letter == '#' || letter == '/';
}

/* A spreadsheet's #N/A, #REF! or the like is not one. */
static bool is_comment(const Words *line) {
    const char *at = line->word;
    bool is_error =
        word_length(line) > 2 && g_ascii_isupper(at[1]) && (g_ascii_isupper(at[2]) || at[2] == '/');
    return starts_comment(*at) && !is_error;
}

/* ---- Which column is which ------------------------------------------------------------------- */

typedef struct Table {
    char separator, mark; /* the decimal mark so far, or 0 */
    int width, columns[AXES];
    Row row;
} Table;

/* Two numbers will do, so that a first point with a slip in it does not pass for a title. */
static bool holds_a_point(const Words *line, Row *row) {
    split(line, separator_of(line), row);
    int numbers = 0;
    char mark;
    for (int i = 0; i < row->count; i++)
        numbers += is_number(&row->cells[i], &mark);
    return numbers >= 2 && !is_comment(line);
}

static bool names_axis(Words heading, int axis) {
    const char *end = heading.after;
    for (heading.after = heading.word; heading.after < end && g_ascii_isalpha(*heading.after);)
        heading.after++;
    for (const char *const *stem = STEMS[axis]; *stem; stem++)
        if ((size_t)word_length(&heading) >= strlen(*stem) &&
            g_ascii_strncasecmp(heading.word, *stem, strlen(*stem)) == 0)
            return true;
    return word_length(&heading) == 1 && g_ascii_tolower(*heading.word) == "xyz"[axis];
}

static int find_column(const Row *headings, int axis) {
    for (int i = 0; i < headings->count; i++)
        if (names_axis(headings->cells[i], axis))
            return i;
    return NOT_FOUND;
}

/* Where a line above the points names x and y, it says where all three are. */
static bool take_headings(Table *table, Words line, amble_error *error) {
    while (line.word < line.after && starts_comment(*line.word))
        line.word++;
    Row *row = &table->row;
    split(&line, table->separator, row);
    int x = find_column(row, X), y = find_column(row, Y), z = find_column(row, Z);
    bool has_spaces_within = table->separator == ' ' && row->filled != table->width;
    if (x == NOT_FOUND || y == NOT_FOUND || has_spaces_within)
        return true;
    if (z == NOT_FOUND && row->filled != AXES)
        return FAIL(error, AMBLE_INVALID,
                    "line %d: no column is headed z, height, elevation or altitude", line.line);
    table->width = row->filled;
    table->columns[X] = x;
    table->columns[Y] = y;
    table->columns[Z] = z == NOT_FOUND ? X + Y + Z - x - y : z; /* the one that is left */
    return true;
}

/* Leaves `line` at the first point. */
static bool lay_out(Table *table, Words *line, amble_error *error) {
    Words above = *line;
    do {
        if (!next_line(line))
            return FAIL(error, AMBLE_INVALID,
                        "no line of it has a point's x, y and z as plain numbers, with no marks of "
                        "thousands");
    } while (!holds_a_point(line, &table->row));
    table->separator = separator_of(line);
    table->width = MAX(table->row.filled, AXES);
    while (next_line(&above) && above.line < line->line)
        if (!take_headings(table, above, error))
            return false;
    return true;
}

/* ---- The points ------------------------------------------------------------------------------ */

static bool check_number(Table *table, const Words *cell, amble_error *error) {
    char mark = table->mark;
    if (!is_number(cell, &mark) || mark == table->separator)
        return refuse_word(cell, "is not a plain number, such as -1203.5", error);
    /* With both marks about, one of them may be separating thousands. */
    if (table->mark && mark != table->mark)
        return refuse_word(cell, "has another decimal mark than the numbers before it", error);
    table->mark = mark;
    return true;
}

static bool put_coordinate(Table *table, int axis, Copy *copy, amble_error *error) {
    const Words *cell = &table->row.cells[table->columns[axis]];
    bool is_missing = word_length(cell) == 0 || is_nan(cell);
    if (is_missing && axis != Z)
        return FAIL(error, AMBLE_INVALID, "line %d: the point has no %c", cell->line, "xyz"[axis]);
    if (!is_missing)
        return check_number(table, cell, error) && amb_put_number(copy, cell, error);
    amb_put_text(copy, " nan");
    return true;
}

/* Puts nothing for a line that has none. */
static bool put_point(Table *table, const Words *line, Copy *copy, amble_error *error) {
    Row *row = &table->row;
    split(line, table->separator, row);
    if (row->filled == 0 || is_comment(line))
        return true;
    if (row->count < table->width || row->filled > table->width)
        return FAIL(error, AMBLE_INVALID, "line %d: it has %d cell%s, in a table of %d columns",
                    line->line, row->filled, row->filled == 1 ? "" : "s", table->width);
    for (int axis = X; axis < AXES; axis++)
        if (!put_coordinate(table, axis, copy, error))
            return false;
    amb_put_text(copy, "\n");
    return true;
}

GBytes *amb_tidy_table(GBytes *text, amble_error *error) {
    Table table = {.columns = {X, Y, Z}};
    Words line = words_of(text, ' ');
    g_auto(Copy) copy = {0};
    if (!lay_out(&table, &line, error) || !amb_copy_begin(&copy, text, error))
        return NULL;
    amb_put_text(&copy, "x y z\n");
    do {
        if (!put_point(&table, &line, &copy, error))
            return NULL;
    } while (next_line(&line));
    return amb_copy_finish(&copy, error);
}
