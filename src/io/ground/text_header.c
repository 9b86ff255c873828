#include "io/ground/text_header.h"

#include "io/ground/heights.h"

enum {
    LONGEST_HEAD = 1 << 16, /* bytes that are looked at for a header */
    GXF_LETTERS = 5,        /* of a label that count, with its # */
    GXF_SENSES = 4,
};

static const char SEPARATOR = ';'; /* as spreadsheets with decimal commas write */

/* ---- Values ---------------------------------------------------------------------------------- */

/* A spreadsheet pads a short line with commas or semicolons. */
static Words trimmed(Words words) {
    while (words.word < words.after && parts_words(&words, words.word))
        words.word++;
    while (words.word < words.after &&
           (parts_words(&words, words.after - 1) || words.after[-1] == ','))
        words.after--;
    return words;
}

/* What follows the current word on its line. */
static Words rest_of_line(Words words) {
    words.word = words.after;
    skip_line(&words);
    return trimmed(words);
}

static bool refuse_value(const Words *value, const char *name, const char *due,
                         amble_error *error) {
    return FAIL(error, AMBLE_INVALID, "line %d: %s must be %s, not \"%.*s\"", value->line, name,
                due, MIN(word_length(value), QUOTED_LETTERS), value->word);
}

static bool read_number(const Words *value, const char *name, double *number, amble_error *error) {
    *number = value_of(value);
    return isfinite(*number) || refuse_value(value, name, "a number", error);
}

static bool read_factor(const Words *value, const char *name, double *factor, amble_error *error) {
    return read_number(value, name, factor, error) &&
           (*factor != 0 || refuse_value(value, name, "other than 0", error));
}

static bool read_count(const Words *value, const char *name, int *count, amble_error *error) {
    *count = side_of(value_of(value));
    return *count > 0 || refuse_value(value, name, "a whole number from 2 to 2147483647", error);
}

static bool check_given(bool is_given, const char *name, const Words *end, amble_error *error) {
    return is_given ||
           FAIL(error, AMBLE_INVALID, "line %d: the header ends without \"%s\"", end->line, name);
}

static void put_count(Copy *copy, const char *before, int count) {
    g_autofree char *text = g_strdup_printf("%s %d", before, count);
    amb_put_text(copy, text);
}

static void put_value(Copy *copy, const char *before, double value) {
    amb_put_text(copy, before);
    amb_put_double(copy, value);
}

/* A hole that is a word, or among heights that are scaled, is written as nan instead. */
static void put_hole(Copy *copy, const char *before, const TextHeader *header) {
    if (!isnan(value_of(&header->hole)) && !is_scaled(header))
        put_value(copy, before, value_of(&header->hole));
}

/* ---- Surfer ---------------------------------------------------------------------------------- */

static bool is_surfer(Words head) {
    return next_word(&head) && word_is(&head, "DSAA");
}

static bool next_in_header(Words *words, Words *value, amble_error *error) {
    bool is_there = next_word(words);
    *value = trimmed(*words);
    return is_there ||
           FAIL(error, AMBLE_INVALID, "line %d: it is cut short, within its header", words->line);
}

static bool put_surfer_range(Words *words, char axis, Copy *copy, amble_error *error) {
    g_autofree char *name = g_strdup_printf("each end of the range of %c", axis);
    double ends[2];
    Words value;
    amb_put_text(copy, "\n");
    for (int i = 0; i < 2; i++) {
        if (!next_in_header(words, &value, error) || !read_number(&value, name, &ends[i], error))
            return false;
        amb_put_double(copy, ends[i]);
    }
    return axis == 'z' || ends[0] != ends[1] ||
           FAIL(error, AMBLE_INVALID, "line %d: the range of %c is empty", value.line, axis);
}

static bool put_surfer(Words *words, TextHeader *header, Copy *copy, amble_error *error) {
    Words value;
    next_word(words);
    if (!next_in_header(words, &value, error) ||
        !read_count(&value, "the number of columns", &header->columns, error) ||
        !next_in_header(words, &value, error) ||
        !read_count(&value, "the number of rows", &header->rows, error))
        return false;
    put_count(copy, "DSAA\n", header->columns);
    put_count(copy, "", header->rows);
    return put_surfer_range(words, 'x', copy, error) && put_surfer_range(words, 'y', copy, error) &&
           put_surfer_range(words, 'z', copy, error);
}

/* ---- GRASS: lines such as "north: 40" -------------------------------------------------------- */

typedef enum GrassKey {
    NORTH,
    SOUTH,
    EAST,
    WEST,
    ROWS,
    COLUMNS,
    HOLE, /* the first that may be left out */
    MULTIPLIER,
    GRASS_KEYS,
} GrassKey;

static const char *const GRASS_NAMES[GRASS_KEYS] = {"north", "south", "east", "west",
                                                    "rows",  "cols",  "null", "multiplier"};

