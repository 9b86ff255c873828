/* Which matrices to write for a walker, each as a recipe from its joints'. */
#ifndef AMBLE_WORLD_POSE_FORMAT_H
#define AMBLE_WORLD_POSE_FORMAT_H

#include <amble/amble.h>

/* Its matrix is before x inverse(base's) x joint's x after, or with no base the last two alone. */
typedef struct {
    int joint, base;
    amble_matrix before, after;
} Entry;

struct amble_pose_format {
    amble_allocator allocator;
    const amble_rig *rig;
    amble_matrix_layout layout;
    bool is_plain; /* every `before` and `after` is the identity */
    int count;
    Entry entries[];
};

#endif
