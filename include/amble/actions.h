/* Inside a game: jumps, shoves, follow mode, moving ground and taken legs. Places are in the world,
 * in metres, and do not depend on its origin.
 *
 * Threads: Each call changes the world, so it must be the only call on it. */
#ifndef AMBLE_ACTIONS_H
#define AMBLE_ACTIONS_H

#include <amble/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Crouches, flies the way that it is commanded, and lands. It rises by `height` metres, which may
 * be from a fiftieth of its leg's length to twice that length. It does nothing in the air, or where
 * there is no ground to land on. */
AMBLE_API bool amble_walker_jump(amble_world *world, amble_walker walker, float height,
                                 amble_error *error);
/* Adds a horizontal velocity, in metres a second along the world's axes, which it then steps to
 * recover from. It is cut down to what its legs can catch, and to what stops short of a wall or an
 * edge. */
AMBLE_API bool amble_walker_shove(amble_world *world, amble_walker walker, amble_vec3 velocity,
                                  amble_error *error);
/* Moves it at once, in mid-stride, to the ground below `at`. Its feet come along. Fails with
 * AMBLE_NO_GROUND unless there is ground under every foot. */
AMBLE_API bool amble_walker_teleport(amble_world *world, amble_walker walker, amble_point at,
                                     float heading, amble_error *error);

/* Follow mode: your controller owns the walker's place and heading, and amble supplies the legs.
 * Say before each step where it is at that step's end; `position` is level with its feet. Well
 * above the ground, its legs hang until it comes down. amble_walker_command ends the mode. */
AMBLE_API bool amble_walker_follow(amble_world *world, amble_walker walker, amble_point position,
                                   float heading, amble_error *error);

/* Where something upright is. */
typedef struct amble_placement {
    amble_point position; /* in the world */
    float heading;        /* degrees to the left of +Z */
} amble_placement;

/* Tells the world that a support, which a ground's hits name, has been moved and turned about the
 * vertical from one placement to another. Feet and bodies that stand on it go along at once. */
AMBLE_API bool amble_world_move_support(amble_world *world, uint32_t support, amble_placement from,
                                        amble_placement to, amble_error *error);

/* Takes a leg from the gait and sends its sole to a place over 0 to 60 seconds, as for a stomp or a
 * kick. The walker stops and stands on the others. Call it again to send the foot on. */
AMBLE_API bool amble_walker_reach(amble_world *world, amble_walker walker, int leg,
                                  amble_point target, float seconds, amble_error *error);
/* Tucks a leg up. The walker goes on with the others, more slowly, hopping if it must. One leg of
 * two may be taken or disabled, and up to half of more. */
AMBLE_API bool amble_walker_disable_leg(amble_world *world, amble_walker walker, int leg,
                                        amble_error *error);
/* Gives a taken or disabled leg back to the gait. */
AMBLE_API bool amble_walker_restore_leg(amble_world *world, amble_walker walker, int leg,
                                        amble_error *error);

#ifdef __cplusplus
}
#endif
#endif
