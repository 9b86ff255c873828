/* What session.c needs of the playback when it replaces the player. */
#ifndef LAB_PLAYBACK_H
#define LAB_PLAYBACK_H

#include "model/session.h"

/* Both begin the history at the new player's time: the first at 0, with the scene's own posture,
 * and the second with the posture as it is. */
void playback_start(Session *session);
void playback_resume(Session *session);
/* Of what lay ahead, only the scene's own cues remain. */
void playback_branch(Session *session);
/* They must not outlive their player. */
void playback_drop_meters(Session *session);

#endif
