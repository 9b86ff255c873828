#include "base/memory.h"

#include <stdlib.h>

#include "base/error.h"

static bool is_custom(const amble_allocator *allocator) {
    return allocator && allocator->allocate;
}

void *amb_allocate_raw(const amble_allocator *allocator, size_t count, size_t item_size,
                       amble_error *error) {
    if (allocator && allocator->release && !allocator->allocate) {
        amb_fail(error, AMBLE_OUT_OF_MEMORY, "the allocator can release, but cannot allocate");
        return NULL;
    }
    unsigned char *raw = NULL;
    size_t bytes = 0;
    if (!__builtin_mul_overflow(count, item_size, &bytes) && bytes < SIZE_MAX - CACHE_LINE)
        raw = is_custom(allocator) ? allocator->allocate(allocator->context, bytes + CACHE_LINE)
                                   : malloc(bytes + CACHE_LINE);
    if (!raw) {
        amb_fail(error, AMBLE_OUT_OF_MEMORY, "out of memory for %zu items of %zu bytes", count,
                 item_size);
        return NULL;
    }
    /* The byte before the aligned block remembers the way back. */
    size_t padding = CACHE_LINE - (uintptr_t)raw % CACHE_LINE;
    raw[padding - 1] = (unsigned char)padding;
    return raw + padding;
}

void *amb_allocate(const amble_allocator *allocator, size_t count, size_t item_size,
                   amble_error *error) {
    void *memory = amb_allocate_raw(allocator, count, item_size, error);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void amb_release(const amble_allocator *allocator, void *memory) {
    if (!memory)
        return;
    unsigned char *aligned = memory;
    void *raw = aligned - aligned[-1];
    if (!is_custom(allocator))
        free(raw);
    else if (allocator->release)
        allocator->release(allocator->context, raw);
}

void *amb_reserve(const amble_allocator *allocator, void *items, int *capacity, int needed,
                  size_t item_size, amble_error *error) {
    if (needed <= *capacity)
        return items;
    int grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *larger = amb_allocate(allocator, (size_t)grown, item_size, error);
    if (!larger)
        return NULL;
    if (items)
        memcpy(larger, items, (size_t)*capacity * item_size);
    amb_release(allocator, items);
    *capacity = grown;
    return larger;
}

bool amb_hold(Holdings *holdings, void *block, const amble_allocator *allocator,
              amble_error *error) {
    if (!block)
        return false;
    void **items = (void **)amb_reserve(allocator, (void *)holdings->items, &holdings->capacity,
                                        holdings->count + 1, sizeof *items, error);
    if (!items) {
        amb_release(allocator, block);
        return false;
    }
    holdings->items = items;
    items[holdings->count++] = block;
    return true;
}

void amb_let_go(Holdings *holdings, const amble_allocator *allocator) {
    for (int i = 0; i < holdings->count; i++)
        amb_release(allocator, holdings->items[i]);
    amb_release(allocator, (void *)holdings->items);
    *holdings = (Holdings){0};
}
