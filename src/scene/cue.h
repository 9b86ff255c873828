/* Turning a cue into a call of the core. Messages start with the path from the cue down. */
#ifndef AMBLE_SCENE_CUE_H
#define AMBLE_SCENE_CUE_H

#include "scene/group.h"

/* The tick nearest its time. */
int64_t amb_cue_tick(const amble_cue *cue);
/* On every member of a troop that it suits. */
bool amb_cue_perform(const amble_cue *cue, amble_world *world, Troop *troop, amble_error *error);

#endif
