/* A player's ground, in the terms that the camera, the picking and the drawing share. */
#ifndef AMBLE_RENDER_LAND_H
#define AMBLE_RENDER_LAND_H

#include "space.h"

/* A ground as seen from the world's origin. It is a grid, a level, or else an endless plane at
 * `base`. */
typedef struct Land {
    const amble_ground *ground;
    const amble_grid *grid;
    bool is_level;
    amble_point origin;
    amble_point corner; /* the first sample's X and Z, and the Y of height 0 */
    Box bounds;         /* of a grid's surface, or of a level */
    float base;         /* the underside of the block that a grid is drawn as */
} Land;

Land amb_land_of(const amble_player *player);
/* NaN over a hole or past the edge. */
float amb_land_surface(const Land *land, float x, float z, vec3s *normal);

/* The same, but in a level it is the floor below the point. */
float amb_land_under(const Land *land, vec3s point);

static inline float land_height(const Land *land, float x, float z) {
    vec3s normal;
    return amb_land_surface(land, x, z, &normal);
}

/* One of a grid's samples. Its Y is NaN in a hole. */
static inline vec3s land_sample(const Land *land, int column, int row) {
    const amble_grid *grid = land->grid;
    return vec((float)(land->corner.x + column * grid->cell_x),
               (float)(land->corner.y + grid->heights[(size_t)row * grid->columns + column]),
               (float)(land->corner.z + row * grid->cell_z));
}

#endif
