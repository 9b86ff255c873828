#include "relief.h"

/* In body sizes. */
static const float LARGEST_CELL = 0.1f, SURROUND_REACH = 0.07f;
/* Changes of slope from one cell to the next. */
static const float FLAT = 0.002f, CREASE = 0.08f;

/* Heights are from the lawn's, which half floats keep best. */
typedef struct Texel {
    float shade, shade_distance, surround;
} Texel;

struct Relief {
    GLuint texture;
    int columns, rows;
    float lawn; /* the height of the level ground that the rest is built on */
    Texel *texels;
};

static bool is_built(const amble_grid *grid, float body_size) {
    if (fmin(grid->cell_x, grid->cell_z) > LARGEST_CELL * body_size)
        return false;
    int64_t flat = 0, curved = 0, creased = 0;
    for (int row = 1; row + 1 < grid->rows; row++)
        for (int column = 1; column + 1 < grid->columns; column++) {
            const float *at = &grid->heights[(size_t)row * grid->columns + column];
            double bend = fabsf(at[-1] - 2 * at[0] + at[1]) / grid->cell_x +
                          fabsf(at[-grid->columns] - 2 * at[0] + at[grid->columns]) / grid->cell_z;
            flat += bend < FLAT;
            curved += bend >= FLAT && bend < CREASE;
            creased += bend >= CREASE;
        }
    return creased > curved && flat > creased;
}

/* A box blur along lines of `count` values, which lie `stride` texels apart. */
static void blur_line(Texel *line, int count, ptrdiff_t stride, int reach) {
    double *sums = g_new0(double, count + 1);
    for (int i = 0; i < count; i++)
        sums[i + 1] = sums[i] + line[i * stride].surround;
    for (int i = 0; i < count; i++) {
        int first = MAX(i - reach, 0), end = MIN(i + reach + 1, count);
        line[i * stride].surround = (float)((sums[end] - sums[first]) / (end - first));
    }
    g_free(sums);
}

/* Twice each way, which rounds a box blur off. */
static void find_surround(Relief *relief, const amble_grid *coarse, float reach) {
    for (int i = 0; i < relief->columns * relief->rows; i++)
        relief->texels[i].surround =
            isnan(coarse->heights[i]) ? 0 : coarse->heights[i] - relief->lawn;
    int across = (int)fmin(ceil(reach / coarse->cell_x), relief->columns);
    int down = (int)fmin(ceil(reach / coarse->cell_z), relief->rows);
    for (int pass = 0; pass < 2; pass++) {
        for (ptrdiff_t row = 0; row < relief->rows; row++)
            blur_line(&relief->texels[row * relief->columns], relief->columns, 1, across);
        for (int column = 0; column < relief->columns; column++)
            blur_line(&relief->texels[column], relief->rows, relief->columns, down);
    }
}

Relief *amb_relief_create(const amble_grid *grid, const amble_grid *coarse, float body_size) {
    if (!is_built(grid, body_size))
        return NULL;
    Relief *relief = g_new(Relief, 1);
    *relief = (Relief){.texture = amb_texture_create(UNIT_RELIEF, GL_LINEAR, GL_CLAMP_TO_EDGE),
                       .columns = coarse->columns,
                       .rows = coarse->rows,
                       .lawn = isnan(grid->heights[0]) ? grid->lowest : grid->heights[0],
                       .texels = g_new0(Texel, (size_t)coarse->columns * coarse->rows)};
    find_surround(relief, coarse, SURROUND_REACH * body_size);
    return relief;
}

void amb_relief_destroy(Relief *relief) {
    if (!relief)
        return;
    glDeleteTextures(1, &relief->texture);
    g_free(relief->texels);
    g_free(relief);
}

void amb_relief_light(Relief *relief, const Shade *shades) {
    const float deepest = -1e4f; /* under a sun overhead it is past what a half float holds */
    for (int i = 0; i < relief->columns * relief->rows; i++) {
        relief->texels[i].shade = fmaxf(shades[i].height - relief->lawn, deepest);
        relief->texels[i].shade_distance = fminf(shades[i].distance, -deepest);
    }
    amb_texture_bind(UNIT_RELIEF, relief->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, relief->columns, relief->rows, 0, GL_RGB, GL_FLOAT,
                 relief->texels);
}

void amb_relief_prepare(const Relief *relief, Frame *frame) {
    amb_texture_bind(UNIT_RELIEF, relief->texture);
    frame->built = true;
    frame->uniforms.lawn = (float)(frame->land.corner.y + relief->lawn);
}
