/* A hash of all that the core tells its caller. It takes each field by value, so that padding, the
 * size of a pointer and the sign of a NaN, which platforms may differ in, stay out of it. */
#ifndef AMBLE_TESTS_PLATFORMS_DIGEST_H
#define AMBLE_TESTS_PLATFORMS_DIGEST_H

#include <amble/amble.h>

typedef uint64_t Digest;

void digest_integer(Digest *digest, uint64_t value);
void digest_number(Digest *digest, double value);
/* Of a struct or an array that holds floats alone. */
void digest_floats(Digest *digest, const void *floats, size_t bytes);
void digest_point(Digest *digest, amble_point point);
void digest_text(Digest *digest, const char *text);

void digest_rig(Digest *digest, const amble_rig *rig);
void digest_ground(Digest *digest, const amble_ground *ground);
void digest_walker(Digest *digest, const amble_world *world, amble_walker walker);
void digest_event(Digest *digest, const amble_event *event);

#endif
