/* The hill generator.
 *
 * Random points of a level field get a slight rise. With each pass every summit climbs, its ridges
 * creep outward and fork, and its flanks spread until they meet a neighbour's in a valley. Swells,
 * knolls and roughness grow alongside. Each of these is a formula of the hill's age, so any number
 * of passes takes about the same time, and one more pass is the same landscape a little older.
 *
 * Lengths are in cells throughout, and positions are measured from the middle of the field. */
#include <math.h>

#include "base/error.h"
#include "base/lane.h"
#include "ground/grid.h"
#include "ground/random.h"

#define MATURE_PASSES 40.0f /* the age that the figures below describe */
#define SUMMIT_SPACING 56   /* about a flank's reach, so that neighbours meet in valleys */
#define SUMMIT_REACH 50.0f  /* from the tallest summit to the foot of its flank */
#define FLANK_SLOPE 0.37f   /* 20 degrees: a climb, but one that can be walked */
#define REPOSE_SLOPE 0.52f  /* anything steeper is buried in its own scree */
#define FOOT_WIDTH 5.0f     /* over which a flank eases into the plain */
#define RIDGES_PER_SUMMIT 3
#define FORK_DEPTH 2      /* ridges have spurs, and those have spurs that have none */
#define BEND_MEMORY 0.85f /* the share of its bend that a ridge keeps in a cell, so it sweeps */
#define WEATHERING 0.42f  /* the share of its own height that a sample keeps in each smoothing */
#define STEEPNESS_AT_BIRTH 0.4f /* squared, as a share of a mature hill's */
#define STEEPNESS_GAINED 0.6f   /* the rest, which comes with age */

/* What is left to chance is drawn evenly from one of these. */
typedef struct {
    float low, high;
} Range;

static const Range ANY_HEADING = {-PI, PI};
/* Shares of SUMMIT_REACH. The hill near the middle is always among the tall ones. */
static const Range VIGOUR = {0.3f, 1}, MIDDLE_VIGOUR = {0.75f, 1};
/* Spacings from the middle to that hill, so that walkers start on its lower flank. */
static const Range MIDDLE_DISTANCE = {0.45f, 0.6f};
static const Range RIDGE_FAN = {0.7f, 1.3f};       /* of an even share of the way round a summit */
static const Range RIDGE_DESCENT = {0.25f, 0.6f};  /* of a flank's, so that a ridge stands out */
static const Range RIDGE_WANDER = {-0.05f, 0.05f}; /* radians a cell, added to its bend */
static const Range FORK_GAP = {6, 16};             /* cells, which leave room for a gully */
static const Range SPUR_ANGLE = {0.8f, 1.4f};      /* radians from its ridge, and so downhill */
static const Range SPUR_DESCENT = {0.2f, 0.5f};    /* of the way from its ridge's to a flank's */
static const Range MOUND_LENGTH = {0.7f, 1.3f};    /* spacings to each end, so that they overlap */
static const Range MOUND_WIDTH = {0.55f, 1};       /* of its length */
static const Range MOUND_RISE = {-0.6f, 1};        /* of its layer's; below 0 it is a hollow */

static float draw(Random *random, Range range) {
    return between(random, range.low, range.high);
}

typedef struct {
    float *heights;
    int samples;
    float middle;
    uint32_t seed;
    float age; /* 1 when mature */
} Field;

/* ---- Sowing ---------------------------------------------------------------------------------- */

typedef struct {
    float x, z;
    Random random;
} Seedling;

/* One random point in a square plot. Plots keep hills from clumping or leaving the middle bare. */
static Seedling sow(const Field *field, int spacing, int plot_x, int plot_z) {
    Random layer = {(uint64_t)field->seed << 32 | (uint32_t)spacing};
    Random random = {next_bits(&layer) ^ ((uint64_t)(uint32_t)plot_x << 32 | (uint32_t)plot_z)};
    float x = (float)spacing * ((float)plot_x + between(&random, 0, 1));
    float z = (float)spacing * ((float)plot_z + between(&random, 0, 1));
    return (Seedling){x, z, random};
}

/* Walkers start in the middle, so one hill always stands within sight of it. */
static Seedling sow_near_middle(const Field *field) {
    Random random = {~(uint64_t)field->seed};
    Turn bearing = turn_of(draw(&random, ANY_HEADING));
    float distance = SUMMIT_SPACING * draw(&random, MIDDLE_DISTANCE);
    return (Seedling){distance * bearing.sin, distance * bearing.cos, random};
}

/* Plots from the middle to just past the edge. */
static int plots_each_way(const Field *field, int spacing) {
    return field->samples / 2 / spacing + 2;
}

static float *sample_at(const Field *field, int column, int row) {
    return &field->heights[(ptrdiff_t)row * field->samples + column];
}

