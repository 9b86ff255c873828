/* The writers. Each plays its reels from the first frame to the last, and leaves the commit. */
#ifndef AMBLE_IO_BAKE_FORMATS_H
#define AMBLE_IO_BAKE_FORMATS_H

#include "io/bake/reel.h"

/* The reels share one cast. */
bool amb_write_glb(Reel *reels, int count, const amble_bake_def *def, Output *output,
                   amble_error *error);
/* These take evenly spaced frames. */
bool amb_write_bvh(Reel *reel, Output *output, amble_error *error);
bool amb_write_csv(Reel *reel, Output *output, amble_error *error);

#endif
