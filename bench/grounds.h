/* Grounds to compare with the hills. */
#ifndef AMBLE_BENCH_GROUNDS_H
#define AMBLE_BENCH_GROUNDS_H

#include "crowd.h"

/* The same surface as a level's triangles. `seconds` may be NULL, or gets the time to build it. */
amble_ground *mesh_of(const amble_grid *grid, double *seconds);

/* The longest flight that there is, for a rig's legs. */
amble_ground *stairs_for(const amble_rig *rig);
/* For CrowdDef: half go up that flight and half down, and none gets to its end in a race. */
void take_the_stairs(Orders *orders, const CrowdDef *def, GRand *random);

#endif
