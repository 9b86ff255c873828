/* The crowd that every benchmark walks: `amble bench`, and bench/ against its baseline. */
#ifndef AMBLE_CLI_CROWD_H
#define AMBLE_CLI_CROWD_H

#include <amble/pool.h>
#include <glib.h>

/* Where one walker starts, and the command that it holds from time 0. */
typedef struct Orders {
    double x, z;
    float heading;
    amble_command command;
    uint32_t seed;
} Orders;

typedef struct CrowdDef {
    const amble_rig *rig;
    int count;
    int lanes;                  /* as in amble_world_def */
    int threads;                /* 0 is 1 */
    const amble_ground *ground; /* borrowed, in place of the hills; or NULL */
    /* Changes a walker's orders to suit that ground; or NULL. */
    void (*amend)(Orders *orders, const struct CrowdDef *def, GRand *random);
} CrowdDef;

/* Walkers of one rig on hills scaled to it. Each walks its own circle, at its own speed and clear
 * of the edge, so that none stops however long the run is. */
typedef struct Crowd {
    amble_hills_def hills;
    amble_ground *ground; /* those hills, or NULL */
    amble_pool *pool;
    amble_world *world;
    amble_walker *walkers;
    int count;
    Orders last_orders;
} Crowd;

amble_hills_def crowd_hills(const amble_rig *rig);
/* The same definition always gives the same crowd. */
Crowd *crowd_create(CrowdDef def, amble_error *error);
void crowd_destroy(Crowd *crowd);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Crowd, crowd_destroy)

bool crowd_tick(Crowd *crowd, amble_error *error);
/* How many are under way, and have not been stopped by the ground. */
int crowd_walking(const Crowd *crowd);

#endif
