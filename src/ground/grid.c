/* Ground made of a regular grid of heights, two triangles to a cell. */
#include "ground/grid.h"

#include <math.h>

#include "base/error.h"
#include "base/lane.h"
#include "base/memory.h"

#define SMALLEST_CELL 1e-6 /* metres */
#define LARGEST_CELL 1e6

static const GroundKind grid_kind = {
    .heights = amb_grid_heights, .hits = amb_grid_hits, .probe = amb_grid_probe};

const amble_grid *amble_ground_grid(const amble_ground *ground) {
    return ground && ground->kind == &grid_kind ? &((const Grid *)ground)->shape : NULL;
}

static bool is_cell_size(double metres) {
    return metres >= SMALLEST_CELL && metres <= LARGEST_CELL;
}

static bool check_dimensions(const amble_grid_def *def, amble_error *error) {
    if (def->columns < 2 || def->rows < 2)
        return amb_fail(error, AMBLE_INVALID, "a grid needs at least 2 x 2 samples, not %d x %d",
                        def->columns, def->rows);
    if (def->columns > AMBLE_MAX_GRID_SAMPLES / def->rows)
        return amb_fail(error, AMBLE_LIMIT, "a grid of %d x %d samples is past the limit of %d",
                        def->columns, def->rows, AMBLE_MAX_GRID_SAMPLES);
    if (!is_cell_size(def->cell_x) || !is_cell_size(def->cell_z))
        return amb_fail(error, AMBLE_INVALID,
                        "a grid's cells must be from %g to %g metres a side, not %g x %g",
                        SMALLEST_CELL, LARGEST_CELL, def->cell_x, def->cell_z);
    return true;
}

static size_t height_bytes(int columns, int rows) {
    return (size_t)columns * (size_t)rows * sizeof(float);
}

Grid *amb_grid_begin(const amble_grid_def *def, amble_error *error) {
    if (!check_dimensions(def, error))
        return NULL;
    size_t bytes = sizeof(Grid) + height_bytes(def->columns, def->rows);
    Grid *grid = amb_allocate(&def->allocator, 1, bytes, error);
    if (!grid)
        return NULL;
    grid->ground = (amble_ground){&grid_kind, def->allocator, NULL, false};
    grid->shape = (amble_grid){def->columns,  def->rows, def->cell_x, def->cell_z,
                               grid->heights, INFINITY,  -INFINITY};
    grid->columns_per_metre = 1 / def->cell_x;
    grid->rows_per_metre = 1 / def->cell_z;
    return grid;
}

static bool find_range(amble_grid *shape, amble_error *error) {
    for (int i = 0; i < shape->columns * shape->rows; i++) {
        float height = shape->heights[i];
        if (height >= shape->lowest && height <= shape->highest)
            continue;
        if (fabsf(height) > GREATEST_HEIGHT)
            return amb_fail(error, AMBLE_INVALID,
                            "the height at row %d, column %d is %g, which is beyond %g metres",
                            i / shape->columns + 1, i % shape->columns + 1, (double)height,
                            (double)GREATEST_HEIGHT);
        /* These keep their second argument when the first is a hole's NaN. */
        shape->lowest = lesser(height, shape->lowest);
        shape->highest = greater(height, shape->highest);
    }
    if (shape->lowest > shape->highest)
        return amb_fail(error, AMBLE_NO_GROUND, "every sample of the grid is a hole");
    return true;
}

amble_ground *amb_grid_finish(Grid *grid, amble_error *error) {
    if (find_range(&grid->shape, error))
        return &grid->ground;
    amble_ground_destroy(&grid->ground);
    return NULL;
}

amble_ground *amble_grid_create(const amble_grid_def *def, amble_error *error) {
    amble_grid_def known = amble_grid_defaults();
    if (!amb_read_sized(&known, def, "grid definition", error))
        return NULL;
    if (!known.heights && !known.fill) {
        amb_fail(error, AMBLE_INVALID, "the grid's heights are null");
        return NULL;
    }
    Grid *grid = amb_grid_begin(&known, error);
    if (!grid)
        return NULL;
    if (known.heights) {
        memcpy(grid->heights, known.heights, height_bytes(known.columns, known.rows));
    } else if (!known.fill(known.context, grid->heights, error)) {
        amble_ground_destroy(&grid->ground);
        return NULL;
    }
    return amb_grid_finish(grid, error);
}
