/* Colours laid over a walker's joints, to point them out. */
#ifndef AMBLE_RENDER_TINTS_H
#define AMBLE_RENDER_TINTS_H

#include "space.h"

/* One for each of the rig's joints, for the caller to free; or NULL if the frame asks for none. */
Tint *amb_tints_create(const amble_rig *rig, const amble_frame_def *def);

#endif
