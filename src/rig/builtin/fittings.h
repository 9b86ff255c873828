/* The bare metal and the hardware that the walking machines have in common. */
#ifndef AMBLE_RIG_BUILTIN_FITTINGS_H
#define AMBLE_RIG_BUILTIN_FITTINGS_H

#include "rig/builtin/kit.h"

static const amble_material FRAME = {{0.24f, 0.27f, 0.31f}, 0.4f, 0.5f, 0};
static const amble_material SOOT = {{0.08f, 0.09f, 0.10f}, 0, 0.8f, 0};
static const amble_material STEEL = {{0.72f, 0.75f, 0.79f}, 0.9f, 0.25f, 0};

/* A cylinder that lies along Z. */
void amb_tube(amble_builder *b, const amble_material *paint, double diameter, double length,
              Triple at);
/* The drum of a joint, with a bright pin through it. */
void amb_bearing(amble_builder *b, double diameter, double width);
/* A sleeve and its rod, hanging from `top`. */
void amb_piston(amble_builder *b, double diameter, double length, Triple top);
/* Three slats, one above another. */
void amb_louvres(amble_builder *b, const amble_material *paint, Triple slat, Triple at);

#endif