/* Takes the next line, if it has a colon. The key is GRASS_KEYS for one that does not matter. */
static bool next_setting(Words *words, GrassKey *key, Words *value) {
    Words line = *words;
    if (!next_word(&line))
        return false;
    skip_line(&line);
    Words name = line;
    name.after = memchr(line.word, ':', (size_t)word_length(&line));
    if (!name.after)
        return false;
    *words = *value = line;
    value->word = name.after + 1;
    *value = trimmed(*value);
    name = trimmed(name);
    for (*key = NORTH; *key < GRASS_KEYS && !word_is(&name, GRASS_NAMES[*key]);)
        ++*key;
    return true;
}

/* A table's titles may give its four sides too, and a header may have a name that is misspelt. */
static bool is_grass(Words head) {
    int sides = 0, counts = 0;
    while (next_word(&head)) {
        Words value;
        GrassKey key;
        head.after = head.word;
        if (!next_setting(&head, &key, &value)) {
            skip_line(&head);
            continue;
        }
        sides += key < ROWS;
        counts += key == ROWS || key == COLUMNS;
    }
    return sides > 1 && counts > 0;
}

static bool read_settings(Words *words, Words *values, amble_error *error) {
    Words value;
    for (GrassKey key; next_setting(words, &key, &value);) {
        if (key == GRASS_KEYS)
            continue;
        if (values[key].word)
            return FAIL(error, AMBLE_INVALID, "line %d: %s is given twice", value.line,
                        GRASS_NAMES[key]);
        values[key] = value;
    }
    Words next = *words;
    next_word(&next);
    for (GrassKey key = NORTH; key < HOLE; key++)
        if (!check_given(values[key].word, GRASS_NAMES[key], &next, error))
            return false;
    return true;
}

/* `far` is NORTH or EAST. */
static bool put_grass_sides(const Words *values, GrassKey far, Copy *copy, amble_error *error) {
    double sides[2];
    for (GrassKey key = far; key <= far + 1; key++) {
        if (!read_number(&values[key], GRASS_NAMES[key], &sides[key - far], error))
            return false;
        amb_put_text(copy, key == NORTH ? "" : "\n");
        amb_put_text(copy, GRASS_NAMES[key]);
        put_value(copy, ":", sides[key - far]);
    }
    return sides[0] > sides[1] || FAIL(error, AMBLE_INVALID, "line %d: %s must be more than %s",
                                       values[far].line, GRASS_NAMES[far], GRASS_NAMES[far + 1]);
}

/* Its "type" is left out, since whole numbers would have no room for a hole. */
static bool put_grass(Words *words, TextHeader *header, Copy *copy, amble_error *error) {
    Words values[GRASS_KEYS] = {0};
    if (!read_settings(words, values, error) || !put_grass_sides(values, NORTH, copy, error) ||
        !put_grass_sides(values, EAST, copy, error) ||
        !read_count(&values[ROWS], GRASS_NAMES[ROWS], &header->rows, error) ||
        !read_count(&values[COLUMNS], GRASS_NAMES[COLUMNS], &header->columns, error))
        return false;
    if (values[MULTIPLIER].word &&
        !read_factor(&values[MULTIPLIER], GRASS_NAMES[MULTIPLIER], &header->scale, error))
        return false;
    if (values[HOLE].word)
        header->hole = values[HOLE];
    put_count(copy, "\nrows:", header->rows);
    put_count(copy, "\ncols:", header->columns);
    put_hole(copy, "\nnull:", header);
    return true;
}

/* ---- GXF: labels such as #ROWS, each above its value, and the last is #GRID ------------------ */

static bool label_is(const Words *label, const char *name) {
    return word_length(label) >= GXF_LETTERS &&
           g_ascii_strncasecmp(label->word, name, GXF_LETTERS) == 0;
}

/* A table's comment may start with #grid too. */
static bool starts_heights(const Words *label) {
    Words word = trimmed(*label), rest = rest_of_line(*label);
    return word_is(&word, "#GRID") && (word.word[1] == 'G' || word_length(&rest) == 0);
}

static bool is_gxf(Words head) {
    bool has_size = false;
    for (; next_word(&head) && !starts_heights(&head); skip_line(&head))
        has_size |= label_is(&head, "#POINTS") || label_is(&head, "#ROWS");
    return has_size && head.word < head.end;
}

/* Takes the next line, unless it has a label. */
static bool next_under_label(Words *words) {
    Words line = *words;
    skip_line(&line);
    if (!next_word(&line) || *line.word == '#')
        return false;
    skip_line(&line);
    *words = line;
    return true;
}

/* Under the label, or else beside it. */
static Words gxf_value(Words label) {
    return next_under_label(&label) ? trimmed(label) : rest_of_line(label);
}

