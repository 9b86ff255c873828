#ifndef AMBLE_IO_GROUND_OPTIONS_H
#define AMBLE_IO_GROUND_OPTIONS_H

#include "io/files.h"

/* Makes a caller's definition whole, and checks it. `given` may be NULL. */
bool amb_read_ground_options(amble_ground_file_def *def, const amble_ground_file_def *given,
                             bool is_level, amble_error *error);

static inline bool has_range(const amble_ground_file_def *def) {
    return def->low != 0 || def->high != 0;
}

#endif
