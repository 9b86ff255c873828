/* Ground made of a regular grid of heights, two triangles to a cell. */
#include "ground/grid.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/vector.h"

#define SMALLEST_CELL 1e-6 /* metres */
#define LARGEST_CELL 1e6
/* Of the grid's width. Offsets are floats, so one meant for the very edge may round past it. */
#define EDGE_SLACK 1e-7

/* Finds samples along one side of the grid. In doubles, which are as quick as floats one at a time
 * and keep their precision anywhere on it. */
typedef struct {
    double start;     /* the query's origin, in cells from the middle */
    double per_metre; /* cells */
    double half;      /* cells from the middle to the edge */
    double bound;     /* the same, with the slack */
    int last_cell;
} Ruler;

typedef struct {
    const Grid *grid;
    Ruler x, z;
    double origin_y;
} Query;

typedef struct {
    int cell;
    float fraction;
} Reading;

/* The way over a triangle: from its cell's first corner along one side, then along the next. */
typedef struct {
    float height; /* above the query's origin */
    float first_rise, second_rise;
    bool x_first;
} Crossing;

static Ruler ruler_along(double origin, double per_metre, int samples) {
    double half = 0.5 * (samples - 1);
    return (Ruler){origin * per_metre, per_metre, half, half * (1 + 2 * EDGE_SLACK), samples - 2};
}

/* False off the grid, and for NaN. */
AMB_INLINE bool read_ruler(const Ruler *ruler, float offset, Reading *reading) {
    double from_middle = ruler->start + (double)offset * ruler->per_metre;
    if (!(fabs(from_middle) <= ruler->bound))
        return false;
    double cells = from_middle + ruler->half;
    int cell = (int)cells;
    cell = cell < ruler->last_cell ? cell : ruler->last_cell;
    cell = cell > 0 ? cell : 0;
    *reading = (Reading){cell, (float)(cells - cell)};
    return true;
}

/* It reads the triangle's three corners alone, so a hole's NaN spreads no further than it should.
 */
AMB_INLINE Crossing cross_triangle(const Grid *grid, Reading x, Reading z, double origin_y) {
    ptrdiff_t columns = grid->shape.columns;
    const float *first = &grid->heights[z.cell * columns + x.cell];
    bool x_first = x.fraction > z.fraction;
    float corner = first[columns - x_first * (columns - 1)];
    float first_rise = corner - *first, second_rise = first[columns + 1] - corner;
    float climb =
        greater(x.fraction, z.fraction) * first_rise + lesser(z.fraction, x.fraction) * second_rise;
    return (Crossing){(float)((double)*first - origin_y) + climb, first_rise, second_rise, x_first};
}

static amble_vec3 normal_of(const Grid *grid, Crossing crossing) {
    if (isnan(crossing.height))
        return (amble_vec3){0, 1, 0};
    float rise_x = crossing.x_first ? crossing.first_rise : crossing.second_rise;
    float rise_z = crossing.x_first ? crossing.second_rise : crossing.first_rise;
    return vec3_from(normalized((Vec){0 - rise_x * (float)grid->columns_per_metre, 1,
                                      0 - rise_z * (float)grid->rows_per_metre}));
}

static Query query_from(const amble_ground *ground, amble_point origin) {
    const Grid *grid = (const Grid *)ground;
    return (Query){grid, ruler_along(origin.x, grid->columns_per_metre, grid->shape.columns),
                   ruler_along(origin.z, grid->rows_per_metre, grid->shape.rows), origin.y};
}

AMB_INLINE Crossing look_down(const Query *query, amble_vec3 offset) {
    Reading x, z;
    if (read_ruler(&query->x, offset.x, &x) && read_ruler(&query->z, offset.z, &z))
        return cross_triangle(query->grid, x, z, query->origin_y);
    return (Crossing){.height = NAN};
}

static void grid_heights(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                         float *heights, int count) {
    Query query = query_from(ground, origin);
    for (int i = 0; i < count; i++)
        heights[i] = look_down(&query, offsets[i]).height;
}

static void grid_hits(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                      amble_hit *hits, int count) {
    Query query = query_from(ground, origin);
    for (int i = 0; i < count; i++) {
        Crossing crossing = look_down(&query, offsets[i]);
        hits[i] = (amble_hit){.height = crossing.height, .normal = normal_of(query.grid, crossing)};
    }
}

static const GroundKind grid_kind = {.heights = grid_heights, .hits = grid_hits};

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
    grid->ground = (amble_ground){&grid_kind, def->allocator};
    grid->shape = (amble_grid){def->columns,  def->rows, def->cell_x, def->cell_z,
                               grid->heights, INFINITY,  -INFINITY};
    grid->columns_per_metre = 1 / def->cell_x;
    grid->rows_per_metre = 1 / def->cell_z;
    return grid;
}

static bool find_range(amble_grid *shape, amble_error *error) {
    for (int i = 0; i < shape->columns * shape->rows; i++) {
        float height = shape->heights[i];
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
    if (!known.heights) {
        amb_fail(error, AMBLE_INVALID, "the grid's heights are null");
        return NULL;
    }
    Grid *grid = amb_grid_begin(&known, error);
    if (!grid)
        return NULL;
    memcpy(grid->heights, known.heights, height_bytes(known.columns, known.rows));
    return amb_grid_finish(grid, error);
}
