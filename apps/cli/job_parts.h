/* The parts of job_read and job_start. */
#ifndef AMBLE_CLI_JOB_PARTS_H
#define AMBLE_CLI_JOB_PARTS_H

#include "shelf.h"

bool override_walkers(const Arguments *arguments, amble_scene *scene, Shelf *shelf,
                      amble_error *error);
bool override_trip(const Arguments *arguments, amble_scene_walker *walker, amble_error *error);
/* Warns of what may spoil the job. `fit_duration` makes it last a whole trip. */
void look_ahead(amble_player *player, bool has_scene, bool fit_duration);

bool has_trip(const amble_scene_walker *walker);
void remove_cues(amble_scene_walker *walker, amble_cue_kind kind);

#endif
