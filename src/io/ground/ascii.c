/* ESRI ASCII grids. GDAL's own reader takes a word for 0, ignores what it does not expect and names
 * no lines, so the text is proofread, and its numbers taken on the way. */
#include "io/ground/ascii.h"

#include "io/ground/companions.h"
#include "io/ground/heights.h"
#include "io/ground/mapping.h"
#include "io/ground/session.h"
#include "io/ground/source.h"
#include "io/spelling.h"
#include "io/words.h"

#include <inttypes.h>
#include <math.h>

typedef enum Key {
    COLUMNS,
    ROWS,
    CELL,
    CELL_X,
    CELL_Z,
    WEST_CORNER,
    SOUTH_CORNER,
    WEST_CENTER,
    SOUTH_CENTER,
    NO_DATA,
    KEY_COUNT,
} Key;

static const char *const KEY_NAMES[KEY_COUNT] = {
    "ncols",     "nrows",     "cellsize",  "dx",        "dy",
    "xllcorner", "yllcorner", "xllcenter", "yllcenter", "NODATA_value",
};

enum {
    LONGEST_HEAD = 1 << 16 /* bytes that are looked at for a header */
};

/* A spreadsheet parts its cells with semicolons, or else with commas, as the header then shows. */
static Words first_word(GBytes *text) {
    Words words = words_of(text, ',');
    next_word(&words);
    if (words.after == words.end || *words.after != ',') {
        words = words_of(text, ';');
        next_word(&words);
    }
    return words;
}

static Key key_of(const Words *words) {
    Key key = 0;
    while (key < KEY_COUNT && !word_is(words, KEY_NAMES[key]))
        key++;
    return key;
}

/* ---- The header, then the heights ------------------------------------------------------------ */

typedef struct Header {
    bool has[KEY_COUNT];
    double value[KEY_COUNT];
    char mark; /* its decimal mark, or 0 */
} Header;

static bool refuse_name(const Words *words, amble_error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (Key key = 0; key < KEY_COUNT; key++)
        g_ptr_array_add(names, (void *)KEY_NAMES[key]);
    g_autofree char *typed = g_strndup(words->word, MIN(word_length(words), QUOTED_LETTERS));
    const char *nearest = amb_nearest_name(names, typed);
    g_autofree char *why =
        nearest ? g_strdup_printf("is no name in an ESRI ASCII header; did you mean %s?", nearest)
                : g_strdup("is neither a number nor a name in an ESRI ASCII header, which allows "
                           "no titles or comments");
    return refuse_word(words, why, error);
}

static bool read_entry(Words *words, Key key, Header *header, amble_error *error) {
    if (header->has[key])
        return refuse_word(words, "is in the header twice", error);
    Words name = *words;
    next_word(words);
    if (words->word == words->end || words->line != name.line)
        return refuse_word(&name, "has no number after it", error);
    if (!is_number(words, &header->mark))
        return refuse_word(words, "is not a number", error);
    double value = number_of(words);
    bool is_count = key == COLUMNS || key == ROWS;
    if (is_count && !(value >= 2 && value == floor(value)))
        return refuse_word(words, "will not do: a grid needs a whole number of at least 2 each way",
                           error);
    if (is_count && value > INT_MAX)
        return refuse_word(words, "samples along one side are too many", error);
    if ((key == CELL || key == CELL_X || key == CELL_Z) && !(value > 0 && isfinite(value)))
        return refuse_word(words, "will not do: the cell size must be above 0", error);
    header->has[key] = true;
    header->value[key] = value;
    next_word(words);
    return words->word == words->end || words->line > name.line ||
           refuse_word(words, "follows a header entry, which needs a line of its own", error);
}

static bool read_header(Words *words, Header *header, amble_error *error) {
    for (Key key = key_of(words); key < KEY_COUNT; key = key_of(words))
        if (!read_entry(words, key, header, error))
            return false;
    char mark;
    if (words->word < words->end && (!header->has[COLUMNS] || g_ascii_isalpha(*words->word)) &&
        !is_number(words, &mark))
        return refuse_name(words, error);
    bool has_oblong_cells = header->has[CELL_X] && header->has[CELL_Z];
    for (Key key = COLUMNS; key <= (has_oblong_cells ? ROWS : CELL); key++)
        if (!header->has[key])
            return FAIL(error, AMBLE_INVALID, "line %d: the header ends without \"%s\"",
                        words->line, KEY_NAMES[key]);
    return true;
}

typedef struct Text {
    Source source;
    Words words;
    char mark, header_mark;
    Thousands thousands;
    Mapping mapping;
    int64_t taken; /* heights */
    int64_t lines, on_line, on_first_line;
    int first_line;
} Text;

static bool refuse_row(const Text *text, int line, int64_t count, amble_error *error) {
    return FAIL(error, AMBLE_INVALID, "line %d: this row has %" PRId64 " heights, and ncols is %d",
                line, count, text->source.columns);
}

