/* Text as people save it, made fit for GDAL's drivers. They stumble on a byte-order mark, and some
 * take a decimal comma for the end of a number, or a word for 0. */
#ifndef AMBLE_IO_GROUND_TIDY_H
#define AMBLE_IO_GROUND_TIDY_H

#include "io/ground/session.h"

/* The path to open in place of `path`: itself, or that of a copy that lasts as long as the session
 * and borrows `content`. The caller frees it. NULL if a grid in text has a word for a height. */
char *amb_tidy_raster(const GdalSession *session, const char *path, GBytes *content,
                      amble_error *error);

#endif
