/* Reading through a mapped file without keeping all of it in memory. */
#ifndef AMBLE_IO_GROUND_MAPPING_H
#define AMBLE_IO_GROUND_MAPPING_H

#include <glib.h>
#include <sys/mman.h>

#define MAPPING_STRETCH ((size_t)1 << 22) /* bytes; a whole number of pages */

typedef struct Mapping {
    const char *kept; /* the first byte that has not been given back */
} Mapping;

/* Only for what amb_map_input gave. */
static inline Mapping amb_mapping_of(GBytes *content) {
    return (Mapping){g_bytes_get_data(content, NULL)};
}

/* The reader has got this far. What is behind it can still be read, but from the file again. */
static inline void amb_mapping_pass(Mapping *mapping, const char *place) {
    size_t passed = (size_t)(place - mapping->kept) / MAPPING_STRETCH * MAPPING_STRETCH;
    if (passed > 0)
        (void)madvise((void *)mapping->kept, passed, MADV_DONTNEED);
    mapping->kept += passed;
}

#endif
