/* What a rig holds. It never changes once its builder has finished. */
#ifndef AMBLE_RIG_RIG_H
#define AMBLE_RIG_RIG_H

#include <amble/amble.h>

struct amble_rig {
    amble_allocator allocator;
    const char *name; /* owned, as the joints' and the markers' names are */
    amble_joint *joints;
    amble_part *parts;
    amble_marker *markers;
    amble_leg legs[AMBLE_MAX_LEGS];
    int joint_count, part_count, marker_count, leg_count;
    float height, leg_length;
    amble_style style;
};

/* Stands a newly built rig on Y = 0, and finds its height, its legs and their soles. */
bool amb_rig_measure(amble_rig *rig, amble_error *error);

#endif
