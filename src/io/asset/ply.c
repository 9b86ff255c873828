/* PLY. Assimp takes a missing value for 0 and a blank line for an item, loses the properties that
 * follow a comment, reads an element that it does not know as the next one, and reads on past the
 * end of a file that holds less than it counts. */
#include "io/asset/tally.h"
#include "io/asset/tidy.h"
#include "io/copy.h"

#include <inttypes.h>
#include <math.h>

enum {
    LONGEST_HEADER = 1 << 20, /* bytes */
};

/* Assimp drops a binary body's first byte if it looks like a line's end, so another goes first. */
static const char GUARD_ELEMENT[] = "\nelement edge 1\nproperty uchar guard", GUARD_VALUE[] = "-";

typedef struct Type {
    const char *name, *other_name;
    size_t bytes;
    bool is_whole, is_signed;
} Type;

static const Type TYPES[] = {
    {"char", "int8", 1, true, true},      {"uchar", "uint8", 1, true, false},
    {"short", "int16", 2, true, true},    {"ushort", "uint16", 2, true, false},
    {"int", "int32", 4, true, true},      {"uint", "uint32", 4, true, false},
    {"float", "float32", 4, false, true}, {"double", "float64", 8, false, true},
};

typedef struct PlyProperty {
    Words name;
    const Type *type;
    const Type *count_type; /* of a list; else NULL */
    bool is_place;          /* a vertex's x, y or z */
    bool is_corner;         /* a face's list of vertices */
} PlyProperty;

typedef struct Element {
    Words name;
    int64_t count;
    guint first, after; /* of its properties */
    bool is_kept;
} Element;

typedef struct Ply {
    Words words;
    Copy *copy;
    GArray *elements, *properties;
    bool is_text, is_big_endian;
    int64_t vertex_count;
    Words format, picture; /* their names, or empty */
} Ply;

/* For "%.*s". */
#define NAME_OF(part) MIN(word_length(&(part)->name), QUOTED_LETTERS), (part)->name.word

static const Element *element_at(const Ply *ply, guint index) {
    return &g_array_index(ply->elements, Element, index);
}

static const PlyProperty *property_at(const Ply *ply, guint index) {
    return &g_array_index(ply->properties, PlyProperty, index);
}

/* ---- The header ------------------------------------------------------------------------------ */

static bool next_in_header(Ply *ply, const char *what, amble_error *error) {
    return next_on_line(&ply->words) ||
           FAIL(error, AMBLE_INVALID, "line %d: it ends without %s", ply->words.line, what);
}

static bool read_format(Ply *ply, amble_error *error) {
    if (!next_in_header(ply, "a format", error))
        return false;
    ply->format = ply->words;
    ply->is_text = word_is(&ply->words, "ascii");
    ply->is_big_endian = word_is(&ply->words, "binary_big_endian");
    return ply->is_text || ply->is_big_endian || word_is(&ply->words, "binary_little_endian") ||
           refuse_word(&ply->words, "is not ascii, binary_little_endian or binary_big_endian",
                       error);
}

static bool read_element(Ply *ply, amble_error *error) {
    static const char *const KEPT[] = {"vertex", "face", "material", NULL};
    if (!next_in_header(ply, "a name", error))
        return false;
    Element element = {ply->words, .first = ply->properties->len, .after = ply->properties->len,
                       .is_kept = word_is_any(&ply->words, KEPT)};
    if (!next_in_header(ply, "a count", error))
        return false;
    if (!is_digits(&ply->words) || number_of(&ply->words) > UINT32_MAX)
        return refuse_word(&ply->words, "is not a count", error);
    element.count = (int64_t)number_of(&ply->words);
    if (word_is(&element.name, "vertex"))
        ply->vertex_count = element.count;
    g_array_append_val(ply->elements, element);
    return true;
}

/* Of the current word. */
static bool find_type(const Ply *ply, const Type **type, amble_error *error) {
    for (*type = TYPES; *type < TYPES + G_N_ELEMENTS(TYPES); ++*type)
        if (word_is(&ply->words, (*type)->name) || word_is(&ply->words, (*type)->other_name))
            return true;
    return refuse_word(&ply->words, "is a type that PLY lacks", error);
}

