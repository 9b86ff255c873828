/* Grounds of every kind. Bare lengths are in legs. */
#include "properties/specimens.h"

#define CLEARING 2.5f /* from the origin to the first obstacle */

enum {
    RUBBLE_SAMPLES = 65,
    TERRACE_TILES = 12, /* along each side */
    TILE_CORNERS = 6
};

static amble_ground *draw_hills(Dice *dice, float leg, amble_allocator allocator,
                                amble_error *error) {
    amble_hills_def def = amble_hills_defaults();
    def.seed = dice->seed;
    def.samples = 65;
    def.passes = 1 + roll_below(dice, 12);
    def.cell = leg * roll_between(dice, 0.4f, 1);
    def.allocator = allocator;
    return amble_hills_create(&def, error);
}

static amble_ground *draw_stairs(Dice *dice, float leg, amble_allocator allocator,
                                 amble_error *error) {
    amble_stairs_def def = amble_stairs_defaults();
    def.scale = leg;
    def.rise = leg * roll_between(dice, 0.05f, 0.4f);
    def.tread = leg * roll_between(dice, 0.25f, 0.7f);
    def.count = 1 + roll_below(dice, 6);
    def.allocator = allocator;
    return amble_stairs_create(&def, error);
}

static amble_ground *draw_ramp(Dice *dice, float leg, amble_allocator allocator,
                               amble_error *error) {
    amble_ramp_def def = amble_ramp_defaults();
    def.scale = leg;
    def.slope = roll_between(dice, 5, 55);
    def.allocator = allocator;
    return amble_ramp_create(&def, error);
}

static amble_ground *draw_course(Dice *dice, float leg, amble_allocator allocator,
                                 amble_error *error) {
    amble_course_def def = amble_course_defaults();
    def.scale = leg;
    def.seed = dice->seed;
    def.allocator = allocator;
    return amble_course_create(&def, error);
}

static amble_ground *draw_rubble(Dice *dice, float leg, amble_allocator allocator,
                                 amble_error *error) {
    float heights[RUBBLE_SAMPLES * RUBBLE_SAMPLES], cell = roll_between(dice, 0.3f, 0.8f);
    float roughness = roll_between(dice, 0.02f, 0.2f), middle = (RUBBLE_SAMPLES - 1) / 2.0f;
    for (int row = 0; row < RUBBLE_SAMPLES; row++) {
        for (int column = 0; column < RUBBLE_SAMPLES; column++) {
            bool is_clear = cell * hypotf((float)row - middle, (float)column - middle) < CLEARING;
            bool is_hole = roll_below(dice, 100) == 0 && !is_clear;
            heights[row * RUBBLE_SAMPLES + column] = is_hole ? NAN : leg * roughness * roll(dice);
        }
    }
    amble_grid_def def = amble_grid_defaults();
    def.columns = def.rows = RUBBLE_SAMPLES;
    def.cell_x = def.cell_z = cell * leg;
    def.heights = heights;
    def.allocator = allocator;
    return amble_grid_create(&def, error);
}

/* Level tiles at uneven heights. One in eight is missing, and as many are roofs or beams. */
static amble_ground *draw_terrace(Dice *dice, float leg, amble_allocator allocator,
                                  amble_error *error) {
    const float corners[TILE_CORNERS][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    amble_vec3 vertices[TERRACE_TILES * TERRACE_TILES * TILE_CORNERS], *next = vertices;
    for (int tile = 0; tile < TERRACE_TILES * TERRACE_TILES; tile++) {
        int x = tile % TERRACE_TILES - TERRACE_TILES / 2,
            z = tile / TERRACE_TILES - TERRACE_TILES / 2;
        bool is_clear = (x == 0 || x == -1) && (z == 0 || z == -1);
        int kind = roll_below(dice, 8);
        float height = is_clear ? 0 : kind == 1 ? roll_between(dice, 0.5f, 2) : 0.15f * roll(dice);
        for (int i = 0; i < TILE_CORNERS && (is_clear || kind > 0); i++)
            *next++ = (amble_vec3){leg * CLEARING * ((float)x + corners[i][0]), leg * height,
                                   leg * CLEARING * ((float)z + corners[i][1])};
    }
    amble_mesh_ground_def def = amble_mesh_ground_defaults();
    def.vertices = vertices;
    def.vertex_count = (int)(next - vertices);
    def.triangle_count = def.vertex_count / 3;
    def.allocator = allocator;
    return amble_mesh_ground_create(&def, error);
}

static amble_ground *draw_blocks(Dice *dice, float leg, Blocks *blocks) {
    *blocks = (Blocks){0};
    add_slab(blocks, -FAR, FAR, 0);
    while (blocks->count < 8) {
        Block *block = &blocks->blocks[blocks->count++];
        float bearing = PI * roll(dice), distance = leg * roll_between(dice, 2 * CLEARING, 9);
        block->top.position.x = distance * sinf(bearing);
        block->top.position.z = distance * cosf(bearing);
        block->top.position.y = leg * roll_between(dice, 0.05f, 0.8f);
        block->top.heading = 180 * roll(dice);
        block->width = leg * roll_between(dice, 0.2f, 4);
        block->length = leg * roll_between(dice, 0.2f, 3);
        block->grade = toss(dice) ? 0 : 0.4f * roll(dice);
    }
    return ground_of(blocks);
}

amble_ground *draw_land(LandKind kind, Dice *dice, float leg, Blocks *blocks,
                        amble_allocator allocator, amble_error *error) {
    amble_ground *(*const makers[])(Dice *, float, amble_allocator, amble_error *) = {
        [HILLS] = draw_hills,   [STAIRS] = draw_stairs, [RAMP] = draw_ramp,
        [COURSE] = draw_course, [RUBBLE] = draw_rubble, [TERRACE] = draw_terrace};
    if (kind == PLANE)
        return NULL;
    return kind == BLOCKS ? draw_blocks(dice, leg, blocks)
                          : makers[kind](dice, leg, allocator, error);
}
