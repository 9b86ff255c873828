/* An array that grows without copying, so that no addition stalls. Its pages double in size up to
 * a limit, so a few items take little memory and many lie in long runs. */
#ifndef AMBLE_WORLD_PAGES_H
#define AMBLE_WORLD_PAGES_H

#include <amble/amble.h>

enum {
    SMALLEST_PAGE_BITS = 3, /* a page holds whole blocks of the widest vectors */
    LARGEST_PAGE_BITS = 12,
    SMALLEST_PAGE = 1 << SMALLEST_PAGE_BITS,
    LARGEST_PAGE = 1 << LARGEST_PAGE_BITS,
    SMALL_PAGES = LARGEST_PAGE_BITS - SMALLEST_PAGE_BITS + 1, /* together as large as the largest */
    MOST_PAGES = SMALL_PAGES + AMBLE_MAX_WALKERS / LARGEST_PAGE,
};

typedef struct {
    int count;
    char *memory[MOST_PAGES];
} Pages;

typedef struct {
    int page;
    int room;  /* items in that page */
    int index; /* among them */
} PagePlace;

static inline PagePlace place_in_pages(int item) {
    if (item >= LARGEST_PAGE)
        return (PagePlace){SMALL_PAGES - 1 + item / LARGEST_PAGE, LARGEST_PAGE,
                           item % LARGEST_PAGE};
    if (item < SMALLEST_PAGE)
        return (PagePlace){0, SMALLEST_PAGE, item};
    int bits = 31 - __builtin_clz((unsigned)item);
    return (PagePlace){bits - SMALLEST_PAGE_BITS + 1, 1 << bits, item - (1 << bits)};
}

/* Makes room for the item that follows the first `count`. New pages are not cleared. */
bool amb_pages_extend(Pages *pages, int count, size_t item_size, const amble_allocator *allocator,
                      amble_error *error);
/* Frees all pages but the first `kept`. */
void amb_pages_trim(Pages *pages, int kept, const amble_allocator *allocator);

#endif
