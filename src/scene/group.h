/* Where the members of a group stand. */
#ifndef AMBLE_SCENE_GROUP_H
#define AMBLE_SCENE_GROUP_H

#include <amble/scene.h>

typedef struct Rows {
    amble_point front;    /* where member 0 stands */
    amble_point sideways; /* from one member to its neighbour on the left */
    double spacing;
    int columns;
} Rows;

Rows amb_rows_of(const amble_scene_walker *walker, const amble_model *model);
amble_point amb_rows_place(const Rows *rows, int member);

#endif
