/* Keeping walkers out of one another, by changing their speed and stepping them aside. */
#ifndef AMBLE_STEER_DODGE_H
#define AMBLE_STEER_DODGE_H

#include "steer/pilot.h"
#include "steer/presence.h"

enum {
    DODGE_TICKS = 6 /* between two looks round */
};

/* In metres, for a gait unit of this length. */
float amb_personal_radius(const Body *body, float unit);
/* The pilot may be NULL. */
Presence amb_presence_of(const Subject *subject, const Pilot *pilot, int64_t tick);

typedef struct {
    Dodge dodge;
    bool is_urgent;     /* it cannot wait for the plan of its next step */
    bool gives_up_goal; /* since others stand there */
} Choice;

Choice amb_choose_dodge(const Presence *self, const Neighbours *neighbours);
void amb_take_dodge(const Choice *choice, Planner *planner, Pilot *pilot, int64_t tick);

#endif
