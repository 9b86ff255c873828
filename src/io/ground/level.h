#ifndef AMBLE_IO_GROUND_LEVEL_H
#define AMBLE_IO_GROUND_LEVEL_H

#include "io/files.h"

/* `def` is whole and has been checked. Messages leave the path for the caller to add. */
amble_ground *amb_read_level(const char *path, const amble_ground_file_def *def,
                             amble_model **model, amble_error *error);

#endif
