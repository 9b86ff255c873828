/* URDF's readers ignore what they do not know, so a slip of the hand would change a robot unseen.
 */
#ifndef AMBLE_IO_URDF_SLIPS_H
#define AMBLE_IO_URDF_SLIPS_H

#include "io/asset/asset.h"
#include "io/urdf/elements.h"

/* Warns of each name at or below the element that is nearly one of URDF's. */
void amb_warn_of_slips(Asset *asset, const Element *element);

#endif
