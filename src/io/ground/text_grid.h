/* GRASS, Surfer and GXF grids in text. GDAL's drivers take a word for 0 and a decimal comma for the
 * end of a number, miss a height too many or too few, and know a file only by its exact start. */
#ifndef AMBLE_IO_GROUND_TEXT_GRID_H
#define AMBLE_IO_GROUND_TEXT_GRID_H

#include "io/files.h"

bool amb_is_text_grid(GBytes *text);
/* A copy with decimal points, single spaces and no blank lines, once its heights are proofread. */
GBytes *amb_tidy_text_grid(GBytes *text, amble_error *error);

#endif
