/* A robot's leg, compiled: a chain of joints that each turn about one axis or slide along it.
 * Positions are radians or gait units, measured from the stance. */
#ifndef AMBLE_GAIT_LINKAGE_H
#define AMBLE_GAIT_LINKAGE_H

#include <amble/amble.h>

typedef struct {
    amble_vec3 offset; /* from the axle before, or the pelvis; in body space, as `axis` is */
    amble_vec3 axis;
    bool slides;
    int motor;   /* whose position moves it, or -1 if it is held still */
    float ratio; /* of its position to that motor's */
} Axle;

/* One unknown of the leg. It drives more than one axle where joints mimic each other. */
typedef struct {
    float low, high;
} Motor;

/* The ways that a foot can be held, beyond its place. */
typedef enum {
    HOLD_PITCH,
    HOLD_YAW,
    HOLD_ROLL,
    HOLD_COUNT
} Hold;

typedef struct {
    int axle_count, motor_count;
    Axle axles[AMBLE_MAX_LEG_JOINTS];
    Motor motors[AMBLE_MAX_LEG_JOINTS];
    bool holds[HOLD_COUNT]; /* those that it has the joints for */
} Linkage;

/* Whether it can put its ankle here, from the pelvis, however the foot is then turned. */
bool amb_linkage_reaches(const Linkage *linkage, amble_vec3 ankle);

#endif
