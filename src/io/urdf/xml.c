#include "io/urdf/xml.h"

#include "io/room.h"
#include "io/urdf/encoding.h"

#include <math.h>

enum {
    MOST_MEGABYTES = 64,
    MOST_ATTRIBUTES = 4000000,
    MOST_DEPTH = 100,
    MOST_ELEMENTS = 2000000,
    UTF8_MARK_BYTES = 3,
    LONGEST_DECLARATION = 200, /* bytes */
};

/* Python and others write whichever name they were given, and Expat knows only UTF-8. */
#define UTF8_NAMES "utf[-_]?8([-_]sig)?"

static const double LARGEST_NUMBER = 1e30; /* leaves room in a float to change its unit */

typedef struct {
    XML_Parser parser;
    Element *root, *open;
    int depth, count, attribute_count;
    size_t bytes; /* of names and values, which a DTD's entities and defaults can multiply */
    bool is_too_large;
} Parse;

static void open_element(void *context, const char *name, const char **attributes) {
    Parse *parse = context;
    Element *element = g_new(Element, 1), *parent = parse->open;
    *element = (Element){.name = g_strdup(name),
                         .attributes = g_strdupv((char **)attributes),
                         .line = XML_GetCurrentLineNumber(parse->parser),
                         .parent = parent};
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
    } else {
        parse->root = element;
    }
    parse->open = element;
    parse->bytes += strlen(name);
    for (int i = 0; attributes[i]; i += 2, parse->attribute_count++)
        parse->bytes += strlen(attributes[i]) + strlen(attributes[i + 1]);
    if (++parse->depth > MOST_DEPTH || ++parse->count > MOST_ELEMENTS ||
        parse->attribute_count > MOST_ATTRIBUTES || parse->bytes >> 20 >= MOST_MEGABYTES) {
        parse->is_too_large = true;
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

static void close_element(void *context, const char *name) {
    (void)name;
    Parse *parse = context;
    parse->open = parse->open->parent;
    parse->depth--;
}

/* XML forbids another encoding after UTF-8's byte-order mark, but Expat would garble the names. */
static void check_declaration(void *context, const char *version, const char *encoding, int alone) {
    (void)version, (void)alone;
    Parse *parse = context;
    if (encoding && XML_GetCurrentByteIndex(parse->parser) == UTF8_MARK_BYTES &&
        !g_regex_match_simple("^" UTF8_NAMES "$", encoding, G_REGEX_CASELESS, 0))
        XML_StopParser(parse->parser, XML_FALSE);
}

static const char *advice_for(enum XML_Error code) {
    switch (code) {
    case XML_ERROR_UNKNOWN_ENCODING:
    case XML_ERROR_INCORRECT_ENCODING:
        return "; save and declare it as UTF-8";
    case XML_ERROR_MISPLACED_XML_PI:
        return "; nothing may come before <?xml, not even a comment or a blank line";
    case XML_ERROR_INVALID_TOKEN:
        return "; look there for -- in a comment, a bare & or <, or a letter not saved as UTF-8";
    default:
        return "";
    }
}

static void explain(const Parse *parse, amble_error *error) {
    enum XML_Error code = XML_GetErrorCode(parse->parser);
    if (code == XML_ERROR_ABORTED)
        code = XML_ERROR_INCORRECT_ENCODING;
    if (parse->is_too_large)
        set_error(error, AMBLE_LIMIT,
                  "a robot may have %d elements, nested %d deep, with %d attributes and %d MB of "
                  "text",
                  MOST_ELEMENTS, MOST_DEPTH, MOST_ATTRIBUTES, MOST_MEGABYTES);
    else
        set_error(error, AMBLE_INVALID, "it is not valid XML: %s%s", XML_ErrorString(code),
                  advice_for(code));
    add_place(error, "line %lu, column %lu", XML_GetCurrentLineNumber(parse->parser),
              XML_GetCurrentColumnNumber(parse->parser) + 1);
}

static bool declares_utf8(const char *text, size_t size) {
    g_autofree char *start = g_strndup(text, MIN(size, LONGEST_DECLARATION));
    return g_regex_match_simple("^[^<]*<\\?xml[^>]*encoding\\s*=\\s*[\"']" UTF8_NAMES "[\"']",
                                start, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static Element *parse_text(const char *text, size_t size, amble_error *error) {
    Parse parse = {.parser = XML_ParserCreate(declares_utf8(text, size) ? "UTF-8" : NULL)};
    if (!parse.parser) {
        set_error(error, AMBLE_OUT_OF_MEMORY, "no memory to read it");
        return NULL;
    }
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, open_element, close_element);
    XML_SetXmlDeclHandler(parse.parser, check_declaration);
    XML_SetUnknownEncodingHandler(parse.parser, amb_describe_encoding, NULL);
    if (XML_Parse(parse.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK) {
        explain(&parse, error);
        g_clear_pointer(&parse.root, amb_xml_destroy);
    }
    XML_ParserFree(parse.parser);
    return parse.root;
}

Element *amb_read_xml(const char *path, amble_error *error) {
    if (!amb_check_file_size(path, MOST_MEGABYTES, "a robot's file", error))
        return NULL;
    g_autoptr(GBytes) bytes = amb_map_input(path, error);
    if (!bytes)
        return NULL;
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    return parse_text(text, size, error);
}

void amb_xml_destroy(Element *root) {
    for (Element *element = root, *next; element; element = next) {
        /* Its children go next in line, so that no recursion is needed. */
        if (element->last)
            element->last->next = element->next;
        next = element->first ? element->first : element->next;
        g_free(element->name);
        g_strfreev(element->attributes);
        g_free(element);
    }
}

static const Element *first_named(const Element *element, const char *name) {
    while (element && strcmp(element->name, name) != 0)
        element = element->next;
    return element;
}

const Element *amb_xml_child(const Element *parent, const char *name) {
    return parent ? first_named(parent->first, name) : NULL;
}

const Element *amb_xml_next(const Element *element) {
    return element ? first_named(element->next, element->name) : NULL;
}

const char *amb_xml_text(const Element *element, const char *attribute) {
    for (int i = 0; element && element->attributes[i]; i += 2)
        if (strcmp(element->attributes[i], attribute) == 0)
            return element->attributes[i + 1];
    return NULL;
}

static bool scan_numbers(const char *text, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        double number = g_ascii_strtod(text, &end);
        if (end == text || isnan(number) || (*end && !g_ascii_isspace(*end)))
            return false;
        numbers[i] = CLAMP(number, -LARGEST_NUMBER, LARGEST_NUMBER);
        text = end;
    }
    return text[strspn(text, " \t\r\n")] == '\0';
}

bool amb_xml_numbers(const Element *element, const char *attribute, double *numbers, int count,
                     amble_error *error) {
    const char *text = amb_xml_text(element, attribute);
    if (!text || scan_numbers(text, numbers, count))
        return true;
    const char *hint = strchr(text, ',') ? "; write decimal points, and no commas" : "";
    if (count == 1)
        return FAIL_IN(element, error, "%s in <%s> must be a number, not \"%s\"%s", attribute,
                       element->name, text, hint);
    return FAIL_IN(element, error, "%s in <%s> must be %d numbers, not \"%s\"%s", attribute,
                   element->name, count, text, hint);
}

bool amb_xml_needed_numbers(const Element *element, const char *attribute, double *numbers,
                            int count, amble_error *error) {
    if (!amb_xml_text(element, attribute))
        return FAIL_IN(element, error, "<%s> has no %s", element->name, attribute);
    return amb_xml_numbers(element, attribute, numbers, count, error);
}

/* Roll, pitch and yaw turn about the fixed X, Y and Z, in that order. */
static amble_quaternion rotation_of(const double rpy[3]) {
    double cr = cos(rpy[0] / 2), cp = cos(rpy[1] / 2), cy = cos(rpy[2] / 2);
    double sr = sin(rpy[0] / 2), sp = sin(rpy[1] / 2), sy = sin(rpy[2] / 2);
    return (amble_quaternion){
        (float)(sr * cp * cy - cr * sp * sy), (float)(cr * sp * cy + sr * cp * sy),
        (float)(cr * cp * sy - sr * sp * cy), (float)(cr * cp * cy + sr * sp * sy)};
}

/* Since URDF 1.1, a rotation may be given as a quaternion. */
static bool read_quaternion(const Element *origin, amble_quaternion *rotation, amble_error *error) {
    double q[4] = {0};
    if (!origin || !amb_xml_text(origin, "quat_xyzw"))
        return true;
    if (amb_xml_text(origin, "rpy"))
        return FAIL_IN(origin, error, "<origin> may have rpy or quat_xyzw, but not both");
    if (!amb_xml_numbers(origin, "quat_xyzw", q, 4, error))
        return false;
    double size = hypot(hypot(q[0], q[1]), hypot(q[2], q[3]));
    if (size == 0)
        return FAIL_IN(origin, error, "quat_xyzw in <origin> cannot be all zeros");
    *rotation = (amble_quaternion){(float)(q[0] / size), (float)(q[1] / size), (float)(q[2] / size),
                                   (float)(q[3] / size)};
    return true;
}

bool amb_xml_origin(const Element *parent, amble_transform *origin, amble_error *error) {
    static const double FURTHEST = 1e6;
    const Element *element = amb_xml_child(parent, "origin");
    double xyz[3] = {0}, rpy[3] = {0};
    if (!amb_xml_numbers(element, "xyz", xyz, 3, error) ||
        !amb_xml_numbers(element, "rpy", rpy, 3, error))
        return false;
    for (int i = 0; element && i < 3; i++)
        if (fabs(xyz[i]) > FURTHEST || fabs(rpy[i]) > FURTHEST)
            return FAIL_IN(element, error, "the numbers in <origin> may be up to a million");
    *origin = (amble_transform){
        {(float)xyz[0], (float)xyz[1], (float)xyz[2]}, rotation_of(rpy), {1, 1, 1}};
    return read_quaternion(element, &origin->rotation, error);
}
