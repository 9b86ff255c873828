/* A walker alone on an endless plane, where it settles into a rhythm. */
#ifndef AMBLE_IO_BAKE_TREADMILL_H
#define AMBLE_IO_BAKE_TREADMILL_H

#include "io/bake/reel.h"

/* All that decides the walk, so that the same pace always gives the same steps. */
typedef struct Pace {
    const amble_rig *rig;
    float scale;
    amble_style style;
    amble_gait gait;
    amble_command command;
} Pace;

typedef struct Treadmill {
    amble_world *world;
    amble_walker walker;
} Treadmill;

bool amb_treadmill_start(Treadmill *treadmill, const Pace *pace, amble_error *error);
void amb_treadmill_clear(Treadmill *treadmill);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Treadmill, amb_treadmill_clear)

void amb_treadmill_play_to(Treadmill *treadmill, double time);
amble_walker_state amb_treadmill_state(const Treadmill *treadmill);

/* The seconds that a leg 1 m long would take as one. */
double amb_pace_beat(const Pace *pace);

/* From one landing of the first leg to its next. */
typedef struct Stride {
    double start, seconds;
    float mismatch; /* the furthest that a joint ends from where it began, in leg lengths */
} Stride;

/* The settled stride whose ends are most alike. It may change the pace's stride a little. */
bool amb_find_stride(Pace *pace, Stride *stride, amble_error *error);

#endif
