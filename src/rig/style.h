/* Reading a caller's style. */
#ifndef AMBLE_RIG_STYLE_H
#define AMBLE_RIG_STYLE_H

#include <amble/amble.h>

/* Checks it, and leaves `style` alone if it is refused. */
bool amb_read_style(amble_style *style, const amble_style *given, amble_error *error);
/* One style on top of another, within the ranges that one alone has. */
amble_style amb_combine_styles(const amble_style *under, const amble_style *over);
/* A slight departure from the defaults, the same for the same seed. */
amble_style amb_random_style(uint32_t seed);

/* A style's floats alone, which take the same bytes on every platform. */
#define STYLE_BYTES (offsetof(amble_style, idle) + sizeof(float) - offsetof(amble_style, stride))

static inline void store_style(unsigned char *bytes, const amble_style *style) {
    memcpy(bytes, (const char *)style + offsetof(amble_style, stride), STYLE_BYTES);
}

static inline amble_style loaded_style(const unsigned char *bytes) {
    amble_style style = amble_style_defaults();
    memcpy((char *)&style + offsetof(amble_style, stride), bytes, STYLE_BYTES);
    return style;
}

#endif
