/* Walkers and platforms, instanced: a mesh is uploaded once, and each of its levels of detail is
 * one draw call for every piece of every walker, or two where some are mirrored. */
#ifndef AMBLE_RENDER_BODIES_H
#define AMBLE_RENDER_BODIES_H

#include "landscape.h"

typedef struct Bodies Bodies;

/* A walker or a platform that shows in the frame, or whose shadow may. */
typedef struct Figure {
    const amble_rig *rig;
    const amble_matrix *joints;
    Stance stance;
    Ball bounds; /* loose, and steady through a walk */
    Box box;     /* tight; empty in a crowd */
} Figure;

Bodies *amb_bodies_create(const amble_player *player);
void amb_bodies_destroy(Bodies *bodies);
int amb_bodies_mesh_count(const Bodies *bodies);

/* Uploads the frame's pieces, finds the area that they cover, and gives its Figures. */
const GArray *amb_bodies_gather(Bodies *bodies, const Landscape *landscape, Frame *frame);
/* With one of the body programs. */
void amb_bodies_draw(const Bodies *bodies, Program program, Frame *frame);

#endif
