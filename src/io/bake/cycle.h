/* A loop's frames: one cycle cut from a steady walk, with its ends joined. */
#ifndef AMBLE_IO_BAKE_CYCLE_H
#define AMBLE_IO_BAKE_CYCLE_H

#include "io/bake/reel.h"
#include "io/json.h"

struct Cycle {
    int frame_count, bone_count; /* evenly spaced frames; the last one's bones are the first's */
    double duration;
    amble_command velocity; /* that its root motion has */
    amble_gait gait;
    amble_transform *placements, *bones;
    unsigned *planted;
    GArray *footfalls; /* of Footfall, in order of time */
};

/* It lasts a whole number of frames at `fps`, unless those are too few to show it. */
Cycle *amb_cycle_create(const Performer *performer, const amble_style *style,
                        const amble_loop *loop, double fps, amble_error *error);
void amb_cycle_destroy(Cycle *cycle);

static inline amble_transform *amb_cycle_bones(const Cycle *cycle, int frame) {
    return &cycle->bones[(size_t)frame * (size_t)cycle->bone_count];
}

/* What a blend tree needs to know of it. */
json_t *amb_cycle_describe(const Cycle *cycle);

#endif
