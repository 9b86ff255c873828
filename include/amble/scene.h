/* Scenes, and the one player that the command and the lab share. It reads no files.
 *
 * The conventions of amble.h hold here too. The library allocates every struct in this header that
 * is reached through a pointer, and later releases may add fields at their ends. Strings belong to
 * the struct that points at them: change one with amble_scene_set_text.
 */
#ifndef AMBLE_SCENE_H
#define AMBLE_SCENE_H

#include <amble/image.h>
#include <amble/meter.h>
#include <amble/model.h>
#include <amble/player.h>
#include <amble/scene_data.h>

#endif
