/* Stairs and ramps that go up, over a landing and down again. Lengths are in leg lengths. */
#include <math.h>

#include "base/error.h"
#include "ground/yard.h"

#define LANDING 3.0
#define USUAL_RISE 0.18
#define USUAL_TREAD 0.5
#define USUAL_RAMP 4.0
#define TALLEST_RISE 10.0
#define SHORTEST_TREAD 0.05
#define LONGEST_TREAD 10.0
#define SHORTEST_RAMP 0.1
#define LONGEST_RAMP 1000.0
#define STEEPEST_RAMP 80.0 /* degrees */

static double given_or(double metres, double usual, double scale) {
    return metres == 0 ? usual * scale : metres;
}

/* The largest cell that goes into a length a whole number of times. */
static double cell_that_divides(double length) {
    return length / ceil(length / YARD_CELL - 1e-6);
}

static double whole_cells(double length, double cell) {
    return cell * floor(length / cell + 0.5);
}

/* Room for a climb of this length at each end of the landing. */
static Plot plot_for(double climb, double cell) {
    double start = whole_cells(RUN_UP, cell);
    return amb_lane_between(start, start + 2 * climb + whole_cells(LANDING, cell));
}

static bool read_stairs(amble_stairs_def *stairs, const amble_stairs_def *def, amble_error *error) {
    if (!amb_read_sized(stairs, def, "stairs definition", error))
        return false;
    double scale = stairs->scale;
    stairs->rise = given_or(stairs->rise, USUAL_RISE, scale);
    stairs->tread = given_or(stairs->tread, USUAL_TREAD, scale);
    return amb_check_scale(scale, error) &&
           amb_check_range("rise", stairs->rise, 0, TALLEST_RISE * scale, "metres", error) &&
           amb_check_range("tread", stairs->tread, SHORTEST_TREAD * scale, LONGEST_TREAD * scale,
                           "metres", error) &&
           amb_check_range("count", stairs->count, 1, AMBLE_MAX_STAIRS, "risers", error);
}

amble_ground *amble_stairs_create(const amble_stairs_def *def, amble_error *error) {
    amble_stairs_def stairs = amble_stairs_defaults();
    if (!read_stairs(&stairs, def, error))
        return NULL;
    Flight flight = {stairs.rise / stairs.scale, stairs.tread / stairs.scale, stairs.count};
    double cell = cell_that_divides(flight.tread);
    Plot plot = plot_for((flight.count - 1) * flight.tread, cell);
    Yard yard = amb_yard_begin(stairs.scale, cell, plot.end, stairs.allocator, error);
    if (!yard.grid)
        return NULL;
    amb_lay_stairs(&yard, plot, flight);
    return amb_grid_finish(yard.grid, error);
}

static bool read_ramp(amble_ramp_def *ramp, const amble_ramp_def *def, amble_error *error) {
    if (!amb_read_sized(ramp, def, "ramp definition", error))
        return false;
    double scale = ramp->scale;
    ramp->length = given_or(ramp->length, USUAL_RAMP, scale);
    return amb_check_scale(scale, error) &&
           amb_check_range("slope", ramp->slope, 0, STEEPEST_RAMP, "degrees", error) &&
           amb_check_range("length", ramp->length, SHORTEST_RAMP * scale, LONGEST_RAMP * scale,
                           "metres", error);
}

amble_ground *amble_ramp_create(const amble_ramp_def *def, amble_error *error) {
    amble_ramp_def ramp = amble_ramp_defaults();
    if (!read_ramp(&ramp, def, error))
        return NULL;
    double length = ramp.length / ramp.scale, cell = cell_that_divides(length);
    Plot plot = plot_for(length, cell);
    Yard yard = amb_yard_begin(ramp.scale, cell, plot.end, ramp.allocator, error);
    if (!yard.grid)
        return NULL;
    amb_lay_ramps(&yard, plot, ramp.slope, length);
    return amb_grid_finish(yard.grid, error);
}
