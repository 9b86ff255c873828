/* Proofreading an ESRI ASCII grid. GDAL reads a word as 0, ignores what it does not expect and
 * names no lines, so it is only given text that has passed. */
#ifndef AMBLE_IO_GROUND_ASCII_H
#define AMBLE_IO_GROUND_ASCII_H

#include "io/files.h"

#define ASCII_DEFAULT_NO_DATA (-9999) /* where the header names none */

/* Whether its first word belongs in such a grid's header. */
bool amb_is_ascii_grid(GBytes *text);
/* The same grid under a tidy header, or NULL if anything in it is wrong. */
GBytes *amb_proofread_ascii_grid(GBytes *text, amble_error *error);

#endif
