/* From a command line to a scene that plays: what bake, render and check share. */
#ifndef AMBLE_CLI_JOB_H
#define AMBLE_CLI_JOB_H

#include "command.h"

#define DEFAULT_RIG "mech"

/* The flags that stand in for a scene or override it. */
extern const Flag scene_flags[];

/* The scene that was named, or the default one, with those flags applied. */
amble_player *open_player(const Arguments *arguments, amble_error *error);

/* Whether it is a command to move, and not a halt or anything else. */
bool sets_walking(const amble_cue *cue);

#endif