static bool read_list_types(Ply *ply, PlyProperty *property, amble_error *error) {
    if (!next_in_header(ply, "a type", error) || !find_type(ply, &property->count_type, error))
        return false;
    if (!property->count_type->is_whole)
        return refuse_word(&ply->words, "will not do for a list's length", error);
    return next_in_header(ply, "a type", error);
}

static bool read_property(Ply *ply, amble_error *error) {
    if (ply->elements->len == 0)
        return refuse_word(&ply->words, "comes before any \"element\"", error);
    Element *element = &g_array_index(ply->elements, Element, ply->elements->len - 1);
    PlyProperty property = {0};
    if (!next_in_header(ply, "a type", error) ||
        (word_is(&ply->words, "list") && !read_list_types(ply, &property, error)) ||
        !find_type(ply, &property.type, error) || !next_in_header(ply, "a name", error))
        return false;
    property.name = ply->words;
    property.is_place = word_is(&element->name, "vertex") &&
                        word_is_any(&ply->words, (const char *[]){"x", "y", "z", NULL});
    property.is_corner =
        word_is(&element->name, "face") &&
        word_is_any(&ply->words, (const char *[]){"vertex_index", "vertex_indices", NULL});
    g_array_append_val(ply->properties, property);
    element->after++;
    return true;
}

/* The one kind of comment that means something names a picture. */
static void read_comment(Ply *ply) {
    Words words = ply->words;
    if (!next_on_line(&words) || !word_is(&words, "TextureFile") || !next_on_line(&words))
        return;
    ply->picture = words;
    while (next_on_line(&words))
        ply->picture.after = words.after;
}

/* Some programs sign the top of a header with a line that is no comment. */
static bool read_declaration(Ply *ply, amble_error *error) {
    const Words *keyword = &ply->words;
    if (word_is(keyword, "comment"))
        read_comment(ply);
    if (word_is(keyword, "format"))
        return read_format(ply, error);
    if (word_is(keyword, "element"))
        return read_element(ply, error);
    if (word_is(keyword, "property"))
        return read_property(ply, error);
    return ply->elements->len == 0 ||
           word_is_any(keyword, (const char *[]){"comment", "obj_info", NULL}) ||
           refuse_word(keyword, "is not element, property, comment or end_header", error);
}

static bool has_scalar(const Ply *ply, const Element *element, const char *name) {
    for (guint i = element->first; i < element->after; i++)
        if (word_is(&property_at(ply, i)->name, name) && !property_at(ply, i)->count_type)
            return true;
    return false;
}

static bool repeats_a_name(const Ply *ply, const Element *element) {
    for (const Element *earlier = element_at(ply, 0); earlier < element; earlier++)
        if (words_are_alike(&earlier->name, &element->name))
            return true;
    return false;
}

/* Assimp writes a second "vertex" past the end of the first, and keeps one triangle of a strip. */
static bool check_element(const Ply *ply, const Element *element, amble_error *error) {
    const Words *name = &element->name;
    double count = (double)element->count;
    if (element->is_kept && repeats_a_name(ply, element))
        return refuse_word(name, "is declared twice", error);
    if (count == 0)
        return true;
    if (element->first == element->after)
        return refuse_word(name, "has no \"property\"", error);
    if (word_is(name, "tristrips"))
        return refuse_word(name, "are not read; save it with faces", error);
    if (!word_is(name, "vertex"))
        return !word_is(name, "face") || amb_check_tally((Tally){.triangles = count}, error);
    if (!has_scalar(ply, element, "x") || !has_scalar(ply, element, "y") ||
        !has_scalar(ply, element, "z"))
        return refuse_word(name, "needs the properties x, y and z", error);
    return amb_check_tally((Tally){.vertices = count}, error);
}

/* Stops at "end_header". */
static bool read_header(Ply *ply, amble_error *error) {
    const char *start = ply->words.word;
    if (!next_word(&ply->words) || !word_is(&ply->words, "ply"))
        return FAIL(error, AMBLE_INVALID, "it is not a PLY: it does not start with \"ply\"");
    while (next_word(&ply->words) && !word_is(&ply->words, "end_header")) {
        if (ply->words.word - start > LONGEST_HEADER)
            break;
        if (!read_declaration(ply, error))
            return false;
        skip_line(&ply->words);
    }
    if (!word_is(&ply->words, "end_header"))
        return FAIL(error, AMBLE_INVALID, "it is cut short, or is not a PLY: it has no end_header");
    for (guint i = 0; i < ply->elements->len; i++)
        if (!check_element(ply, element_at(ply, i), error))
            return false;
    return ply->format.word || refuse_word(&ply->words, "comes before any \"format\"", error);
}

