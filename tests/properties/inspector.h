/* Checks one walker, on any frame, against what the walk promises whatever it is told. */
#ifndef AMBLE_TESTS_PROPERTIES_INSPECTOR_H
#define AMBLE_TESTS_PROPERTIES_INSPECTOR_H

#include "gait/body.h"
#include "rig/support.h"

typedef enum {
    FINITE,
    RIGID,     /* how far a joint's axes are from square and of the walker's scale */
    BONES,     /* legs between a joint and the end of its parent's bone */
    LIMITS,    /* degrees past a limit, or off a hinge's axis; for a slide, hundredths of a leg */
    FOOTHOLDS, /* legs that the place of a planted foot has moved */
    PLANTED,   /* legs between that place and a foot whose leg could reach it */
    PROPERTY_COUNT
} Property;

typedef struct {
    float amount;
    int joint;
    double time;
} Breach;

typedef struct {
    bool is_planted, has_dragged;
    uint32_t number;
    Frame sole; /* as first seen, from `origin` */
    amble_point origin;
} Stance;

typedef struct {
    amble_world *world;
    amble_walker walker;
    const amble_rig *rig;
    Body *body;
    float scale, leg;
    Stance stances[AMBLE_MAX_LEGS];
    Breach worst[PROPERTY_COUNT];
    int stance_count, drag_count; /* in all, and in which a leg could not keep its foot */

    /* What the caller has asked for, that sets a promise aside. */
    bool has_posed_legs;  /* which moves their feet */
    bool has_posed_trunk; /* which the legs follow, whatever their bones and limits */
} Inspector;

Inspector inspector_begin(amble_world *world, amble_walker walker);
/* It moves the world's origin to a walker that has strayed, since matrices are floats. */
void inspect(Inspector *inspector);
/* After a call that takes the feet along. */
void forget_stances(Inspector *inspector);
/* Prints each property that was broken, and when. */
bool inspector_end(Inspector *inspector, const char *label);

#endif
