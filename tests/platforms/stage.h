/* The bodies and grounds that the hash is taken over, and a world that hashes itself as it runs. */
#ifndef AMBLE_TESTS_PLATFORMS_STAGE_H
#define AMBLE_TESTS_PLATFORMS_STAGE_H

#include "platforms/digest.h"

enum {
    BUILTIN_COUNT = 5,
    FIRST_ROBOT = 2 * BUILTIN_COUNT, /* after each built-in, and each again as a skinned skeleton */
    ROBOT_COUNT = 4,
    BODY_COUNT = FIRST_ROBOT + ROBOT_COUNT,
    MOST_WALKERS = 2 * BODY_COUNT,
};

typedef struct {
    int act;
    Digest digest;
    amble_rig *const *bodies;
    amble_ground *ground;
    amble_world *world;
    int count;
    amble_walker walkers[MOST_WALKERS];
    unsigned events_seen; /* a bit for each kind */
} Stage;

/* What `need` reports. */
extern amble_error stage_error;
/* Ends the program unless it holds, since the hash of a walk that never happened proves nothing. */
void need(bool holds, const char *what);

void create_bodies(amble_rig *bodies[BODY_COUNT]);
/* A floor with a wall, a ramp and a deck, and beside them a low beam. */
amble_ground *create_level(void);

/* It takes the ground over. */
void open_stage(Stage *stage, amble_ground *ground, amble_point origin);
/* Every body gets legs of about this length, in metres. */
amble_walker add_walker(Stage *stage, int body, float leg_length, amble_point at, float heading);
/* In frames that fall between ticks. */
void play(Stage *stage, double seconds);
void close_stage(Stage *stage);

#endif
