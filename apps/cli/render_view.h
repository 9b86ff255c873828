/* The flags of `amble render` that say what is seen: the camera, the light and the overlays. */
#ifndef AMBLE_CLI_RENDER_VIEW_H
#define AMBLE_CLI_RENDER_VIEW_H

#include "command.h"

#include <amble/render.h>

#define OVERLAY_NAMES "steps, paths, footprints, normals, skeleton, legs, wireframe, footfalls, all"

/* Each changes only what a flag gives. */
bool read_camera(const Arguments *arguments, amble_camera *camera, amble_error *error);
bool read_light(const Arguments *arguments, amble_light *light, amble_error *error);
bool read_overlays(const Arguments *arguments, amble_frame_def *frame, amble_error *error);

#endif
