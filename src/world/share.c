/* Sharing work out among the caller's threads. */
#include "world/world.h"

#include <stdatomic.h>

enum {
    LEAST_BLOCKS = 4 /* in a run: fewer would be mostly waiting for memory */
};

typedef struct {
    RangeWork work;
    void *context;
    int count, least, workers;
    atomic_int taken;
} Share;

/* Runs start long, so that memory streams, and end short, so that the workers finish together. */
static void work_through(void *job, int worker) {
    Share *share = job;
    int first = atomic_load_explicit(&share->taken, memory_order_relaxed);
    while (first < share->count) {
        int length = (share->count - first) / (2 * share->workers);
        length = length > share->least ? length : share->least;
        int end = length < share->count - first ? first + length : share->count;
        if (atomic_compare_exchange_weak_explicit(&share->taken, &first, end, memory_order_relaxed,
                                                  memory_order_relaxed)) {
            share->work(share->context, worker, first, end);
            first = end;
        }
    }
}

void amb_share_out(const amble_world *world, int count, int least, RangeWork work, void *context) {
    int workers = count / least < world->jobs.threads ? count / least : world->jobs.threads;
    if (workers <= 1) {
        work(context, 0, 0, count);
        return;
    }
    Share share = {work, context, count, least, workers, 0};
    world->jobs.parallel_for(world->jobs.context, work_through, &share, workers);
}

typedef struct {
    const amble_world *world;
    SeatWork work;
    void *context;
} SeatShare;

static int block_count(const Crowd *crowd) {
    return (crowd->count + crowd->lanes - 1) / crowd->lanes;
}

/* The blocks of all crowds are numbered in one row. */
static void work_on_blocks(void *context, int worker, int first, int end) {
    const SeatShare *share = context;
    for (int i = 0; end > 0; i++) {
        Crowd *crowd = share->world->crowds[i];
        int blocks = block_count(crowd);
        if (first < blocks)
            share->work(share->context, worker, crowd, first > 0 ? first * crowd->lanes : 0,
                        end < blocks ? end * crowd->lanes : crowd->count);
        first -= blocks;
        end -= blocks;
    }
}

void amb_share_seats(const amble_world *world, SeatWork work, void *context) {
    int blocks = 0;
    for (int i = 0; i < world->crowd_count; i++)
        blocks += block_count(world->crowds[i]);
    amb_share_out(world, blocks, LEAST_BLOCKS, work_on_blocks, &(SeatShare){world, work, context});
}
