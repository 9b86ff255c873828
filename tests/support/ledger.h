/* An allocator that counts its calls, and can refuse one of them. */
#ifndef AMBLE_TESTS_SUPPORT_LEDGER_H
#define AMBLE_TESTS_SUPPORT_LEDGER_H

#include <stdlib.h>

typedef struct {
    int made, live;
    int failing; /* the one allocation that is refused, counting from 1 */
} Ledger;

static inline void *allocate(void *context, size_t bytes) {
    Ledger *ledger = context;
    if (++ledger->made == ledger->failing)
        return NULL;
    ledger->live++;
    return malloc(bytes);
}

static inline void release(void *context, void *memory) {
    ((Ledger *)context)->live--;
    free(memory);
}

#endif