static void put_declarations(const Ply *ply, const Element *element) {
    g_autofree char *count = g_strdup_printf(" %" PRId64, element->count);
    amb_put_text(ply->copy, "\nelement ");
    amb_put_lower_case(ply->copy, &element->name);
    amb_put_text(ply->copy, count);
    for (guint i = element->first; i < element->after; i++) {
        const PlyProperty *property = property_at(ply, i);
        g_autofree char *types =
            property->count_type
                ? g_strdup_printf("list %s %s ", property->count_type->name, property->type->name)
                : g_strdup_printf("%s ", property->type->name);
        amb_put_text(ply->copy, "\nproperty ");
        amb_put_text(ply->copy, types);
        amb_put_lower_case(ply->copy, &property->name);
    }
}

static void put_header(const Ply *ply) {
    amb_put_text(ply->copy, "ply\nformat ");
    amb_put_lower_case(ply->copy, &ply->format);
    amb_put_text(ply->copy, " 1.0");
    if (ply->picture.word) {
        amb_put_text(ply->copy, "\ncomment TextureFile ");
        amb_put_word(ply->copy, &ply->picture);
    }
    if (!ply->is_text)
        amb_put_text(ply->copy, GUARD_ELEMENT);
    for (guint i = 0; i < ply->elements->len; i++)
        if (element_at(ply, i)->is_kept)
            put_declarations(ply, element_at(ply, i));
    amb_put_text(ply->copy, "\nend_header\n");
}

/* ---- A body in text -------------------------------------------------------------------------- */

static bool refuse_early_end(const Element *element, int64_t item, amble_error *error) {
    return FAIL(error, AMBLE_INVALID, "it is cut short, at %.*s %" PRId64 " of %" PRId64,
                NAME_OF(element), item + 1, element->count);
}

/* Assimp would stop at the point in 255.0, and take 0 for the rest of the line. */
static bool put_whole(Ply *ply, const Type *type, int64_t *whole, amble_error *error) {
    char mark, text[sizeof " -4294967295"];
    double value = is_number(&ply->words, &mark) ? number_of(&ply->words) : NAN;
    if (value != floor(value))
        return refuse_word(&ply->words, "is not a whole number, as the header says it is", error);
    if (value < INT32_MIN || value > (type->is_signed ? (double)INT32_MAX : UINT32_MAX))
        return refuse_word(&ply->words, "is too large for its type", error);
    if (value < 0 && !type->is_signed)
        return refuse_word(&ply->words, "is below 0, and its type has no sign", error);
    *whole = (int64_t)value;
    if (is_digits(&ply->words))
        return amb_put_number(ply->copy, &ply->words, error);
    g_snprintf(text, sizeof text, " %" PRId64, *whole);
    amb_put_text(ply->copy, text);
    return true;
}

static bool put_value(Ply *ply, const PlyProperty *property, amble_error *error) {
    int64_t whole;
    if (!property->type->is_whole && !property->is_place && is_undefined(&ply->words)) {
        amb_put_text(ply->copy, " 0");
        return true;
    }
    if (!property->type->is_whole)
        return amb_put_number(ply->copy, &ply->words, error);
    if (!put_whole(ply, property->type, &whole, error))
        return false;
    return !property->is_corner || (whole >= 0 && whole < ply->vertex_count) ||
           FAIL(error, AMBLE_INVALID,
                "line %d: a face uses vertex %" PRId64 ", and there are only %" PRId64
                ", counted from 0",
                ply->words.line, whole, ply->vertex_count);
}

static bool next_value(Ply *ply, const PlyProperty *property, amble_error *error) {
    return next_on_line(&ply->words) ||
           FAIL(error, AMBLE_INVALID, "line %d: it ends too soon, with a value of \"%.*s\" missing",
                ply->words.line, NAME_OF(property));
}

