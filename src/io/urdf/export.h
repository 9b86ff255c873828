/* What a simulator needs of a walk: the robot's trajectory, and the ground under it. Messages leave
 * the file's name for the caller to add. */
#ifndef AMBLE_IO_URDF_EXPORT_H
#define AMBLE_IO_URDF_EXPORT_H

#include "io/bake/reel.h"

/* URDF's frame has X forward, Y left and Z up, so a robot at heading 0 is not turned in it. */
static inline amble_point in_urdf_frame(amble_point place) {
    return (amble_point){place.z, place.x, place.y};
}

bool amb_casts_robot(const Reel *reel);
/* Takes evenly spaced frames, and leaves the commit. */
bool amb_write_trajectory(Reel *reel, Output *output, amble_error *error);
/* The grid, or without one the level. It leaves the commit too. */
bool amb_write_ground_obj(const amble_grid *grid, const amble_model *level, Output *output,
                          amble_error *error);

#endif