static int nearest_sample(const Field *field, float position) {
    return (int)clamp(position + field->middle + 0.5f, 0, (float)(field->samples - 1));
}

/* ---- Ridges and flanks ----------------------------------------------------------------------- */

/* Until they are shaped, hills are held as reach: how much further their flanks will spread. */
typedef struct {
    float x, z, heading, reach;
    float descent; /* reach lost for each cell along it; a flank loses 1 */
    Random random;
} Ridge;

/* A point beyond the edge raises the nearest sample by what is left of its reach there. */
static void raise_point(const Field *field, float x, float z, float reach) {
    int column = nearest_sample(field, x), row = nearest_sample(field, z);
    float beyond = square_root(square(x + field->middle - (float)column) +
                               square(z + field->middle - (float)row));
    float *sample = sample_at(field, column, row);
    *sample = greater(*sample, reach - beyond);
}

/* Wanders downhill a cell at a time, and throws off steeper spurs to alternate sides. */
static void grow_ridge(const Field *field, Ridge ridge, int forks_left) {
    Random *random = &ridge.random;
    float bend = 0, side = between(random, -1, 1) < 0 ? -1 : 1;
    float until_fork = draw(random, FORK_GAP);
    while (ridge.reach > 0) {
        raise_point(field, ridge.x, ridge.z, ridge.reach);
        bend = BEND_MEMORY * bend + draw(random, RIDGE_WANDER);
        ridge.heading += bend;
        Turn direction = turn_of(ridge.heading);
        ridge.x += direction.sin;
        ridge.z += direction.cos;
        ridge.reach -= ridge.descent;
        until_fork -= 1;
        if (until_fork > 0 || forks_left == 0)
            continue;
        Ridge spur = ridge;
        spur.heading += side * draw(random, SPUR_ANGLE);
        spur.descent = mix(ridge.descent, 1, draw(random, SPUR_DESCENT));
        spur.random = offshoot(random);
        grow_ridge(field, spur, forks_left - 1);
        side = -side;
        until_fork = draw(random, FORK_GAP);
    }
}

static void grow_summit(const Field *field, Seedling seedling, Range vigours) {
    Random *random = &seedling.random;
    float vigour = draw(random, vigours);
    Ridge ridge = {.x = seedling.x, .z = seedling.z, .heading = draw(random, ANY_HEADING)};
    ridge.reach = SUMMIT_REACH * vigour * square_root(field->age);
    for (int i = 0; i < RIDGES_PER_SUMMIT; i++) {
        ridge.heading += draw(random, RIDGE_FAN) * (2 * PI / RIDGES_PER_SUMMIT);
        ridge.descent = draw(random, RIDGE_DESCENT);
        ridge.random = offshoot(random);
        grow_ridge(field, ridge, FORK_DEPTH);
    }
}

/* The reach of a flank that falls by 1 a cell and passes through two neighbours at right angles. */
static float reach_below(float a, float b) {
    float gap = a - b;
    return absolute(gap) >= 1 ? greater(a, b) - 1 : 0.5f * (a + b - square_root(2 - gap * gap));
}

static void spread_toward_corner(const Field *field, int step_x, int step_z) {
    int last = field->samples - 1;
    for (int j = 0; j <= last; j++) {
        int row = step_z > 0 ? j : last - j;
        float *heights = sample_at(field, 0, row);
        const float *last_row = j > 0 ? sample_at(field, 0, row - step_z) : heights;
        float behind = -INFINITY;
        for (int i = 0; i <= last; i++) {
            int column = step_x > 0 ? i : last - i;
            behind = greater(heights[column], reach_below(behind, last_row[column]));
            heights[column] = behind;
        }
    }
}

/* Fills in under every sample until nothing falls by more than 1 a cell. One sweep toward each
 * corner solves this, the eikonal equation. */
static void spread_flanks(const Field *field) {
    for (int corner = 0; corner < 4; corner++)
        spread_toward_corner(field, corner & 1 ? -1 : 1, corner & 2 ? -1 : 1);
}

/* Smooths along a line of samples and back, which rounds crests and gullies in place. */
static void weather_line(float *line, ptrdiff_t stride, int count) {
    for (int i = 1; i < count; i++)
        line[i * stride] = mix(line[(i - 1) * stride], line[i * stride], WEATHERING);
    for (int i = count - 2; i >= 0; i--)
        line[i * stride] = mix(line[(i + 1) * stride], line[i * stride], WEATHERING);
}

/* From reach to height. */
static void shape_flanks(const Field *field) {
    for (int i = 0; i < field->samples * field->samples; i++) {
        float reach = field->heights[i];
        field->heights[i] = FLANK_SLOPE * reach * reach / (reach + FOOT_WIDTH);
    }
}

