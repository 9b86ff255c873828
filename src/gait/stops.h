/* The limits of a character's hip, ankle and toe. Its knees' are in the reach of its Limb. */
#ifndef AMBLE_GAIT_STOPS_H
#define AMBLE_GAIT_STOPS_H

#include <amble/rig.h>

typedef struct {
    const amble_joint *joint; /* NULL for one that the gait does not turn */
    /* Two regions that are surely inside its limits, and can be tested with no trigonometry. */
    float least_upright, leeway; /* a small one round its rest; see is_near_rest */
    amble_vec3 low, high;        /* of the sine of its X angle, and the tangents of the others */
    /* From the solver's bases on either side of the joint to the joint's own axes. */
    amble_matrix above, below;
    bool has_own_axes; /* either is not the identity */
} Stop;

typedef struct {
    Stop hip, ankle, toe;
} Stops;

#endif
