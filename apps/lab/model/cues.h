/* Editing a walker's list of cues. */
#ifndef LAB_CUES_H
#define LAB_CUES_H

#include <amble/scene.h>

#define NO_EDIT ((amble_edit){.scale = {1, 1, 1}})

long tick_at(double seconds);

bool command_moves(amble_command command);
/* Whether it bears on where the walker goes, as against how it looks. */
bool cue_moves_walker(const amble_cue *cue);

/* Adds a copy. A slider sends many values within one tick, of which only the last is kept. */
void cues_add(amble_scene_walker *walker, const amble_cue *cue);
/* Makes a pose, aim, release, edit, gait or style part of what the walker starts with. */
void cues_add_at_start(amble_scene_walker *walker, const amble_cue *cue);
/* Replaces a walker's cues with those of another that fall no later than a tick. */
void cues_copy_until(amble_scene_walker *walker, const amble_scene_walker *from, long tick);
void cues_clear(amble_scene_walker *walker);
/* Keeps its own cues up to a tick, and takes the later ones from another walker. */
void cues_splice(amble_scene_walker *walker, const amble_scene_walker *from, long tick);
bool cue_drives_after(const amble_cue *cue, long tick);
bool cues_drive_after(const amble_scene_walker *walker, long tick);
void cues_drop_drive_after(amble_scene_walker *walker, long tick);

#endif
