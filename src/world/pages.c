#include "world/pages.h"

#include "base/memory.h"

bool amb_pages_extend(Pages *pages, int count, size_t item_size, const amble_allocator *allocator,
                      amble_error *error) {
    PagePlace place = place_in_pages(count);
    if (place.page < pages->count)
        return true;
    char *memory = amb_allocate_raw(allocator, (size_t)place.room, item_size, error);
    if (memory)
        pages->memory[pages->count++] = memory;
    return memory;
}

void amb_pages_trim(Pages *pages, int kept, const amble_allocator *allocator) {
    while (pages->count > kept)
        amb_release(allocator, pages->memory[--pages->count]);
}
