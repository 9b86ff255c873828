/* Making a height grid in place, for those who fill in its samples themselves. */
#ifndef AMBLE_GROUND_GRID_H
#define AMBLE_GROUND_GRID_H

#include "ground/ground.h"

typedef struct {
    amble_ground ground;
    amble_grid shape;
    double columns_per_metre, rows_per_metre;
    float heights[];
} Grid;

/* A level grid of the definition's size; its heights are not read. */
Grid *amb_grid_begin(const amble_grid_def *def, amble_error *error);
/* Checks the samples and finds their range. On failure it frees the grid. */
amble_ground *amb_grid_finish(Grid *grid, amble_error *error);

/* In grid_query.c: what a GroundKind needs. */
void amb_grid_heights(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                      float *heights, int count);
void amb_grid_probe(const amble_ground *ground, amble_point origin, float unit,
                    const Probes *probes, float *heights);
void amb_grid_hits(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                   amble_hit *hits, int count);

#endif
