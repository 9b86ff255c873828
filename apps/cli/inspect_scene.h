/* `amble inspect` for a scene. */
#ifndef AMBLE_CLI_INSPECT_SCENE_H
#define AMBLE_CLI_INSPECT_SCENE_H

#include "command.h"

bool inspect_scene(const Arguments *arguments, amble_error *error);

#endif
