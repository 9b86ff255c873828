/* A group on its way to a goal: a place round it for each member, and a way there. */
#ifndef AMBLE_SCENE_GATHER_H
#define AMBLE_SCENE_GATHER_H

#include "scene/group.h"

/* Fills `lanes` with a path for each member, from the one route that was found for the first. Those
 * made before a failure are the caller's to destroy too. */
bool amb_plan_gathering(const Troop *troop, const amble_world *world, const amble_ground *terrain,
                        const amble_path *route, amble_path **lanes, amble_error *error);

#endif
