/* For storing a struct as its bytes. Most of those may hold anything, but a bool must be 0 or 1,
 * and padding holds whatever was on the stack. A list of seams says where both lie. */
#ifndef AMBLE_BASE_SEAMS_H
#define AMBLE_BASE_SEAMS_H

#include <stdbool.h>
#include <stddef.h>

/* Offsets: of some bools, of the unused bytes after them, and of what follows those. A list ends
 * with END_OF_SEAMS. */
typedef struct {
    size_t flags, unused, end;
} Seam;

#define END_OF_FIELD(Type, field) (offsetof(Type, field) + sizeof(((Type *)0)->field))
/* The bools from `first` to `last`, and any padding before the field `next`. */
#define FLAGS(Type, first, last, next)                                                             \
    { offsetof(Type, first), END_OF_FIELD(Type, last), offsetof(Type, next) }
#define PADDING(Type, after, next)                                                                 \
    { END_OF_FIELD(Type, after), END_OF_FIELD(Type, after), offsetof(Type, next) }
#define LAST_PADDING(Type, after)                                                                  \
    { END_OF_FIELD(Type, after), END_OF_FIELD(Type, after), sizeof(Type) }
#define END_OF_SEAMS                                                                               \
    { 0, 0, 0 }

/* `bytes` is a copy of the struct from the offset `from` on. Unrolled over a constant list, these
 * are a few stores and loads. */
static inline void clear_seams(unsigned char *bytes, size_t from, const Seam *seams) {
#pragma GCC unroll 16
    for (; seams->end > 0; seams++)
        __builtin_memset(bytes + (seams->unused - from), 0, seams->end - seams->unused);
}

static inline bool are_seams_sound(const void *whole, const Seam *seams) {
    unsigned bits = 0;
#pragma GCC unroll 16
    for (; seams->end > 0; seams++)
        for (size_t at = seams->flags; at < seams->unused; at++)
            bits |= ((const unsigned char *)whole)[at];
    return bits <= 1;
}

#endif
