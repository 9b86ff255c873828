/* GRASS, Surfer and GXF grids in text. GDAL's drivers take a word for 0 and a decimal comma for the
 * end of a number, and miss a height too many or too few. */
#ifndef AMBLE_IO_GROUND_TEXT_GRID_H
#define AMBLE_IO_GROUND_TEXT_GRID_H

#include "io/ground/text_header.h"

/* A copy with a row to a line, decimal points and nan for holes, once it is proofread. None is made
 * of a grid that `def` could not sample. */
GBytes *amb_tidy_text_grid(GBytes *text, const amble_ground_file_def *def, amble_error *error);

#endif