/* A scale and an offset, and perhaps the name of their unit. */
static bool read_transform(Words value, TextHeader *header, amble_error *error) {
    Words field = {value.word, value.word, value.after, value.line, .separator = ','};
    next_word(&field);
    header->scale = value_of(&field);
    next_word(&field);
    header->offset = value_of(&field);
    next_word(&field);
    return (isfinite(header->scale) && isfinite(header->offset) && header->scale != 0 &&
            isnan(value_of(&field))) ||
           refuse_value(&value, "#TRANSFORM", "a scale and an offset, with decimal points", error);
}

static bool put_sense(const Words *value, Copy *copy, amble_error *error) {
    double sense = value_of(value);
    if (sense != floor(sense) || sense == 0 || fabs(sense) > GXF_SENSES)
        return refuse_value(value, "#SENSE", "from 1 to 4, or from -1 to -4", error);
    put_count(copy, "\n#SENSE\n", (int)sense);
    return true;
}

static bool put_placement(const Words *label, const Words *value, Copy *copy, amble_error *error) {
    static const char *const NAMES[] = {"#PTSEPARATION", "#RWSEPARATION", "#XORIGIN", "#YORIGIN"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        if (!label_is(label, NAMES[i]))
            continue;
        double number;
        bool is_step = g_str_has_suffix(NAMES[i], "SEPARATION");
        if (!(is_step ? read_factor : read_number)(value, NAMES[i], &number, error))
            return false;
        amb_put_text(copy, "\n");
        amb_put_text(copy, NAMES[i]);
        put_value(copy, "\n", number);
    }
    return true;
}

/* As it is. GDAL would take the next label for the value of one that has none. */
static void put_map(const Words *label, Copy *copy) {
    Words line = *label;
    for (bool is_first = true; next_under_label(&line); is_first = false) {
        if (is_first) {
            amb_put_text(copy, "\n");
            amb_put_word(copy, label);
        }
        amb_put_text(copy, "\n");
        amb_put_word(copy, &line);
    }
}

static bool put_label(const Words *label, TextHeader *header, Copy *copy, amble_error *error) {
    Words value = gxf_value(*label);
    if (label_is(label, "#POINTS"))
        return read_count(&value, "#POINTS", &header->columns, error);
    if (label_is(label, "#ROWS"))
        return read_count(&value, "#ROWS", &header->rows, error);
    if (label_is(label, "#TRANSFORM"))
        return read_transform(value, header, error);
    if (label_is(label, "#SENSE"))
        return put_sense(&value, copy, error);
    if (label_is(label, "#GTYPE")) {
        header->is_packed = value_of(&value) != 0;
        return is_digits(&value) || refuse_value(&value, "#GTYPE", "a whole number", error);
    }
    if (label_is(label, "#DUMMY"))
        header->hole = value;
    if (label_is(label, "#MAP_") || label_is(label, "#UNIT_LENGTH"))
        put_map(label, copy);
    return put_placement(label, &value, copy, error);
}

static bool put_gxf(Words *words, TextHeader *header, Copy *copy, amble_error *error) {
    amb_put_text(copy, "#TITLE\nGDAL passes over a file that is too short");
    for (; next_word(words) && !starts_heights(words); skip_line(words))
        if (*words->word == '#' && !put_label(words, header, copy, error))
            return false;
    skip_line(words);
    put_count(copy, "\n#POINTS\n", header->columns);
    put_count(copy, "\n#ROWS\n", header->rows);
    /* But for the space before it, GDAL would take -9 for a dummy of -9999. */
    put_hole(copy, "\n#DUMMY\n", header);
    amb_put_text(copy, "\n#GRID");
    return check_given(header->columns > 0, "#POINTS", words, error) &&
           check_given(header->rows > 0, "#ROWS", words, error);
}

/* ---- Any of them ----------------------------------------------------------------------------- */

/* A binary file may quote a header among its notes. */
static Words head_of(GBytes *text) {
    Words head = words_of(text, SEPARATOR);
    head.end = head.word + strnlen(head.word, MIN(g_bytes_get_size(text), LONGEST_HEAD));
    return head;
}

bool amb_is_text_grid(GBytes *text) {
    return is_surfer(head_of(text)) || is_gxf(head_of(text)) || is_grass(head_of(text));
}

bool amb_put_text_header(GBytes *text, Words *words, TextHeader *header, Copy *copy,
                         amble_error *error) {
    *words = words_of(text, SEPARATOR);
    *header = (TextHeader){.scale = 1, .hole = *words};
    if (is_surfer(head_of(text)))
        return put_surfer(words, header, copy, error);
    if (!is_gxf(head_of(text)))
        return put_grass(words, header, copy, error);
    /* Some of its lines are copied, so it must end at the #GRID by which it was known. */
    Words head = head_of(text);
    bool is_read = put_gxf(&head, header, copy, error);
    head.end = words->end;
    *words = head;
    return is_read;
}
