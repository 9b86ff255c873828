/* What `amble check` learns and says of how near a robot's joints come to their velocity limits. */
#ifndef AMBLE_CLI_CHECK_MOTORS_H
#define AMBLE_CLI_CHECK_MOTORS_H

#include <amble/scene.h>

#include <jansson.h>

/* Starts zeroed. */
typedef struct Motors {
    float *positions; /* of each joint, at the last tick */
    double time;
    const char *joint;  /* that came nearest; NULL if none that has a limit has moved */
    double percent, at; /* of its limit, and when */
} Motors;

void record_motors(Motors *motors, const amble_world *world, const amble_actor *actor);
void clear_motors(Motors *motors);
json_t *motors_json(const Motors *motors);
void say_motors(const Motors *motors);

#endif
