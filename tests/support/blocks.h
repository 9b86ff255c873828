/* A callback ground of solid blocks, which a test may change between steps. */
#ifndef AMBLE_TESTS_SUPPORT_BLOCKS_H
#define AMBLE_TESTS_SUPPORT_BLOCKS_H

#include <amble/amble.h>

enum {
    MAX_BLOCKS = 32
};

/* In metres. */
typedef struct {
    amble_placement top; /* the middle of its top */
    double width, length;
    double depth; /* 0 goes down for ever */
    double grade; /* of its top, along its own +Z */
    uint32_t tag, support;
} Block;

typedef struct {
    int count;
    Block blocks[MAX_BLOCKS];
    long calls, points; /* that it has been asked about */
    int largest_batch;
} Blocks;

/* Adds a wide block, with its top at `height`, from `start` to `end` along Z. */
Block *add_slab(Blocks *blocks, double start, double end, double height);
/* It borrows the blocks. */
amble_ground *ground_of(Blocks *blocks);

#endif
