/* The points of a model's surface that the meter follows. */
#ifndef AMBLE_SCENE_METER_PROBES_H
#define AMBLE_SCENE_METER_PROBES_H

#include <amble/scene.h>

#include <glib.h>

/* The middle of a skinned edge has the influences of both its ends. */
#define MAX_ANCHORS 8

typedef struct {
    int joint;
    float weight;
    amble_vec3 point; /* in the joint's frame */
} Anchor;

/* It lies at the weighted sum of its anchors. A rigid piece's has one. */
typedef struct {
    int leg; /* the leg whose foot it is on, or -1 */
    int anchor_count;
    Anchor anchors[MAX_ANCHORS];
} Probe;

/* Given a matrix for each joint. */
amble_vec3 amb_probe_position(const Probe *probe, const amble_matrix *joints);

/* Of the foot of this leg, in the rig's metres; 0 for a flat sole or no leg. */
float amb_ball_radius(const amble_rig *rig, int index);

/* An array of Probe: close together on the feet, and the extremities of all that each joint moves.
 */
GArray *amb_place_probes(const amble_model *model);

#endif
