/* One walker of a bake: its bones at a frame, and its footfalls. */
#ifndef AMBLE_IO_BAKE_PERFORMER_H
#define AMBLE_IO_BAKE_PERFORMER_H

#include <amble/scene.h>

/* One walker, as it is at the frame last played. */
typedef struct Performer {
    const amble_model *model;
    amble_walker walker; /* in the player's world */
    char *name;          /* unique in the bake */
    float scale;         /* its height over its rig's */
    int bone_count;
    int *order; /* of its bones, parents first */

    amble_transform placement; /* skeleton space to the world less the reel's origin */
    amble_transform *bones;    /* each to its parent */
    unsigned planted;          /* a bit for each leg */
} Performer;

typedef struct Footfall {
    double time;
    int performer, leg;
    bool lands;       /* or else it lifts off */
    amble_vec3 place; /* of the sole, less the reel's origin */
    amble_vec3 normal;
} Footfall;

void amb_performer_init(Performer *performer, const amble_model *model);
void amb_performer_clear(Performer *performer);
/* Takes its pose from a world. */
bool amb_performer_read(Performer *performer, const amble_world *world, amble_walker walker,
                        amble_error *error);
/* Writes a matrix for each bone, to the world less the reel's origin. */
void amb_performer_matrices(const Performer *performer, amble_matrix *matrices);
/* Likewise for its rig at rest, to body space. */
void amb_performer_rest(const Performer *performer, amble_matrix *matrices);

/* The metres by which its bones may stray through rounding, which is coarser further out. */
float amb_performer_slack(const Performer *performer);

/* Tells whether a leg has lifted or landed since `planted` was last brought up to date. */
bool amb_find_footfall(const amble_world *world, amble_walker walker, int leg, unsigned *planted,
                       Footfall *footfall);

#endif
