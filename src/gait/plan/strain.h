#ifndef AMBLE_GAIT_PLAN_STRAIN_H
#define AMBLE_GAIT_PLAN_STRAIN_H

#include "gait/body.h"

/* How many real seconds a second of the gait must last, for no joint of a robot to be too fast in
 * the coming tick. `fields` are the floats of one walker's Gait. */
float amb_motor_strain(const Body *body, const float *fields);

#endif
