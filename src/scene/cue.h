/* Turning a cue into a call of the core. Messages start with the path from the cue down. */
#ifndef AMBLE_SCENE_CUE_H
#define AMBLE_SCENE_CUE_H

#include <amble/scene.h>

/* The tick nearest its time. */
int64_t amb_cue_tick(const amble_cue *cue);
/* Whether a body of this rig and height has the cue's joint, or can go at its speeds. */
bool amb_cue_suits(const amble_cue *cue, const amble_rig *rig, float height, amble_error *error);
/* On actors that share one rig, which the cue suits. */
bool amb_cue_perform(const amble_cue *cue, amble_world *world, const amble_actor *actors, int count,
                     amble_error *error);

#endif
