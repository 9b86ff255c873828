/* The points of a model's surface that the meter follows. */
#ifndef AMBLE_SCENE_METER_PROBES_H
#define AMBLE_SCENE_METER_PROBES_H

#include <amble/scene.h>

#include <glib.h>

typedef struct {
    int joint;
    int leg;          /* the leg whose foot it is on, or -1 */
    amble_vec3 point; /* in the joint's frame */
} Probe;

/* Of the foot of this leg, in the rig's metres; 0 for a flat sole or no leg. */
float amb_ball_radius(const amble_rig *rig, int index);

/* An array of Probe: close together on the feet, and the extremities of every other piece. */
GArray *amb_place_probes(const amble_model *model);

#endif
