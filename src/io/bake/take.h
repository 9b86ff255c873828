/* One walker's motion, gathered frame by frame as each joint's transform on its parent. */
#ifndef AMBLE_IO_BAKE_TAKE_H
#define AMBLE_IO_BAKE_TAKE_H

#include "io/gltf/transform.h"

typedef struct JointTracks {
    Transform first;
    float *keys[PROPERTY_COUNT]; /* a value a frame; NULL for one that never changed */
} JointTracks;

typedef struct Take {
    const amble_rig *rig;
    int frame_count, recorded;
    JointTracks *joints;
} Take;

Take amb_take_create(const amble_rig *rig, int frame_count);
void amb_take_clear(Take *take);
/* The next frame, from a matrix for each joint. The root's translation always gets keys, so that
 * even standing still has a duration. */
bool amb_take_record(Take *take, const amble_matrix *matrices, amble_error *error);

#endif
