/* Tables of x, y and z, as surveys and spreadsheets write them. GDAL's own reader takes a word for
 * 0 and knows few headings, so it is given only the numbers, once they have been proofread. */
#ifndef AMBLE_IO_GROUND_TABLE_H
#define AMBLE_IO_GROUND_TABLE_H

#include "io/files.h"

/* A copy with each point of the table as a line "x y z", under that heading. */
GBytes *amb_tidy_table(GBytes *text, amble_error *error);

#endif
