/* What a model shows, counted against the limits before any of it is made. A small file can show
 * one mesh a great many times, so each use counts. */
#ifndef AMBLE_IO_ASSET_TALLY_H
#define AMBLE_IO_ASSET_TALLY_H

#include "io/room.h"

typedef struct Tally {
    double nodes, pieces, vertices, triangles;
    double bones; /* of the pieces' skins */
    double texels;
} Tally;

/* False once the sum is past a limit. */
bool amb_tally(Tally *sum, Tally more, amble_error *error);
/* The same, for one that is added to nothing. */
bool amb_check_tally(Tally tally, amble_error *error);

#endif
