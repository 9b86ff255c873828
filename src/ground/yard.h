/* Building on a level grid. Lengths and heights are in leg lengths, and edges fall on samples, so a
 * top is exactly as large as it is asked to be and its sides slope away over one cell. */
#ifndef AMBLE_GROUND_YARD_H
#define AMBLE_GROUND_YARD_H

#include "ground/grid.h"

#define LANE_WIDTH 4.0
#define RUN_UP 4.0      /* of level ground, from the origin to the first obstacle */
#define YARD_CELL 0.025 /* along Z; the most that a riser leans by */

typedef struct {
    Grid *grid;
    double scale;  /* metres to a leg length */
    double cell_z; /* in leg lengths */
    uint32_t seed; /* of whatever lies at random */
} Yard;

typedef struct {
    double low_x, high_x, start, end;
} Plot;

/* A plane's height at the middle of its plot, and its rise for each unit along X and Z. */
typedef struct {
    double height, slope_x, slope_z;
} Top;

typedef struct {
    double rise, tread;
    int count;
} Flight;

bool amb_check_scale(double scale, amble_error *error);
/* Level ground, with room to stop beyond `end`. Its grid is NULL on failure. */
Yard amb_yard_begin(double scale, double cell_z, double end, amble_allocator allocator,
                    amble_error *error);

/* The whole width of the lane. */
Plot amb_lane_between(double start, double end);
void amb_lay_block(const Yard *yard, Plot plot, Top top);
/* Its rim stays where the plot's edges are. */
void amb_dig_pit(const Yard *yard, Plot plot, double depth);
/* It lies across the lane. */
void amb_lay_log(const Yard *yard, double start, double thickness);

/* These two rise from each end of a plot to a landing in its middle. */
void amb_lay_stairs(const Yard *yard, Plot plot, Flight flight);
void amb_lay_ramps(const Yard *yard, Plot plot, double degrees, double length);

#endif
