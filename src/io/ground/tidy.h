/* Hands GDAL a grid in text, and the files beside any grid, in the form that its drivers read
 * rightly. They stumble on a byte-order mark, for one. */
#ifndef AMBLE_IO_GROUND_TIDY_H
#define AMBLE_IO_GROUND_TIDY_H

#include "io/ground/session.h"
#include "io/ground/source.h"

/* The path to open in place of `path`: itself, or that of a copy that lasts as long as the session.
 * The caller frees it. NULL if a grid in text has a slip in it. */
char *amb_tidy_raster(const GdalSession *session, const char *path, const Request *request,
                      amble_error *error);

#endif
