/* What a player holds. */
#ifndef AMBLE_SCENE_PLAYER_H
#define AMBLE_SCENE_PLAYER_H

#include "scene/stage.h"

typedef struct Booking {
    int64_t tick;
    int entry, index; /* of the walker in the scene, and of the cue in the walker */
} Booking;

struct amble_player {
    amble_scene *scene;
    Stage stage;
    GArray *bookings; /* every walker's cues, in the order in which they are performed */
    guint performed;
    double ticks; /* the time, which may lie between two */
    amble_tracer *tracer;
    void (*locate)(const amble_scene *scene, amble_error *error); /* its loader's, or NULL */
};

#endif
