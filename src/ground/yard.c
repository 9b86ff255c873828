#include "ground/yard.h"

#include <math.h>

#include "base/error.h"
#include "base/lane.h"

#define CELL_X 0.05
#define VERGE 1.6   /* of level ground on each side of the lane */
#define RUN_OUT 8.0 /* the same, beyond the last obstacle */
#define SMALLEST_SCALE 1e-3
#define LARGEST_SCALE 1e4

bool amb_check_scale(double scale, amble_error *error) {
    return amb_check_range("scale", scale, SMALLEST_SCALE, LARGEST_SCALE, "metres", error);
}

static int cells_in(double length, double cell) {
    return (int)floor(length / cell + 0.5);
}

Yard amb_yard_begin(double scale, double cell_z, double end, amble_allocator allocator,
                    amble_error *error) {
    amble_grid_def def = amble_grid_defaults();
    def.columns = 2 * cells_in(LANE_WIDTH / 2 + VERGE, CELL_X) + 1;
    def.rows = 2 * cells_in(end + RUN_OUT, cell_z) + 1;
    def.cell_x = CELL_X * scale;
    def.cell_z = cell_z * scale;
    def.allocator = allocator;
    return (Yard){.grid = amb_grid_begin(&def, error), .scale = scale, .cell_z = cell_z};
}

Plot amb_lane_between(double start, double end) {
    return (Plot){-LANE_WIDTH / 2, LANE_WIDTH / 2, start, end};
}

void amb_lay_block(const Yard *yard, Plot plot, Top top) {
    const amble_grid *shape = &yard->grid->shape;
    float *origin = &yard->grid->heights[shape->rows / 2 * shape->columns + shape->columns / 2];
    int first_column = cells_in(plot.low_x, CELL_X), last_column = cells_in(plot.high_x, CELL_X);
    int last_row = cells_in(plot.end, yard->cell_z);
    for (int row = cells_in(plot.start, yard->cell_z); row <= last_row; row++) {
        double z = row * yard->cell_z - (plot.start + plot.end) / 2;
        for (int column = first_column; column <= last_column; column++) {
            double x = column * CELL_X - (plot.low_x + plot.high_x) / 2;
            origin[row * shape->columns + column] =
                (float)(yard->scale * (top.height + top.slope_x * x + top.slope_z * z));
        }
    }
}

void amb_dig_pit(const Yard *yard, Plot plot, double depth) {
    Plot floor = {plot.low_x + CELL_X, plot.high_x - CELL_X, plot.start + yard->cell_z,
                  plot.end - yard->cell_z};
    amb_lay_block(yard, floor, (Top){.height = -depth});
}

void amb_lay_log(const Yard *yard, double start, double thickness) {
    int slices = cells_in(thickness, yard->cell_z);
    for (int i = 0; i <= slices; i++) {
        double across = 2.0 * i / slices - 1, z = start + i * yard->cell_z;
        amb_lay_block(yard, amb_lane_between(z, z),
                      (Top){.height = thickness / 2 * (1 + sqrt(1 - across * across))});
    }
}

void amb_lay_stairs(const Yard *yard, Plot plot, Flight flight) {
    for (int step = 0; step < flight.count; step++) {
        double up = plot.start + step * flight.tread, down = plot.end - step * flight.tread;
        double back = step == flight.count - 1 ? down : up + flight.tread;
        Top top = {.height = (step + 1) * flight.rise};
        amb_lay_block(yard, (Plot){plot.low_x, plot.high_x, up, back}, top);
        amb_lay_block(yard, (Plot){plot.low_x, plot.high_x, down - (back - up), down}, top);
    }
}

void amb_lay_ramps(const Yard *yard, Plot plot, double degrees, double length) {
    Turn slope = turn_of((float)degrees * RADIANS_PER_DEGREE);
    double rise = (double)(slope.sin / slope.cos) * yard->cell_z; /* over one cell */
    int rows = cells_in(plot.end - plot.start, yard->cell_z),
        climb = cells_in(length, yard->cell_z);
    for (int row = 0; row <= rows; row++) {
        int from_end = row < rows - row ? row : rows - row;
        double z = plot.start + row * yard->cell_z;
        amb_lay_block(yard, (Plot){plot.low_x, plot.high_x, z, z},
                      (Top){.height = rise * (from_end < climb ? from_end : climb)});
    }
}
