#include "io/urdf/elements.h"

#include "io/room.h"
#include "io/xml.h"

#include <math.h>

enum {
    MOST_MEGABYTES = 64,
    MOST_ATTRIBUTES = 4000000,
    MOST_DEPTH = 100,
    MOST_ELEMENTS = 2000000,
};

static const double LARGEST_NUMBER = 1e30; /* leaves room in a float to change its unit */

typedef struct Tree {
    Element *root, *open;
    int count, attribute_count;
    size_t bytes; /* of names and values, which a DTD's entities and defaults can multiply */
} Tree;

static bool count_element(Tree *tree, const XmlTag *tag, amble_error *error) {
    tree->bytes += strlen(tag->name);
    for (int i = 0; tag->attributes[i]; i += 2, tree->attribute_count++)
        tree->bytes += strlen(tag->attributes[i]) + strlen(tag->attributes[i + 1]);
    return (tag->depth <= MOST_DEPTH && ++tree->count <= MOST_ELEMENTS &&
            tree->attribute_count <= MOST_ATTRIBUTES && tree->bytes >> 20 < MOST_MEGABYTES) ||
           FAIL(error, AMBLE_LIMIT,
                "line %d: a robot may have %d elements, nested %d deep, with %d attributes and %d "
                "MB of text",
                tag->line, MOST_ELEMENTS, MOST_DEPTH, MOST_ATTRIBUTES, MOST_MEGABYTES);
}

static bool open_element(void *context, const XmlTag *tag, amble_error *error) {
    Tree *tree = context;
    if (!count_element(tree, tag, error))
        return false;
    Element *element = g_new(Element, 1), *parent = tree->open;
    *element = (Element){.name = g_strdup(tag->name),
                         .attributes = g_strdupv((char **)tag->attributes),
                         .line = tag->line,
                         .parent = parent};
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
    } else {
        tree->root = element;
    }
    tree->open = element;
    return true;
}

static bool close_element(void *context, const char *name, amble_error *error) {
    (void)name, (void)error;
    Tree *tree = context;
    tree->open = tree->open->parent;
    return true;
}

Element *amb_read_xml(const char *path, amble_error *error) {
    if (!amb_check_file_size(path, MOST_MEGABYTES, "a robot's file", error))
        return NULL;
    g_autoptr(GBytes) bytes = amb_map_input(path, error);
    static const XmlHandlers HANDLERS = {open_element, .close = close_element};
    Tree tree = {0};
    if (bytes && !amb_parse_xml(bytes, &HANDLERS, &tree, error))
        g_clear_pointer(&tree.root, amb_xml_destroy);
    return tree.root;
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
    return element ? amb_xml_attribute((const char *const *)element->attributes, attribute) : NULL;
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
