/* ZMap grids, whose heights stand in fields of a fixed width. GDAL refuses a line with spaces added
 * or lost at its end, takes a word for 0, and ignores heights past the last. */
#ifndef AMBLE_IO_GROUND_ZMAP_H
#define AMBLE_IO_GROUND_ZMAP_H

#include "io/files.h"

/* GDAL's own test stops at a blank line, or after a kilobyte of comments. */
bool amb_is_zmap(GBytes *text);
/* A copy in which each field is a number, and each line is a whole number of fields. */
GBytes *amb_tidy_zmap(GBytes *text, amble_error *error);

#endif
