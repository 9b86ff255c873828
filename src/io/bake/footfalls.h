/* Footfalls and lift-offs as JSON, written as they happen. */
#ifndef AMBLE_IO_BAKE_FOOTFALLS_H
#define AMBLE_IO_BAKE_FOOTFALLS_H

#include "io/bake/reel.h"

struct FootfallLog {
    Output output;
    unsigned *planted; /* for each performer */
    long next_tick;
    int clips, events; /* so far, and in the last clip */
};

bool amb_log_open(FootfallLog *log, const char *path, const Reel *reel, amble_error *error);
void amb_log_start_clip(FootfallLog *log, const Reel *reel);
void amb_log_footfall(FootfallLog *log, const Reel *reel, const Footfall *footfall);
/* Plays the reel's scene to the last tick that is not after `time`, and logs what the feet do. */
bool amb_log_play_to(FootfallLog *log, const Reel *reel, double time, amble_error *error);
/* Its output is then ready to commit. */
void amb_log_end(FootfallLog *log);
void amb_log_close(FootfallLog *log);

#endif