static void grow_hills(const Field *field) {
    int plots = plots_each_way(field, SUMMIT_SPACING), samples = field->samples;
    for (int z = -plots; z < plots; z++)
        for (int x = -plots; x < plots; x++)
            grow_summit(field, sow(field, SUMMIT_SPACING, x, z), VIGOUR);
    grow_summit(field, sow_near_middle(field), MIDDLE_VIGOUR);
    spread_flanks(field);
    shape_flanks(field);
    for (int row = 0; row < samples; row++)
        weather_line(sample_at(field, 0, row), 1, samples);
    for (int column = 0; column < samples; column++)
        weather_line(sample_at(field, column, 0), samples, samples);
}

/* ---- Mounds ---------------------------------------------------------------------------------- */

/* Oval mounds and hollows of one size, laid over the hills. */
typedef struct {
    int spacing;
    float rise; /* the most, over a mound's half-width */
} MoundLayer;

static const MoundLayer mound_layers[] = {
    {110, 0.07f}, /* swells, which give uplands and lowlands */
    {17, 0.07f},  /* knolls */
    {7, 0.045f},  /* hummocks */
    {3, 0.035f},  /* roughness */
};

static void grow_mound(const Field *field, MoundLayer layer, Seedling seedling) {
    Random *random = &seedling.random;
    float half_length = (float)layer.spacing * draw(random, MOUND_LENGTH);
    float half_width = half_length * draw(random, MOUND_WIDTH);
    float rise = half_width * layer.rise * draw(random, MOUND_RISE) * at_most(field->age, 1);
    Turn lie = turn_of(between(random, 0, PI));
    float per_length = 1 / half_length, per_width = 1 / half_width;
    int first_column = nearest_sample(field, seedling.x - half_length);
    int last_column = nearest_sample(field, seedling.x + half_length);
    int last_row = nearest_sample(field, seedling.z + half_length);
    for (int row = nearest_sample(field, seedling.z - half_length); row <= last_row; row++) {
        float *heights = sample_at(field, 0, row), z = (float)row - field->middle - seedling.z;
        for (int column = first_column; column <= last_column; column++) {
            float x = (float)column - field->middle - seedling.x;
            float along = (x * lie.sin + z * lie.cos) * per_length;
            float across = (x * lie.cos - z * lie.sin) * per_width;
            heights[column] += rise * square(at_least(1 - along * along - across * across, 0));
        }
    }
}

static void grow_mounds(const Field *field, MoundLayer layer) {
    int plots = plots_each_way(field, layer.spacing);
    for (int z = -plots; z < plots; z++)
        for (int x = -plots; x < plots; x++)
            grow_mound(field, layer, sow(field, layer.spacing, x, z));
}

/* ---- The whole ------------------------------------------------------------------------------- */

static void scale_heights(const Field *field, float factor) {
    for (int i = 0; i < field->samples * field->samples; i++)
        field->heights[i] *= factor;
}

static void grow_landscape(const Field *field, float cell) {
    grow_hills(field);
    for (size_t i = 0; i < sizeof mound_layers / sizeof *mound_layers; i++)
        grow_mounds(field, mound_layers[i]);
    /* With the slope of repose as the unit, spreading buries whatever is steeper. */
    scale_heights(field, 1 / REPOSE_SLOPE);
    spread_flanks(field);
    /* Older is steeper as well as taller. */
    float steepness = square_root(STEEPNESS_AT_BIRTH + STEEPNESS_GAINED * field->age);
    scale_heights(field, REPOSE_SLOPE * steepness * cell);
}

amble_ground *amble_hills_create(const amble_hills_def *def, amble_error *error) {
    amble_hills_def hills = amble_hills_defaults();
    if (!amb_read_sized(&hills, def, "hills definition", error))
        return NULL;
    if (hills.passes < 0 || hills.passes > AMBLE_MAX_PASSES) {
        amb_fail(error, AMBLE_INVALID, "passes must be from 0 to %d, not %d", AMBLE_MAX_PASSES,
                 hills.passes);
        return NULL;
    }
    amble_grid_def level = amble_grid_defaults();
    level.columns = level.rows = hills.samples;
    level.cell_x = level.cell_z = hills.cell;
    level.allocator = hills.allocator;
    Grid *grid = amb_grid_begin(&level, error);
    if (!grid)
        return NULL;
    Field field = {grid->heights, hills.samples, 0.5f * (float)(hills.samples - 1), hills.seed,
                   (float)hills.passes / MATURE_PASSES};
    if (hills.passes > 0)
        grow_landscape(&field, (float)hills.cell);
    return amb_grid_finish(grid, error);
}
