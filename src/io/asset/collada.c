/* COLLADA. Assimp takes any encoding for UTF-8, ends a list of numbers at a comment, ignores values
 * past a count, and fills the memory at an index that is not a whole number. */
#include "io/asset/tally.h"
#include "io/asset/tidy.h"
#include "io/copy.h"
#include "io/xml.h"

enum {
    ANY = -1, /* number of values */
    TRIANGLE_CORNERS = 3,
    SAFE_DIGITS = 9, /* that always fit an int */
};

/* An element whose text is numbers. */
typedef struct List {
    const char *name;
    int count;
    bool is_whole;
} List;

static const List LISTS[] = {
    {"float_array", ANY, false}, {"p", ANY, true},      {"v", ANY, true},
    {"vcount", ANY, true},       {"matrix", 16, false}, {"bind_shape_matrix", 16, false},
    {"lookat", 9, false},        {"skew", 7, false},    {"rotate", 4, false},
    {"translate", 3, false},     {"scale", 3, false},   {"color", ANY, false},
    {"float", ANY, false},
};

/* What the open <triangles> or <polylist> has said of its <p>. */
typedef struct Faces {
    double count;
    double corners; /* of them all; ANY in other elements */
    double inputs;  /* indices for each corner */
} Faces;

typedef struct Collada {
    Copy *copy;
    Copy *text;          /* since the last tag */
    int line, last_line; /* on which that starts, and ends */
    const List *list;
    double due; /* how many numbers the list should have, or ANY */
    Faces faces;
    int depth, foreign_depth; /* of an open <technique> with one program's own elements; else 0 */
} Collada;

static void put_escaped(Copy *copy, const char *text, size_t size) {
    g_autofree char *escaped = g_markup_escape_text(text, (gssize)size);
    amb_put_text(copy, g_strdelimit(escaped, "\r", '\n'));
}

/* ---- Tags ------------------------------------------------------------------------------------ */

static Words words_in(const char *text, size_t size, int line) {
    return (Words){text, text, text + size, line, .separator = ' '};
}

static bool check_attribute(const XmlTag *tag, const char *name, const char *value,
                            amble_error *error) {
    static const char *const COUNTS[] = {"count", "offset", "stride", NULL};
    Words words = words_in(value, strlen(value), tag->line);
    next_word(&words);
    words.after = words.end;
    char mark;
    if (g_strv_contains(COUNTS, name) && !is_digits(&words))
        return FAIL(error, AMBLE_INVALID, "line %d: %s in <%s> must be a whole number, not \"%s\"",
                    tag->line, name, tag->name, value);
    return !g_str_equal(name, "meter") || is_number(&words, &mark) ||
           FAIL(error, AMBLE_INVALID, "line %d: %s in <%s> must be a number, not \"%s\"", tag->line,
                name, tag->name, value);
}

static bool put_tag(Collada *collada, const XmlTag *tag, amble_error *error) {
    Copy *copy = collada->copy;
    amb_put_text(copy, "<");
    amb_put_text(copy, tag->name);
    for (const char **attribute = tag->attributes; *attribute; attribute += 2) {
        g_autofree char *value = plain_attribute(attribute[1]);
        if (!collada->foreign_depth && !check_attribute(tag, *attribute, value, error))
            return false;
        amb_put_text(copy, " ");
        amb_put_text(copy, *attribute);
        amb_put_text(copy, "=\"");
        put_escaped(copy, value, strlen(value));
        amb_put_text(copy, "\"");
    }
    amb_put_text(copy, ">");
    return true;
}

static double number_in(const XmlTag *tag, const char *attribute) {
    const char *value = amb_xml_attribute(tag->attributes, attribute);
    return value ? g_ascii_strtod(value, NULL) : ANY;
}

static void note_faces(Faces *faces, const XmlTag *tag) {
    double count = number_in(tag, "count");
    if (count != ANY)
        *faces =
            (Faces){count, g_str_equal(tag->name, "triangles") ? TRIANGLE_CORNERS * count : ANY,
                    .inputs = 1};
    if (g_str_equal(tag->name, "input"))
        faces->inputs = MAX(faces->inputs, number_in(tag, "offset") + 1);
}

/* Assimp makes a vertex of each corner. */
static bool check_face_count(const XmlTag *tag, amble_error *error) {
    bool has_faces = g_str_equal(tag->name, "triangles") || g_str_equal(tag->name, "polylist");
    return !has_faces ||
           amb_check_tally((Tally){.vertices = TRIANGLE_CORNERS * number_in(tag, "count")}, error);
}

static const List *list_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        if (g_str_equal(name, LISTS[i].name))
            return &LISTS[i];
    return NULL;
}

static double count_due(const List *list, const XmlTag *tag, const Faces *faces) {
    if (g_str_equal(list->name, "float_array"))
        return number_in(tag, "count");
    if (g_str_equal(list->name, "vcount"))
        return faces->count;
    if (g_str_equal(list->name, "p") && faces->corners != ANY)
        return faces->corners * faces->inputs;
    return list->count;
}

