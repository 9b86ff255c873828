/* The headers of GRASS, Surfer and GXF grids in text. GDAL's drivers take a word for 0, ignore a
 * scale, and know a file only by its exact start, so they get a header that is written afresh. */
#ifndef AMBLE_IO_GROUND_TEXT_HEADER_H
#define AMBLE_IO_GROUND_TEXT_HEADER_H

#include "io/copy.h"
#include "io/files.h"

typedef struct TextHeader {
    int columns, rows;
    double scale, offset; /* that the heights need; GDAL is not told of them */
    Words hole;           /* the word or number that marks one, or empty */
    bool is_packed;       /* its heights are in letters, as a GXF's may be */
} TextHeader;

bool amb_is_text_grid(GBytes *text);
/* Of a text that is such a grid. Leaves `words` just before the heights. */
bool amb_put_text_header(GBytes *text, Words *words, TextHeader *header, Copy *copy,
                         amble_error *error);

static inline bool is_scaled(const TextHeader *header) {
    return header->scale != 1 || header->offset != 0;
}

#endif
