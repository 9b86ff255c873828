/* A fast hash of bytes, the same on every platform. It finds accidents, and is no signature. */
#ifndef AMBLE_BASE_DIGEST_H
#define AMBLE_BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

/* A change within one 8-byte word always changes it. Pass one digest as the next one's seed. */
uint64_t amb_digest(const void *bytes, size_t size, uint64_t seed);

#endif
