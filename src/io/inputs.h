/* Which files something was read from, so that no output takes the place of one. */
#ifndef AMBLE_IO_INPUTS_H
#define AMBLE_IO_INPUTS_H

#include <amble/scene.h>
#include <glib.h>

/* Starts a set of the real paths that this thread notes, and gives it to the caller. It is NULL if
 * one is being kept already, as for a mesh inside a robot. */
GHashTable *amb_inputs_begin(void);
/* Takes what that gave, and adds no more to it. */
void amb_inputs_end(const GHashTable *inputs);

/* Every file that is read is noted. So is one that a model names and amble has no use for. The path
 * may be NULL. */
void amb_note_input(const char *path);

/* Refuses the scene's own file, and any that the player uses. */
bool amb_check_not_input(const amble_player *player, const char *path, amble_error *error);

#endif
