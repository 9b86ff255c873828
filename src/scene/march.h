/* Keeping a group in step. */
#ifndef AMBLE_SCENE_MARCH_H
#define AMBLE_SCENE_MARCH_H

#include "scene/group.h"

/* For a group that is in step, sets the beat for a speed. 0 ends the march. */
bool amb_beat_time(Troop *troop, amble_world *world, float speed, amble_error *error);
/* The speed to beat time for. */
float amb_effort_of(amble_command command);

#endif
