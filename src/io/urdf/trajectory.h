/* A robot's walk as a simulator wants it: in the URDF's units, and in its Z-up frame. */
#ifndef AMBLE_IO_URDF_TRAJECTORY_H
#define AMBLE_IO_URDF_TRAJECTORY_H

#include "io/asset/asset.h"
#include "io/bake/reel.h"

enum {
    TRAJECTORY_PLACES = 7 /* decimal places to which a position may be rounded, inside its limits */
};

typedef struct Foot {
    amble_point link; /* the origin of the link that carries it */
    amble_point tip;  /* the end of the leg, which is elsewhere if the URDF has no link there */
    bool planted;
} Foot;

typedef struct Stance {
    amble_point base;
    amble_quaternion rotation; /* of the base; its sign follows the frame before */
    double *positions;         /* of each movable joint, in radians or metres */
    Foot *feet;
} Stance;

typedef struct Trajectory {
    const Asset *asset;
    int joint_count, leg_count, frame_count;
    int *links; /* the node that each movable joint moves */
    double fps;
    bool loops; /* its last frame is its first again */
    Stance *frames;
    double *positions; /* that the frames point into, as the next */
    Foot *feet;
} Trajectory;

/* Plays a reel of one robot. Clear it whether or not this succeeds. */
bool amb_trajectory_record(Trajectory *trajectory, Reel *reel, amble_error *error);
void amb_trajectory_clear(Trajectory *trajectory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trajectory, amb_trajectory_clear)

/* Each is taken between the frames on either side, so that it agrees with the positions. */
double amb_joint_velocity(const Trajectory *trajectory, int frame, int joint);
amble_point amb_base_velocity(const Trajectory *trajectory, int frame);
amble_point amb_base_spin(const Trajectory *trajectory, int frame); /* about the world's axes */

/* The move from one frame to the next that comes nearest to a joint's velocity limit. */
typedef struct Haste {
    double share; /* of that limit; 0 if no joint has one */
    int link, frame;
} Haste;

Haste amb_greatest_haste(const Trajectory *trajectory);

#endif
