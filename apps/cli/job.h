/* From a command line to a scene that plays: what bake, render and check share. */
#ifndef AMBLE_CLI_JOB_H
#define AMBLE_CLI_JOB_H

#include "command.h"

#define DEFAULT_RIG "mech"
#define DEFAULT_FPS 30

/* The flags that stand in for a scene or override it. */
extern const Flag scene_flags[];

/* The scene that was named, or the default one, with those flags applied. */
amble_player *open_player(const Arguments *arguments, amble_error *error);

bool flag_fps(const Arguments *arguments, double *fps, amble_error *error);

/* The kinds of generated terrain, for find_word. */
const char *terrain_word(int index);
/* Rounded down to hundredths, so that the figure shown is itself allowed. */
double shown_limit(float limit);
/* Those that can be fixed, with commas between. The caller frees it. */
char *list_gaits(const amble_rig *rig);

#endif
