/* Numbers in text files, the same in every locale. */
#ifndef AMBLE_IO_BAKE_TEXT_H
#define AMBLE_IO_BAKE_TEXT_H

#include "io/files.h"

/* Rounded to so many places, with no trailing zeros, exponent or negative zero. */
void amb_append_number(GString *text, double value, int places);
/* A comma, and a CSV cell that stays text in a spreadsheet. */
void amb_append_heading(GString *row, const char *heading);
/* Writes the text out, and empties it. */
void amb_flush_text(Output *output, GString *text);

#endif