static bool open_element(void *context, const XmlTag *tag, amble_error *error) {
    Collada *collada = context;
    if (tag->depth == 1 && !g_str_equal(tag->name, "COLLADA"))
        return FAIL(error, AMBLE_INVALID, "line %d: it starts with <%s>, and not with <COLLADA>",
                    tag->line, tag->name);
    collada->depth = tag->depth;
    if (!collada->foreign_depth && g_str_equal(tag->name, "technique") &&
        amb_xml_attribute(tag->attributes, "profile"))
        collada->foreign_depth = tag->depth;
    collada->text->size = 0;
    collada->line = tag->line;
    collada->list = collada->foreign_depth ? NULL : list_named(tag->name);
    if (!collada->foreign_depth)
        note_faces(&collada->faces, tag);
    if (collada->list)
        collada->due = count_due(collada->list, tag, &collada->faces);
    return put_tag(collada, tag, error) && (collada->foreign_depth || check_face_count(tag, error));
}

/* ---- What lies between them ------------------------------------------------------------------ */

static void take_text(void *context, const char *piece, size_t size, int line) {
    Collada *collada = context;
    if (collada->text->size == 0)
        collada->line = collada->last_line = line;
    if (!collada->list) {
        put_escaped(collada->text, piece, size);
        return;
    }
    for (; collada->last_line < line; collada->last_line++) /* those of a comment */
        amb_put_text(collada->text, "\n");
    amb_put_bytes(collada->text, piece, size);
    collada->last_line += size > 0 && piece[size - 1] == '\n'; /* Expat gives each on its own */
}

/* -1 stands for none. Assimp takes it for 0, and in a skin's <v> all that follows it too. */
static bool put_whole(Collada *collada, const Words *value, amble_error *error) {
    Words digits = *value;
    skip_one_of(&digits.word, digits.after, '-', '+');
    if (!is_digits(&digits))
        return refuse_word(value, "is not a whole number", error);
    if (word_length(&digits) > SAFE_DIGITS && number_of(&digits) > INT32_MAX)
        return refuse_word(value, "is too large for an index or a count", error);
    if (*value->word != '-')
        return amb_put_number(collada->copy, &digits, error);
    if (!word_is(value, "-1") || g_str_equal(collada->list->name, "vcount"))
        return refuse_word(value, "is below 0", error);
    amb_put_text(collada->copy, " 0");
    return true;
}

static bool put_value(Collada *collada, const Words *value, amble_error *error) {
    if (collada->list->is_whole)
        return put_whole(collada, value, error);
    /* An array may be of normals. One of places is refused later. */
    if (!g_str_equal(collada->list->name, "float_array") || !is_undefined(value))
        return amb_put_number(collada->copy, value, error);
    amb_put_text(collada->copy, " nan");
    return true;
}

static bool put_list(Collada *collada, Words values, amble_error *error) {
    Copy *copy = collada->copy;
    bool has_corners = g_str_equal(collada->list->name, "vcount");
    size_t start = copy->size;
    double count = 0, corners = 0;
    for (; next_word(&values); count++) {
        if (!put_value(collada, &values, error))
            return false;
        corners += has_corners ? number_of(&values) : 0;
    }
    if (has_corners)
        collada->faces.corners = corners;
    if (copy->size > start) /* Assimp does not always pass over the first space */
        memmove(copy->data + start, copy->data + start + 1, --copy->size - start);
    return collada->due == ANY || count == collada->due ||
           FAIL(error, AMBLE_INVALID, "line %d: <%s> should have %.0f numbers, and has %.0f",
                collada->line, collada->list->name, collada->due, count);
}

static bool put_trimmed(Collada *collada, const char *name, Words text, amble_error *error) {
    if (!next_word(&text))
        return true;
    for (text.after = text.end; g_ascii_isspace(text.after[-1]);)
        text.after--;
    if (!g_str_equal(name, "up_axis")) {
        amb_put_word(collada->copy, &text);
        return true;
    }
    static const char *const AXES[] = {"X_UP", "Y_UP", "Z_UP"};
    for (size_t i = 0; i < G_N_ELEMENTS(AXES); i++)
        if (word_is(&text, AXES[i])) {
            amb_put_text(collada->copy, AXES[i]);
            return true;
        }
    return refuse_word(&text, "is not X_UP, Y_UP or Z_UP", error);
}

static bool close_element(void *context, const char *name, amble_error *error) {
    Collada *collada = context;
    if (collada->text->is_full)
        return amb_fail_for_memory(error);
    Words text = words_in(collada->text->size ? collada->text->data : "", collada->text->size,
                          collada->line);
    if (collada->list ? !put_list(collada, text, error) : !put_trimmed(collada, name, text, error))
        return false;
    amb_put_text(collada->copy, "</");
    amb_put_text(collada->copy, name);
    amb_put_text(collada->copy, ">");
    collada->text->size = 0;
    collada->list = NULL;
    if (collada->depth-- == collada->foreign_depth)
        collada->foreign_depth = 0;
    return true;
}

GBytes *amb_tidy_collada(GBytes *content, amble_error *error) {
    static const XmlHandlers HANDLERS = {open_element, close_element, take_text};
    g_auto(Copy) copy = {0}, text = {0};
    Collada collada = {&copy, &text, .faces = {ANY, ANY, 1}};
    return amb_check_collada_nodes(content, error) && amb_copy_begin(&copy, content, error) &&
                   amb_parse_xml(content, &HANDLERS, &collada, error)
               ? amb_copy_finish(&copy, error)
               : NULL;
}
