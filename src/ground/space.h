/* A caller's amble_bulk, made safe to use. */
#ifndef AMBLE_GROUND_SPACE_H
#define AMBLE_GROUND_SPACE_H

#include "ground/ground.h"

typedef struct {
    float radius, height, step;
    float slope; /* as a gradient */
} Bulk;

/* False if a figure is out of range. */
bool amb_read_bulk(Bulk *bulk, const amble_bulk *given, amble_error *error);
bool amb_has_room(const amble_ground *ground, amble_point from, amble_point to, const Bulk *bulk);

#endif
