/* Every allocation of the core goes through the caller's allocator here. */
#ifndef AMBLE_BASE_MEMORY_H
#define AMBLE_BASE_MEMORY_H

#include <amble/amble.h>

enum {
    CACHE_LINE = 64
};

/* Zeroed, and aligned to a cache line. A null or zeroed allocator is the C library's. */
void *amb_allocate(const amble_allocator *allocator, size_t count, size_t item_size,
                   amble_error *error);
/* The same, but not zeroed: the system then finds its pages only as they are first used. */
void *amb_allocate_raw(const amble_allocator *allocator, size_t count, size_t item_size,
                       amble_error *error);
void amb_release(const amble_allocator *allocator, void *memory);

/* Returns an array with room for `needed` items: `items` itself, or a larger copy that replaces it.
 * On failure it returns NULL, and `items` and `capacity` stay as they were. */
void *amb_reserve(const amble_allocator *allocator, void *items, int *capacity, int needed,
                  size_t item_size, amble_error *error);

/* Blocks from one allocator that are freed together. It starts zeroed. */
typedef struct {
    void **items;
    int count, capacity;
} Holdings;

/* Takes a block over, and frees it on failure. NULL is a failure that has been reported already. */
bool amb_hold(Holdings *holdings, void *block, const amble_allocator *allocator,
              amble_error *error);
void amb_let_go(Holdings *holdings, const amble_allocator *allocator);

#endif
