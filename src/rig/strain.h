/* How hard walking works a robot's motors, as a rehearsal found. It is all zero for other rigs. */
#ifndef AMBLE_RIG_STRAIN_H
#define AMBLE_RIG_STRAIN_H

typedef enum {
    GOING_AHEAD,
    GOING_BACK,
    TURNING,
    GOING_ASIDE,
    MANOEUVRE_COUNT
} Manoeuvre;

enum {
    STRAIN_LEVELS = 8
};

/* A strain is how many real seconds one second of the gait must last, for no joint to be too fast.
 */
typedef struct {
    float least_second;                            /* the strain of a brisk walk */
    float rates[MANOEUVRE_COUNT][STRAIN_LEVELS];   /* rising; in the gait's units and radians */
    float strains[MANOEUVRE_COUNT][STRAIN_LEVELS]; /* the worst, up to each of those */
} Strain;

#endif
