/* Looking down on a grid, four points at a time: the planner asks about a hundred for each step. */
#define AMB_LANES 4

#include "base/vector.h"
#include "ground/grid.h"

#define FURTHEST_ORIGIN 1e9 /* cells; one beyond this is as far off the grid as that */
#define EDGE_SLACK 1e-7     /* of the grid's width: an offset meant for its edge may round past */

/* One side of the grid, counted in cells from the one that the origin is in. Floats are then as
 * precise anywhere on it. */
typedef struct {
    int origin_cell;
    float start, per_metre;
    float first_cell, last_cell;
    float low, high; /* the edges, with their slack */
} Side;

typedef struct {
    lane_mask cell, on_grid;
    lane fraction;
} Readings;

AMB_INLINE Side side_from(double origin, double per_metre, int samples) {
    double cells = origin * per_metre + 0.5 * (samples - 1), slack = EDGE_SLACK * samples;
    if (!(__builtin_fabs(cells) < FURTHEST_ORIGIN))
        cells = FURTHEST_ORIGIN;
    int whole = cells < 0 ? 0 : cells > samples - 2 ? samples - 2 : (int)cells;
    return (Side){.origin_cell = whole,
                  .start = (float)(cells - whole),
                  .per_metre = (float)per_metre,
                  .first_cell = (float)-whole,
                  .last_cell = (float)(samples - 2 - whole),
                  .low = (float)(-whole - slack),
                  .high = (float)(samples - 1 - whole + slack)};
}

/* The cell is always one of the grid's, even for NaN. */
AMB_INLINE Readings read_side(const Side *side, lane offset) {
    lane cells = side->start + offset * side->per_metre;
    lane inside = clamp(cells, side->first_cell, side->last_cell);
    lane_mask cell = __builtin_convertvector(inside, lane_mask);
    cell += __builtin_convertvector(cell, lane) > inside; /* true is -1, which rounds down */
    return (Readings){cell + side->origin_cell, (cells >= side->low) & (cells <= side->high),
                      cells - __builtin_convertvector(cell, lane)};
}

/* Two samples that lie side by side in a row, for each of four cells. */
typedef struct {
    lane first, next;
} Pairs;

typedef double TwoPairs __attribute__((vector_size(16)));

/* A pair is moved as one double, which is never computed with. */
AMB_INLINE lane load_pairs(const float *a, const float *b) {
    double low, high;
    memcpy(&low, a, sizeof low);
    memcpy(&high, b, sizeof high);
    return (lane)(TwoPairs){low, high};
}

AMB_INLINE Pairs gather(const float *samples, lane_mask at) {
    lane low = load_pairs(samples + at[0], samples + at[1]);
    lane high = load_pairs(samples + at[2], samples + at[3]);
    return (Pairs){__builtin_shufflevector(low, high, 0, 2, 4, 6),
                   __builtin_shufflevector(low, high, 1, 3, 5, 7)};
}

typedef struct {
    const Grid *grid;
    Side x, z;
    float level, rest_of_level; /* the origin's height, as the sum of two floats */
} Batch;

AMB_INLINE Batch batch_from(const amble_ground *ground, amble_point origin) {
    const Grid *grid = (const Grid *)ground;
    float level = (float)origin.y;
    return (Batch){grid, side_from(origin.x, grid->columns_per_metre, grid->shape.columns),
                   side_from(origin.z, grid->rows_per_metre, grid->shape.rows), level,
                   (float)(origin.y - (double)level)};
}

/* The way over a triangle: from its cell's first corner along one side, then along the next. */
typedef struct {
    lane height; /* above the query's origin */
    lane first_rise, second_rise;
    lane_mask x_first;
} Crossings;

/* It uses each triangle's three corners alone, so a hole's NaN spreads no further. */
AMB_INLINE Crossings look_down(const Batch *batch, lane offset_x, lane offset_z) {
    Readings x = read_side(&batch->x, offset_x), z = read_side(&batch->z, offset_z);
    int columns = batch->grid->shape.columns;
    lane_mask at = z.cell * columns + x.cell, x_first = x.fraction > z.fraction;
    Pairs row = gather(batch->grid->heights, at),
          below = gather(batch->grid->heights + columns, at);
    lane first = row.first, corner = pick(x_first, row.next, below.first), last = below.next;
    lane climb = greater(x.fraction, z.fraction) * (corner - first) +
                 lesser(z.fraction, x.fraction) * (last - corner);
    lane height = (first - batch->level) - batch->rest_of_level + climb;
    return (Crossings){pick(x.on_grid & z.on_grid, height, splat(__builtin_nanf(""))),
                       corner - first, last - corner, x_first};
}

/* The last of a batch may be fewer than four, and then one of them is repeated. */
AMB_INLINE lane load_some(const float *values, int count) {
    return (lane){values[0], values[count > 1], values[count > 2 ? 2 : 0], values[0]};
}

void amb_grid_probe(const amble_ground *ground, amble_point origin, float unit,
                    const Probes *probes, float *heights) {
    Batch batch = batch_from(ground, origin);
    float per_unit = 1 / unit;
    int done = 0, count = probes->count;
    for (; done + AMB_LANES <= count; done += AMB_LANES) {
        lane x = load_lanes(probes->x + done), z = load_lanes(probes->z + done);
        store_lanes(heights + done, look_down(&batch, x * unit, z * unit).height * per_unit);
    }
    if (done == count)
        return;
    lane x = load_some(probes->x + done, count - done),
         z = load_some(probes->z + done, count - done);
    lane rest = look_down(&batch, x * unit, z * unit).height * per_unit;
    for (int i = 0; i < AMB_LANES - 1 && done + i < count; i++)
        heights[done + i] = rest[i];
}

static Crossings look_down_on_some(const Batch *batch, const amble_vec3 *offsets, int count) {
    lane x = splat(0), z = splat(0);
    for (int i = 0; i < AMB_LANES; i++) {
        x[i] = offsets[i < count ? i : 0].x;
        z[i] = offsets[i < count ? i : 0].z;
    }
    return look_down(batch, x, z);
}

void amb_grid_heights(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                      float *heights, int count) {
    Batch batch = batch_from(ground, origin);
    for (int done = 0; done < count; done += AMB_LANES) {
        lane four = look_down_on_some(&batch, offsets + done, count - done).height;
        for (int i = 0; i < AMB_LANES && done + i < count; i++)
            heights[done + i] = four[i];
    }
}

void amb_grid_hits(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                   amble_hit *hits, int count) {
    Batch batch = batch_from(ground, origin);
    for (int done = 0; done < count; done += AMB_LANES) {
        Crossings four = look_down_on_some(&batch, offsets + done, count - done);
        lane rise_x = pick(four.x_first, four.first_rise, four.second_rise);
        lane rise_z = pick(four.x_first, four.second_rise, four.first_rise);
        Vec normal = normalized(
            (Vec){0 - rise_x * batch.x.per_metre, splat(1), 0 - rise_z * batch.z.per_metre});
        for (int i = 0; i < AMB_LANES && done + i < count; i++) {
            amble_vec3 up = {0, 1, 0}, tilted = {normal.x[i], normal.y[i], normal.z[i]};
            hits[done + i] = (amble_hit){.height = four.height[i],
                                         .normal = __builtin_isnan(four.height[i]) ? up : tilted};
        }
    }
}
