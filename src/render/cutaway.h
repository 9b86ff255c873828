/* The hole that opens in a level when a roof or a wall comes between the eye and the first actor.
 * It is a cone from the eye, which stops short of the walker and spares the floor. */
#ifndef AMBLE_RENDER_CUTAWAY_H
#define AMBLE_RENDER_CUTAWAY_H

#include "land.h"
#include "stance.h"

/* As in the uniform block of shaders/common.glsl. */
typedef struct Cutaway {
    vec3s center;     /* of the walker */
    float radius;     /* of the cone there; 0 when nothing hides the walker */
    float floor, top; /* nothing below the first is cut, and all that is over the second may be */
    float clearance;  /* how far in front of the walker the cut starts */
    float unused;
} Cutaway;

Cutaway amb_cutaway_for(const Land *land, Stance walker, vec3s eye);
bool amb_cutaway_removes(const Cutaway *cut, vec3s eye, vec3s point);

#endif
