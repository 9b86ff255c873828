/* Lends Expat the system's encodings, beyond its own UTF-8, UTF-16 and Latin-1. */
#ifndef AMBLE_IO_XML_ENCODING_H
#define AMBLE_IO_XML_ENCODING_H

#include <expat.h>

/* For XML_SetUnknownEncodingHandler. */
int amb_describe_encoding(void *unused, const char *name, XML_Encoding *encoding);

#endif