static bool put_property(Ply *ply, const PlyProperty *property, amble_error *error) {
    int64_t count = 1;
    if (property->count_type &&
        (!next_value(ply, property, error) || !put_whole(ply, property->count_type, &count, error)))
        return false;
    if (count < 0)
        return refuse_word(&ply->words, "will not do for a list's length", error);
    for (; count > 0; count--)
        if (!next_value(ply, property, error) || !put_value(ply, property, error))
            return false;
    return true;
}

/* Stops before the first word of the next line that has values. */
static bool next_item(Words *words) {
    for (skip_line(words); next_word(words); skip_line(words))
        if (!word_is(words, "comment") && !g_ascii_iscntrl(*words->word)) {
            words->after = words->word;
            return true;
        }
    return false;
}

static bool put_item(Ply *ply, const Element *element, amble_error *error) {
    for (guint i = element->first; i < element->after; i++)
        if (!put_property(ply, property_at(ply, i), error))
            return false;
    amb_put_text(ply->copy, "\n");
    return !next_on_line(&ply->words) ||
           FAIL(error, AMBLE_INVALID, "line %d: it has more values than the header gives each %.*s",
                ply->words.line, NAME_OF(element));
}

static bool put_text_body(Ply *ply, amble_error *error) {
    for (guint i = 0; i < ply->elements->len; i++) {
        const Element *element = element_at(ply, i);
        for (int64_t item = 0; item < element->count; item++) {
            if (!next_item(&ply->words) && !refuse_early_end(element, item, error))
                return FAIL_AT(error, "line %d", ply->words.line);
            if (element->is_kept && !put_item(ply, element, error))
                return false;
        }
    }
    return !next_item(&ply->words) ||
           FAIL(error, AMBLE_INVALID, "line %d: there are more lines than the header counts",
                ply->words.line);
}

/* ---- A binary body --------------------------------------------------------------------------- */

/* Passes one property's bytes; false if they are not all there. */
static bool pass_property(const Ply *ply, const PlyProperty *property, const char **at) {
    size_t left = (size_t)(ply->words.end - *at);
    size_t count_bytes = property->count_type ? property->count_type->bytes : 0;
    if (count_bytes > left)
        return false;
    uint64_t count = count_bytes ? 0 : 1;
    for (size_t i = 0; i < count_bytes; i++)
        count = count << CHAR_BIT | (uint8_t)(*at)[ply->is_big_endian ? i : count_bytes - 1 - i];
    uint64_t bytes = count_bytes + count * property->type->bytes;
    *at += MIN(bytes, left);
    return bytes <= left;
}

/* After "end_header". A line feed after a return may be data, if lines end with returns alone. */
static const char *start_of_bytes(Words header_end, bool has_lone_returns) {
    skip_line(&header_end);
    const char *at = header_end.after;
    if (skip_one_of(&at, header_end.end, '\r', '\n') && at[-1] == '\r' && !has_lone_returns)
        skip_one_of(&at, header_end.end, '\n', '\n');
    return at;
}

static bool put_binary_body(Ply *ply, GBytes *content, amble_error *error) {
    const char *data = g_bytes_get_data(content, NULL);
    bool has_lone_returns = !memchr(data, '\n', (size_t)(ply->words.word - data));
    const char *at = start_of_bytes(ply->words, has_lone_returns);
    amb_put_text(ply->copy, GUARD_VALUE);
    for (guint i = 0; i < ply->elements->len; i++) {
        const Element *element = element_at(ply, i);
        const char *start = at;
        for (int64_t item = 0; item < element->count; item++)
            for (guint k = element->first; k < element->after; k++)
                if (!pass_property(ply, property_at(ply, k), &at))
                    return refuse_early_end(element, item, error);
        if (element->is_kept)
            amb_put_bytes(ply->copy, start, (size_t)(at - start));
    }
    return true;
}

GBytes *amb_tidy_ply(GBytes *content, amble_error *error) {
    g_auto(Copy) copy = {0};
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(Element));
    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(PlyProperty));
    Ply ply = {words_of(content, ' '), &copy, elements, .properties = properties};
    if (!read_header(&ply, error) || !amb_copy_begin(&copy, content, error))
        return NULL;
    put_header(&ply);
    bool is_sound =
        ply.is_text ? put_text_body(&ply, error) : put_binary_body(&ply, content, error);
    return is_sound ? amb_copy_finish(&copy, error) : NULL;
}
