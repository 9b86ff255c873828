/* Whether a body can do what it is told. Messages start with the field at fault. */
#ifndef AMBLE_SCENE_SUITS_H
#define AMBLE_SCENE_SUITS_H

#include "scene/group.h"

/* Whether each of this troop's bodies has the cue's joint, leg or gait, and can go that fast or
 * that high. */
bool amb_cue_suits(const amble_cue *cue, const Troop *troop, amble_error *error);
/* The same for all that a walker of the scene is given. */
bool amb_walker_suits(const Troop *troop, amble_error *error);

#endif
