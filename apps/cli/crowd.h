/* The crowd that every benchmark walks: `amble bench`, and bench/ against its baseline. */
#ifndef AMBLE_CLI_CROWD_H
#define AMBLE_CLI_CROWD_H

#include <amble/amble.h>

/* Where one walker starts, and the command that it holds from time 0. */
typedef struct Orders {
    double x, z;
    float heading;
    amble_command command;
} Orders;

/* Walkers of one rig on hills scaled to it. Each walks its own circle, at its own speed and clear
 * of the edge, so that none stops however long the run is. */
typedef struct Crowd {
    amble_hills_def hills;
    amble_ground *ground;
    amble_world *world;
    amble_walker *walkers;
    int count;
    Orders last_orders;
} Crowd;

/* `lanes` is as in amble_world_def. The same arguments always give the same crowd. */
Crowd *crowd_create(const amble_rig *rig, int count, int lanes, amble_error *error);
void crowd_destroy(Crowd *crowd);

bool crowd_tick(Crowd *crowd, amble_error *error);
/* How many are under way, and have not been stopped by the ground. */
int crowd_walking(const Crowd *crowd);

#endif
