/* Transforms gathered frame by frame, and read back track by track. Only the latest block of each
 * track stays in memory, and the rest wait in a scratch file. */
#ifndef AMBLE_IO_BAKE_TAKE_H
#define AMBLE_IO_BAKE_TAKE_H

#include "io/files.h"
#include "io/gltf/transform.h"

enum {
    BLOCK_FRAMES = 256
};

/* The scratch file, which has no name and is made when first needed. */
typedef struct Spool {
    char *folder;
    int descriptor;
    int64_t size;
} Spool;

/* On the output's disk, since the usual place for scratch files may itself be memory. */
Spool amb_spool_beside(const Output *output);
void amb_spool_clear(Spool *spool);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spool, amb_spool_clear)

typedef struct Track {
    float first[4], last[4];
    float *block;    /* NULL while it has not changed */
    int still;       /* how many blocks went by before it did */
    GArray *offsets; /* in the spool, of the blocks since then */
} Track;

typedef struct Take {
    Spool *spool;
    int item_count, frame_count, recorded;
    Track (*tracks)[PROPERTY_COUNT];
    float *units; /* metres in one unit of each item's translation; they start at 1 */
} Take;

Take amb_take_create(Spool *spool, int item_count, int frame_count);
void amb_take_clear(Take *take);

/* The next frame, from a transform for each item. A move of under `slack` metres is only rounding.
 * Rotations are given the sign that keeps each near the last. */
bool amb_take_record(Take *take, const amble_transform *transforms, float slack,
                     amble_error *error);
/* Whether a track ever left this transform's value, by more than rounding. */
bool amb_take_leaves(const Take *take, int item, Property property, const amble_transform *rest,
                     float slack);

int amb_take_block_count(const Take *take);
int amb_take_block_frames(const Take *take, int block);
bool amb_take_read(const Take *take, int item, Property property, int block, float *keys,
                   amble_error *error);

#endif
