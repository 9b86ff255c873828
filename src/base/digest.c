#include "base/digest.h"

#include <string.h>

enum {
    STRANDS = 4 /* that do not wait for each other's multiplications */
};

/* Odd, so that multiplying loses nothing: the first bits of the golden ratio, and of root 3. */
#define SPREAD UINT64_C(0x9E3779B97F4A7C15)
#define STIR UINT64_C(0xBB67AE8584CAA73B)

/* One to one in each argument. */
static inline uint64_t absorb(uint64_t state, uint64_t word) {
    state += word * SPREAD;
    return (state << 29 | state >> 35) * STIR;
}

static inline uint64_t word_at(const unsigned char *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

uint64_t amb_digest(const void *bytes, size_t size, uint64_t seed) {
    const size_t word = sizeof(uint64_t);
    const unsigned char *next = bytes;
    size_t left = size;
    uint64_t a = 1, b = 2, c = 3, d = 4;
    for (; left >= STRANDS * word; left -= STRANDS * word, next += STRANDS * word) {
        a = absorb(a, word_at(next, word));
        b = absorb(b, word_at(next + word, word));
        c = absorb(c, word_at(next + 2 * word, word));
        d = absorb(d, word_at(next + 3 * word, word));
    }
    uint64_t state = absorb(absorb(absorb(absorb(absorb(seed, size), a), b), c), d);
    for (; left >= word; left -= word, next += word)
        state = absorb(state, word_at(next, word));
    return left > 0 ? absorb(state, word_at(next, left)) : state;
}
