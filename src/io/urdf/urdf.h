/* Robots described in URDF. Messages leave the file's name for the caller to add. */
#ifndef AMBLE_IO_URDF_URDF_H
#define AMBLE_IO_URDF_URDF_H

#include "io/asset/asset.h"

/* Gives a node for each link: the root, then each joint's child in the file's order. `packages`
 * lists folders in which to look for package:// paths, until NULL; it may be NULL. A xacro file is
 * refused, with the way to expand it. */
Asset *amb_read_urdf(const char *path, const char *const *packages, amble_error *error);

#endif
