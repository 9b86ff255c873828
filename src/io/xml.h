/* Reads XML through Expat, in whichever encoding it declares. */
#ifndef AMBLE_IO_XML_H
#define AMBLE_IO_XML_H

#include "io/files.h"

typedef struct XmlTag {
    const char *name;
    const char **attributes; /* a name, then its value, until NULL */
    int line;
    int depth; /* 1 for the root */
} XmlTag;

/* All that they are given is UTF-8. One that is false has set the error, and ends the reading. */
typedef struct XmlHandlers {
    bool (*open)(void *context, const XmlTag *tag, amble_error *error);
    bool (*close)(void *context, const char *name, amble_error *error);
    /* Gets what lies between tags, a piece at a time; or NULL. */
    void (*text)(void *context, const char *piece, size_t size, int line);
} XmlHandlers;

bool amb_parse_xml(GBytes *content, const XmlHandlers *handlers, void *context, amble_error *error);
/* Or NULL. */
const char *amb_xml_attribute(const char *const *attributes, const char *name);

#endif
