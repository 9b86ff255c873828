#ifndef AMBLE_IO_GROUND_ASCII_H
#define AMBLE_IO_GROUND_ASCII_H

#include "io/files.h"

#define ASCII_DEFAULT_NO_DATA (-9999) /* where the header names none */

/* Whether its first word belongs in the header of an ESRI ASCII grid. */
bool amb_is_ascii_grid(GBytes *content);

#endif
