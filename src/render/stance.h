/* Where an actor stands, and how large it is. */
#ifndef AMBLE_RENDER_STANCE_H
#define AMBLE_RENDER_STANCE_H

#include "space.h"

/* A walker's place, which does not sway, and the larger of its height and its spread. */
typedef struct Stance {
    vec3s feet;
    float heading, height, spread, size;
} Stance;

/* An actor that is not there stands one metre tall at the origin. */
Stance amb_stance_of(const amble_player *player, int actor);
/* The same, or where it stood at time 0. */
Stance amb_stance_at(const amble_player *player, int actor, bool at_start);

#endif
