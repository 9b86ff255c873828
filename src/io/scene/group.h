/* A walker's "group", in. */
#ifndef AMBLE_IO_SCENE_GROUP_H
#define AMBLE_IO_SCENE_GROUP_H

#include "io/scene/fields.h"

bool amb_read_group(const Reader *reader, const Place *place, amble_scene_walker *walker);

#endif
