/* What a URDF's links look like. */
#ifndef AMBLE_IO_URDF_VISUALS_H
#define AMBLE_IO_URDF_VISUALS_H

#include "io/asset/asset.h"
#include "io/urdf/elements.h"

/* Adds pieces to an asset that has its nodes and mechanics. `links` has one <link> for each node,
 * of which there are at most AMBLE_MAX_JOINTS.
 */
bool amb_read_visuals(Asset *asset, const Element *const *links, const char *const *packages,
                      amble_error *error);

#endif
