/* The memory that one more walker takes. */
#ifndef AMBLE_BENCH_FOOTPRINT_H
#define AMBLE_BENCH_FOOTPRINT_H

#include <amble/amble.h>

typedef struct {
    size_t state;  /* all that the world allocates for it, but its matrices */
    size_t ticked; /* of those, the ones that a tick without a plan can touch */
    size_t matrices;
} Footprint;

/* Zeroed if the rig cannot walk. */
Footprint footprint_of(const amble_rig *rig);

#endif
