/* Sending a troop along a path, or by a route to a goal. */
#ifndef AMBLE_SCENE_TRIP_H
#define AMBLE_SCENE_TRIP_H

#include "scene/group.h"

/* The walker's own trip, if it has one. Messages start with the field at fault. */
bool amb_set_off(Troop *troop, amble_world *world, amble_error *error);
/* For AMBLE_CUE_GO. */
bool amb_go(Troop *troop, amble_world *world, const amble_cue *cue, amble_error *error);

#endif
