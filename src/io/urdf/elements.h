/* An XML file as a tree of elements and attributes. URDF keeps nothing in the text between them. */
#ifndef AMBLE_IO_URDF_ELEMENTS_H
#define AMBLE_IO_URDF_ELEMENTS_H

#include "io/files.h"

typedef struct Element {
    char *name;
    char **attributes; /* a name, then its value, until NULL */
    int line;
    struct Element *parent, *first, *last, *next;
} Element;

Element *amb_read_xml(const char *path, amble_error *error);
void amb_xml_destroy(Element *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Element, amb_xml_destroy)

/* Each gives NULL where there is none, and takes NULL. */
const Element *amb_xml_child(const Element *parent, const char *name);
const Element *amb_xml_next(const Element *element); /* of the same name */
const char *amb_xml_text(const Element *element, const char *attribute);

#define FOR_EACH_CHILD(child, parent, name)                                                        \
    for (const Element *(child) = amb_xml_child(parent, name); child; (child) = amb_xml_next(child))

/* Reads exactly `count` numbers, in any locale. Leaves them be if the element or the attribute is
 * absent. */
bool amb_xml_numbers(const Element *element, const char *attribute, double *numbers, int count,
                     amble_error *error);
/* The same, for an attribute that must be there. */
bool amb_xml_needed_numbers(const Element *element, const char *attribute, double *numbers,
                            int count, amble_error *error);
/* The <origin> inside an element, or the identity. */
bool amb_xml_origin(const Element *parent, amble_transform *origin, amble_error *error);

#define FAIL_IN(element, error, ...)                                                               \
    (set_error(error, AMBLE_INVALID, __VA_ARGS__), FAIL_AT(error, "line %d", (element)->line))

#endif
