/* Saying where a walker could start, when it cannot where it was put. */
#ifndef AMBLE_SCENE_START_H
#define AMBLE_SCENE_START_H

#include <amble/amble.h>

/* Adds to the message of a walker that found no ground. `name` is the terrain's. */
void amb_suggest_start(const amble_ground *terrain, const char *name, const amble_walker_def *def,
                       amble_error *error);

#endif
