/* Putting a walker somewhere in mid-stride, as if it had walked there. */
#ifndef AMBLE_STEER_RUN_UP_H
#define AMBLE_STEER_RUN_UP_H

#include "gait/plan/plan.h"

/* Where a walker is to be, `fraction` of a tick after `tick`. */
typedef struct {
    amble_placement at;
    amble_command velocity;
    amble_style style;
    int64_t tick;
    float fraction;
} Arrival;

/* It leaves the command to the caller. False if there is no ground, and the subject is then spoilt.
 */
bool amb_arrive_moving(const Subject *subject, const Arrival *arrival);

#endif