/* Rows may be wrapped anyhow, but where the first line is a whole row, so should the rest be. */
static bool end_line(Text *text, int line, amble_error *error) {
    int64_t count = text->on_line;
    int columns = text->source.columns;
    text->on_line = 0;
    if (text->lines++ == 0)
        text->on_first_line = count;
    bool is_last = text->words.word == text->words.end;
    return text->on_first_line != columns || count == columns || is_last ||
           refuse_row(text, line, count, error);
}

static bool refuse_early_end(const Text *text, amble_error *error) {
    int columns = text->source.columns, rows = text->source.rows;
    if (text->lines == rows && text->taken - text->on_first_line == (int64_t)columns * (rows - 1))
        return refuse_row(text, text->first_line, text->on_first_line, error);
    return FAIL(error, AMBLE_INVALID,
                "line %d: the file ends after %" PRId64
                " of its %d x %d heights; it may be cut short",
                text->words.line, text->taken, columns, rows);
}

/* `value` may be NULL, to pass over a height. */
static bool take_height(Text *text, float *value, amble_error *error) {
    Words *words = &text->words;
    if (words->word == words->end)
        return refuse_early_end(text, error);
    if (!check_height(words, &text->mark, error))
        return false;
    weigh_thousands(&text->thousands, words, text->source.no_data);
    if (value)
        *value = as_float(number_of(words));
    text->taken++;
    text->on_line++;
    int line = words->line;
    amb_mapping_pass(&text->mapping, words->word);
    next_word(words);
    return (words->line == line && words->word < words->end) || end_line(text, line, error);
}

static bool pass_to(Text *text, int64_t index, amble_error *error) {
    while (text->taken < index)
        if (!take_height(text, NULL, error))
            return false;
    return true;
}

static bool read_row(Source *source, int row, int first, int count, float *values,
                     amble_error *error) {
    Text *text = (Text *)source;
    bool read = pass_to(text, (int64_t)row * source->columns + first, error);
    for (int i = 0; read && i < count; i++)
        read = take_height(text, &values[i], error);
    return read;
}

static bool finish(Source *source, amble_error *error) {
    Text *text = (Text *)source;
    int columns = source->columns, rows = source->rows;
    if (!pass_to(text, (int64_t)columns * rows, error))
        return false;
    bool marks_differ = text->header_mark && text->header_mark != text->mark;
    if (!check_thousands(&text->thousands, marks_differ, error))
        return false;
    if (text->words.word < text->words.end)
        return FAIL(error, AMBLE_INVALID,
                    "line %d: there are more than the %d x %d heights that the header calls for",
                    text->words.line, columns, rows);
    return columns == rows || text->lines != columns || text->on_first_line != rows ||
           FAIL(error, AMBLE_INVALID,
                "it has %d lines of %d heights, so ncols and nrows look swapped", columns, rows);
}

/* ---- Where it lies --------------------------------------------------------------------------- */

static Placement placement_of(const Header *header) {
    const double *value = header->value;
    bool oblong = header->has[CELL_X] && header->has[CELL_Z];
    double cell_x = value[oblong ? CELL_X : CELL], cell_z = value[oblong ? CELL_Z : CELL];
    double west = header->has[WEST_CENTER] ? value[WEST_CENTER] - cell_x / 2 : value[WEST_CORNER];
    double south =
        header->has[SOUTH_CENTER] ? value[SOUTH_CENTER] - cell_z / 2 : value[SOUTH_CORNER];
    return (Placement){west, cell_x, 0, south + value[ROWS] * cell_z, 0, -cell_z};
}

bool amb_is_ascii_grid(const char *path, GBytes *content) {
    g_autoptr(GBytes) text = amb_without_mark(content);
    g_autoptr(GBytes) start =
        g_bytes_new_from_bytes(text, 0, MIN(g_bytes_get_size(text), LONGEST_HEAD));
    Words words = first_word(start);
    if (key_of(&words) < KEY_COUNT)
        return true;
    g_autofree char *head = g_ascii_strdown(words.word, words.end - words.word);
    return amb_has_extension(path, ".asc") && strstr(head, KEY_NAMES[CELL]);
}

amble_ground *amb_read_ascii_grid(const Request *request, amble_error *error) {
    g_autoptr(GBytes) plain = amb_without_mark(request->content);
    Text text = {.words = first_word(plain), .mapping = amb_mapping_of(request->content)};
    Header header = {.value[NO_DATA] = ASCII_DEFAULT_NO_DATA};
    G_GNUC_UNUSED g_auto(GdalSession) session = amb_gdal_begin();
    g_auto(OGRSpatialReferenceH) map = NULL;
    if (!read_header(&text.words, &header, error) || !amb_read_prj_file(request->path, &map, error))
        return NULL;
    text.header_mark = header.mark;
    text.first_line = text.words.line;
    text.source = (Source){.format = "ESRI ASCII",
                           .columns = (int)header.value[COLUMNS],
                           .rows = (int)header.value[ROWS],
                           .placement = placement_of(&header),
                           .map = map,
                           .scale = 1,
                           .no_data = as_float(header.value[NO_DATA]),
                           .read = read_row,
                           .finish = finish};
    return amb_sample_source(&text.source, request->def, request->facts, error);
}
