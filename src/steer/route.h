/* Finding a walker a route. */
#ifndef AMBLE_STEER_ROUTE_H
#define AMBLE_STEER_ROUTE_H

#include "steer/pilot.h"

/* It leaves the subject as it is. */
amble_path *amb_find_route(const Subject *subject, int64_t tick, const amble_route_def *def,
                           const amble_allocator *allocator, amble_error *error);

#endif
