/* What a caller lays over one walker's gait: its own animation, held angles, aims and edits. */
#ifndef AMBLE_WORLD_POSTURE_H
#define AMBLE_WORLD_POSTURE_H

#include <amble/amble.h>

typedef struct Posture Posture;

/* Takes the matrices as the gait posed them, scale included, and changes them. */
void amb_posture_apply(Posture *posture, double time, amble_point origin, amble_matrix *matrices);

#endif
