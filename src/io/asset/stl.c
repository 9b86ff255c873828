/* STL. In a text, Assimp passes over whatever it does not expect: a keyword in upper case, a fourth
 * vertex, the end of a number such as 1.5.2, or all that follows a stray "endsolid". */
#include "io/asset/tally.h"
#include "io/asset/tidy.h"
#include "io/copy.h"

enum {
    COUNT_AT = 80, /* bytes, in a binary file */
    HEADER_BYTES = 84,
    TRIANGLE_BYTES = 50,
    CORNERS = 3,
    AXES = 3,
};

typedef struct Stl {
    Words words;
    Copy *copy;
    bool is_in_solid;
    int facet_line; /* of the one that is open; else 0 */
    int corners;    /* that it has so far */
    Tally tally;
} Stl;

static Tally tally_of(size_t facets) {
    return (Tally){.triangles = (double)facets, .vertices = (double)facets * CORNERS};
}

static bool is_whole_binary(const char *data, size_t size) {
    uint32_t count;
    if (size < HEADER_BYTES)
        return false;
    memcpy(&count, data + COUNT_AT, sizeof count);
    return size == HEADER_BYTES + (uint64_t)GUINT32_FROM_LE(count) * TRIANGLE_BYTES;
}

/* A binary file's title may start with "solid" too, but its count has a zero byte. */
static bool is_text(GBytes *content) {
    Words words = words_of(content, ' ');
    return g_bytes_get_size(content) > 0 &&
           !memchr(words.word, '\0', MIN(g_bytes_get_size(content), HEADER_BYTES));
}

static bool put_vector(Stl *stl, bool is_normal, amble_error *error) {
    for (int axis = 0; axis < AXES; axis++) {
        if (!next_on_line(&stl->words))
            return FAIL(error, AMBLE_INVALID, "line %d: a %s needs x, y and z, with spaces between",
                        stl->words.line, is_normal ? "normal" : "vertex");
        if (is_normal && is_undefined(&stl->words))
            amb_put_text(stl->copy, " 0");
        else if (!amb_put_number(stl->copy, &stl->words, error))
            return false;
    }
    return true;
}

static bool close_facet(Stl *stl, amble_error *error) {
    int line = stl->facet_line;
    stl->facet_line = 0;
    return line == 0 || stl->corners == CORNERS ||
           FAIL(error, AMBLE_INVALID, "line %d: a facet needs 3 vertices, and this has %d", line,
                stl->corners);
}

static bool open_facet(Stl *stl, amble_error *error) {
    if (!stl->is_in_solid)
        return refuse_word(&stl->words, "is outside any \"solid\"", error);
    if (!close_facet(stl, error) || !amb_tally(&stl->tally, tally_of(1), error))
        return false;
    stl->facet_line = stl->words.line;
    stl->corners = 0;
    amb_put_text(stl->copy, "\nfacet normal");
    Words next = stl->words;
    if (!next_on_line(&next) || !word_is(&next, "normal")) {
        amb_put_text(stl->copy, " 0 0 0");
        return true;
    }
    stl->words = next;
    return put_vector(stl, true, error);
}

static bool put_vertex(Stl *stl, amble_error *error) {
    if (stl->facet_line == 0)
        return refuse_word(&stl->words, "is outside any \"facet\"", error);
    stl->corners++;
    amb_put_text(stl->copy, "\nvertex");
    return put_vector(stl, false, error);
}

static bool close_solid(Stl *stl, amble_error *error) {
    if (stl->is_in_solid)
        amb_put_text(stl->copy, "\nendsolid\n");
    stl->is_in_solid = false;
    skip_line(&stl->words);
    return close_facet(stl, error);
}

/* Assimp takes only the first word for its name. */
static bool open_solid(Stl *stl, amble_error *error) {
    Words name = stl->words;
    if (!close_solid(stl, error))
        return false;
    stl->is_in_solid = true;
    amb_put_text(stl->copy, "solid ");
    if (next_on_line(&name) && !memchr(name.word, '\0', (size_t)word_length(&name)))
        amb_put_word(stl->copy, &name);
    return true;
}

/* Some write "end facet" for "endfacet". */
static bool takes_end_of(Words *words, const char *part, const char *in_one_word) {
    Words next = *words;
    if (!word_is(words, "end") || !next_on_line(&next) || !word_is(&next, part))
        return word_is(words, in_one_word);
    *words = next;
    return true;
}

/* Other words say nothing of the shape, and one that was meant to shows in the count of corners. */
static bool put_statement(Stl *stl, amble_error *error) {
    Words *words = &stl->words;
    char mark;
    if (word_is(words, "vertex"))
        return put_vertex(stl, error);
    if (word_is(words, "facet"))
        return open_facet(stl, error);
    if (word_is(words, "solid"))
        return open_solid(stl, error);
    if (takes_end_of(words, "facet", "endfacet"))
        return close_facet(stl, error);
    if (takes_end_of(words, "solid", "endsolid"))
        return close_solid(stl, error);
    if (is_number(words, &mark))
        return refuse_word(words, "is a number too many; a vertex or a normal has three", error);
    if (!word_is_any(words, (const char *[]){"outer", "loop", "endloop", NULL}))
        skip_line(words);
    return true;
}

static bool put_solids(Stl *stl, amble_error *error) {
    while (next_word(&stl->words))
        if (!put_statement(stl, error))
            return false;
    if (stl->is_in_solid)
        return FAIL(error, AMBLE_INVALID, "line %d: it is cut short: it ends with no \"endsolid\"",
                    stl->words.line);
    return stl->copy->size > 0 ||
           FAIL(error, AMBLE_INVALID, "it is not an STL: as a text, it would start with \"solid\"");
}

GBytes *amb_tidy_stl(GBytes *content, amble_error *error) {
    size_t size = g_bytes_get_size(content);
    if (is_whole_binary(g_bytes_get_data(content, NULL), size))
        return amb_check_tally(tally_of((size - HEADER_BYTES) / TRIANGLE_BYTES), error)
                   ? g_bytes_ref(content)
                   : NULL;
    if (!is_text(content)) {
        set_error(error, AMBLE_INVALID,
                  "it is cut short, or is not an STL: it is no text, and has not the length that a "
                  "binary one states");
        return NULL;
    }
    g_auto(Copy) copy = {0};
    Stl stl = {words_of(content, ' '), .copy = &copy};
    return amb_copy_begin(&copy, content, error) && put_solids(&stl, error)
               ? amb_copy_finish(&copy, error)
               : NULL;
}
