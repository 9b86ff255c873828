/* Where in its file a scene has a fault that only a player finds. */
#ifndef AMBLE_IO_SCENE_LOCATE_H
#define AMBLE_IO_SCENE_LOCATE_H

#include <amble/scene.h>

/* For an amble_loader. */
void amb_locate_fault(const amble_scene *scene, amble_error *error);

#endif
