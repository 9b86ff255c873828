#ifndef AMBLE_IO_GROUND_ASCII_H
#define AMBLE_IO_GROUND_ASCII_H

#include "io/files.h"

#define ASCII_DEFAULT_NO_DATA (-9999) /* where the header names none */

/* Whether it starts with the header of an ESRI ASCII grid, or is an .asc file that was meant to. */
bool amb_is_ascii_grid(const char *path, GBytes *content);

#endif
