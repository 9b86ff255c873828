/* From a matrix to the moves that a rig file has words for. */
#ifndef AMBLE_IO_RIG_FILE_FRAMES_H
#define AMBLE_IO_RIG_FILE_FRAMES_H

#include <amble/amble.h>

/* at x rotate x scale x inner. Rotations are a ball's angles, and `inner` is zero unless the matrix
 * shears. A matrix that mirrors is taken with its X reversed, which leaves every shape the same. */
typedef struct Moves {
    amble_vec3 at, rotate, scale, inner;
    bool shears;
} Moves;

Moves amb_moves_of(const amble_matrix *matrix);

#endif
