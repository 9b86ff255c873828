/* The obstacle course: one of each kind of hard ground, each within what a walker can cross by
 * default, with level ground between them. Lengths are in leg lengths. */
#include "base/error.h"
#include "ground/random.h"
#include "ground/yard.h"

#define PIT_DEPTH 0.8
#define LOG_SPACING 1.8
#define RUBBLE_LENGTH 0.65 /* of a block, along the lane */
#define RUBBLE_TILT 0.015f
#define STONE_LENGTH 0.7
#define STONE_GAP 0.2
#define STONE_ROWS 5

static void lay_stairs(const Yard *yard, Plot plot) {
    amb_lay_stairs(yard, plot, (Flight){.rise = 0.18, .tread = 0.5, .count = 4});
}

static void lay_ramps(const Yard *yard, Plot plot) {
    amb_lay_ramps(yard, plot, 20, 2);
}

static void lay_logs(const Yard *yard, Plot plot) {
    static const double thicknesses[] = {0.15, 0.175, 0.2};
    for (int i = 0; i < 3; i++)
        amb_lay_log(yard, plot.start + i * LOG_SPACING, thicknesses[i]);
}

static void dig_gap(const Yard *yard, Plot plot) {
    amb_dig_pit(yard, plot, PIT_DEPTH);
}

/* With its tilt, no corner passes 0 or 0.12. */
static void lay_rubble_block(const Yard *yard, Plot block, bool stands_proud, Random *random) {
    Top top;
    top.height =
        (double)(stands_proud ? between(random, 0.08f, 0.105f) : between(random, 0.015f, 0.04f));
    top.slope_x = (double)between(random, -RUBBLE_TILT, RUBBLE_TILT);
    top.slope_z = (double)between(random, -RUBBLE_TILT, RUBBLE_TILT);
    amb_lay_block(yard, block, top);
}

/* Rows of blocks of random widths, high and low in turn. The last of a row takes what is too narrow
 * to be another. */
static void lay_rubble(const Yard *yard, Plot plot) {
    Random random = {yard->seed};
    const float narrowest = 0.55f, widest = 0.85f;
    for (int row = 0; plot.start + (row + 0.5) * RUBBLE_LENGTH < plot.end; row++) {
        double start = plot.start + row * RUBBLE_LENGTH;
        Plot block = {plot.low_x, plot.low_x, start, start + RUBBLE_LENGTH};
        for (int count = 0; block.high_x < plot.high_x; count++) {
            block.low_x = block.high_x;
            block.high_x += (double)between(&random, narrowest, widest);
            if (plot.high_x - block.high_x < (double)narrowest)
                block.high_x = plot.high_x;
            lay_rubble_block(yard, block, (row + count) % 2, &random);
        }
    }
}

/* Three to a row. The middle one is wide enough for a body that sprawls. */
static void lay_stones(const Yard *yard, Plot plot) {
    static const struct {
        double low_x, high_x, height;
    } middles[STONE_ROWS] = {
        {-1.2, 1, 0.02}, {-1, 1.2, 0.06}, {-1.15, 1.05, 0.01}, {-1, 1.15, 0.07}, {-1.2, 1, 0.03}};
    amb_dig_pit(yard, (Plot){plot.low_x - STONE_GAP, plot.high_x + STONE_GAP, plot.start, plot.end},
                PIT_DEPTH);
    for (int row = 0; row < STONE_ROWS; row++) {
        double start = plot.start + STONE_GAP + row * (STONE_LENGTH + STONE_GAP);
        double end = start + STONE_LENGTH, low_x = middles[row].low_x, high_x = middles[row].high_x;
        Top flank = {.height = middles[(row + 1) % STONE_ROWS].height};
        amb_lay_block(yard, (Plot){low_x, high_x, start, end},
                      (Top){.height = middles[row].height});
        amb_lay_block(yard, (Plot){plot.low_x, low_x - STONE_GAP, start, end}, flank);
        amb_lay_block(yard, (Plot){high_x + STONE_GAP, plot.high_x, start, end}, flank);
    }
}

static const struct {
    amble_obstacle obstacle;
    void (*lay)(const Yard *yard, Plot plot); /* or NULL to leave it level */
} stretches[] = {
    {{"stairs", RUN_UP, 9, LANE_WIDTH}, lay_stairs},
    {{"ramps", 11, 16.5, LANE_WIDTH}, lay_ramps},
    {{"logs", 18.5, 22.3, LANE_WIDTH}, lay_logs},
    {{"gap", 24.2, 24.5, LANE_WIDTH}, dig_gap},
    {{"rubble", 26.5, 30.4, LANE_WIDTH}, lay_rubble},
    {{"stones", 32.3, 37, LANE_WIDTH}, lay_stones},
    {{"platform", 39, 45, LANE_WIDTH}, NULL},
};
enum {
    STRETCH_COUNT = sizeof stretches / sizeof *stretches
};

const amble_obstacle *amble_course_obstacle(int index) {
    return index >= 0 && index < STRETCH_COUNT ? &stretches[index].obstacle : NULL;
}

amble_ground *amble_course_create(const amble_course_def *def, amble_error *error) {
    amble_course_def course = amble_course_defaults();
    if (!amb_read_sized(&course, def, "course definition", error) ||
        !amb_check_scale(course.scale, error))
        return NULL;
    double end = stretches[STRETCH_COUNT - 1].obstacle.end;
    Yard yard = amb_yard_begin(course.scale, YARD_CELL, end, course.allocator, error);
    if (!yard.grid)
        return NULL;
    yard.seed = course.seed;
    for (int i = 0; i < STRETCH_COUNT; i++) {
        const amble_obstacle *obstacle = &stretches[i].obstacle;
        if (stretches[i].lay)
            stretches[i].lay(&yard, amb_lane_between(obstacle->start, obstacle->end));
    }
    return amb_grid_finish(yard.grid, error);
}
