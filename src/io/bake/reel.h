/* What a bake writes out: a clip's frames, played in order from a scene or from a loop. */
#ifndef AMBLE_IO_BAKE_REEL_H
#define AMBLE_IO_BAKE_REEL_H

#include "io/bake/performer.h"
#include "io/files.h"

typedef struct Cycle Cycle;
typedef struct FootfallLog FootfallLog;

typedef struct Reel {
    const char *name;
    amble_player *player; /* which stays at time 0 for a loop */
    Cycle *cycle;         /* or NULL to play the scene */
    Performer *cast;
    int cast_count;
    amble_point origin;
    double fps, duration;
    int frame_count;
    bool in_place;
    FootfallLog *log; /* or NULL */
    amble_progress progress;
    amble_warner warner;
    int clip, clip_count; /* its place in the whole job, for the progress */
} Reel;

/* The last frame lies at the duration, and so may come early. */
double amb_reel_time(const Reel *reel, int frame);
/* Poses the cast. Call it for each frame in turn; it also reports the progress. */
bool amb_reel_play(Reel *reel, int frame, amble_error *error);

#endif
