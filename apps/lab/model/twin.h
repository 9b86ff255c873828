/* The second walker, which does the sine walk beside the driven one. */
#ifndef LAB_TWIN_H
#define LAB_TWIN_H

#include "model/session.h"

/* Adds it to a run, with the driven walker's trip and driving. `own_height` is that of the rig. */
void twin_add(amble_scene *run, double own_height);
/* One of the driven walker's cues, with its target moved over to the twin's side. */
amble_cue twin_cue(const amble_scene *run, amble_cue cue);

#endif
