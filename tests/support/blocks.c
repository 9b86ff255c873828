#include "support/blocks.h"

#include "rig/support.h"

#define SLAB_WIDTH 1e6 /* metres */

Block *add_slab(Blocks *blocks, double start, double end, double height) {
    assert_true(blocks->count < MAX_BLOCKS);
    Block *block = &blocks->blocks[blocks->count++];
    *block = (Block){
        .top.position = {0, height, (start + end) / 2}, .width = SLAB_WIDTH, .length = end - start};
    return block;
}

static void hit_block(const Block *block, amble_point origin, amble_vec3 offset, amble_hit *hit) {
    Turn turn = turn_of(block->top.heading * RADIANS_PER_DEGREE);
    double x = origin.x + offset.x - block->top.position.x;
    double z = origin.z + offset.z - block->top.position.z;
    double across = x * turn.cos - z * turn.sin, along = x * turn.sin + z * turn.cos;
    double height = block->top.position.y + block->grade * along - origin.y;
    bool is_overhead = block->depth > 0 && offset.y < height - block->depth;
    if (fabs(across) > block->width / 2 || fabs(along) > block->length / 2 || is_overhead ||
        height <= hit->height)
        return;
    float grade = (float)block->grade;
    *hit = (amble_hit){
        (float)height, {-grade * turn.sin, 1, -grade * turn.cos}, block->tag, block->support};
}

static void look_down(void *context, amble_point origin, const amble_vec3 *offsets, amble_hit *hits,
                      int count) {
    Blocks *blocks = context;
    blocks->calls++;
    blocks->points += count;
    blocks->largest_batch = count > blocks->largest_batch ? count : blocks->largest_batch;
    for (int block = 0; block < blocks->count; block++)
        for (int i = 0; i < count; i++)
            hit_block(&blocks->blocks[block], origin, offsets[i], &hits[i]);
}

amble_ground *ground_of(Blocks *blocks) {
    amble_callback_ground_def def = amble_callback_ground_defaults(look_down, blocks);
    amble_ground *ground = amble_callback_ground_create(&def, NULL);
    assert_non_null(ground);
    return ground;
}
