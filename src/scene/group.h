/* Groups, and where their members stand. */
#ifndef AMBLE_SCENE_GROUP_H
#define AMBLE_SCENE_GROUP_H

#include <amble/scene.h>

/* The level unit vector of a heading. */
typedef struct Facing {
    float x, z;
} Facing;

Facing amb_facing(double heading);

typedef struct Rows {
    amble_point front; /* where member 0 stands */
    Facing facing;
    double spacing;
    int columns;
} Rows;

Rows amb_rows_of(const amble_scene_walker *walker, const amble_model *model);
/* Counted from member 0. */
typedef struct Seat {
    int left, behind;
} Seat;

Seat amb_rows_seat(const Rows *rows, int member);
/* A point to stand below. */
amble_point amb_rows_place(const Rows *rows, int member);
/* A seed for each, of which member 0's is the group's own. */
uint32_t amb_member_seed(uint32_t seed, int member);

/* What one of the scene's walkers became: a group, or a group of one. */
typedef struct Troop {
    const amble_model *model;
    float height, leg_length; /* as scaled */
    Rows rows;
    amble_actor *actors;
    int count;
    amble_path *path; /* of its last trip, or NULL */
} Troop;

#endif
