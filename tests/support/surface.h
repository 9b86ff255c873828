/* A rig's surface, thinned to what a test can afford to follow on every frame. */
#ifndef AMBLE_TESTS_SUPPORT_SURFACE_H
#define AMBLE_TESTS_SUPPORT_SURFACE_H

#include "rig/support.h"

enum {
    MAX_SPOTS = 4096,
    MAX_RODS = 256
};

/* A point of the surface, or the middle of a ball foot. In its joint's frame. */
typedef struct {
    int joint;
    int leg; /* whose sole it is on, or -1 */
    Vec point;
    float radius;
} Spot;

/* The thickest capsule that fits along a part of a leg. In its joint's frame. */
typedef struct {
    int joint, leg;
    Vec from, to;
    float radius;
} Rod;

typedef struct {
    int spot_count, rod_count;
    Spot spots[MAX_SPOTS];
    Rod rods[MAX_RODS];
    struct {
        int count, spots[MAX_SPOTS];
    } soles[AMBLE_MAX_LEGS];
} Surface;

void survey_surface(const amble_rig *rig, Surface *surface);
/* Metres by which two different legs are inside each other; 0 if all are apart. */
float leg_overlap(const Surface *surface, const Frame *joints, float scale);

#endif
