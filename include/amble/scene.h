/* The whole of `amble-scene`: scenes, models, and the one player that the command and the lab
 * share. It reads no files.
 *
 * The conventions of amble.h hold here too, but for memory: this library and those above it
 * allocate through GLib, which ends the program if a small allocation fails. They make every struct
 * that is reached through a pointer, and later releases may add fields at its end. So hand over
 * only a cue, a camera or a light that a scene made, and never one of your own.
 *
 * Threads: Each header says what may be shared. */
#ifndef AMBLE_SCENE_H
#define AMBLE_SCENE_H

#include <amble/image.h>
#include <amble/meter.h>
#include <amble/model.h>
#include <amble/player.h>
#include <amble/scene_data.h>

#endif
