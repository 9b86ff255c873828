/* ZMap grids, whose heights stand in fields of a fixed width. GDAL refuses a line with spaces added
 * or lost at its end, takes a word for 0, and ignores heights past the last. */
#ifndef AMBLE_IO_GROUND_ZMAP_H
#define AMBLE_IO_GROUND_ZMAP_H

#include "io/files.h"

/* GDAL's own test stops at a blank line, or after a kilobyte of comments. */
bool amb_is_zmap(GBytes *text);
/* A copy in which each line of heights is one whole field, and a number. None is made of a grid
 * that `def` could not sample. */
GBytes *amb_tidy_zmap(GBytes *text, const amble_ground_file_def *def, amble_error *error);

#endif
