#include "rig/builtin/fittings.h"

void amb_tube(amble_builder *b, const amble_material *paint, double diameter, double length,
              Triple at) {
    PART(b, CYLINDER, *paint, {diameter, length, diameter}, .at = narrowed(at), .turn.x = 90);
}

void amb_bearing(amble_builder *b, double diameter, double width) {
    amb_axle(b, &FRAME, diameter, width, 0);
    amb_axle(b, &STEEL, 0.5 * diameter, 1.16 * width, 0);
}

void amb_piston(amble_builder *b, double diameter, double length, Triple top) {
    PART(b, CYLINDER, FRAME, {diameter, 0.5 * length, diameter},
         .at = {top.x, top.y - 0.25 * length, top.z});
    PART(b, CYLINDER, STEEL, {0.6 * diameter, 0.6 * length, 0.6 * diameter},
         .at = {top.x, top.y - 0.7 * length, top.z});
}

void amb_louvres(amble_builder *b, const amble_material *paint, Triple slat, Triple at) {
    for (int i = -1; i <= 1; i++)
        PART(b, BOX, *paint, narrowed(slat), .at = {at.x, at.y + 2 * slat.y * i, at.z});
}
