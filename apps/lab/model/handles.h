/* The scene's path as the view shows it: where its points lie, and which the pointer is over. */
#ifndef LAB_HANDLES_H
#define LAB_HANDLES_H

#include "model/session.h"

#include <amble/render.h>

typedef struct Handles {
    int picked; /* a point of the path, or -1 */
    bool held;  /* it is being dragged, and shows at `place` until it is let go */
    amble_point place;
} Handles;

/* A place in the picture, in heights of it from the top left. */
typedef struct Spot {
    float x, y;
} Spot;

/* On the ground, relative to the world's origin. `last` is the place before it on the way, whose
 * floor it keeps to if it names none. */
amble_vec3 handles_ground(const Session *session, amble_point point, amble_vec3 last);
/* The walker's start and then each point of its path, as above. The caller frees them. */
amble_vec3 *handles_places(const Handles *handles, const Session *session, int *count);

/* The nearest point within `reach` of a spot, or -1. */
int handles_point_at(const Session *session, const amble_view *view, Spot spot, float reach);
/* Likewise the stretch that leads to a point. */
int handles_stretch_at(const Session *session, const amble_view *view, Spot spot, float reach);

#endif
