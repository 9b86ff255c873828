#include "landscape.h"

#include "noise.h"
#include "relief.h"

enum {
    MOST_TEXELS = 2048 /* along a side: the least that OpenGL ES 3.0 allows */
};
static const float PENUMBRA = 0.06f;     /* a hill's shadow blurs by this share of its length */
static const float LEAST_RELIEF = 0.02f; /* of its side, so that a plain's ripples are not peaks */
static const float OVERHEAD = 1e-6f; /* texels a metre, sideways, of a sun that is straight above */

/* Shares of the sky's light. A slope sees less of the sky, and so does a hollow. */
static const float SKY_ON_WALL = 0.7f, SKY_BY_LEVEL = 0.3f;
static const float SKY_ON_PLAIN = 0.95f, SKY_BY_HOLLOW = 1.2f; /* which leaves a ridge some more */
static const float DARKEST_HOLLOW = 0.2f; /* a slope, so that a gorge is not black */

/* Dryness runs from 0 to 1. These are its middle, and what each cause adds as it goes up by 1. */
static const float USUAL_DRYNESS = 0.47f;
static const float DRY_BY_ALTITUDE = 0.4f, WET_BY_HOLLOW = 1.6f, DRY_BY_WEATHER = 0.45f;
enum {
    WEATHER_WAVES = 8, /* across the map */
    WEATHER_OCTAVES = 4,
    WEATHER_SEED = 90,
};

typedef struct Texel {
    uint8_t sun, sky, dryness, steepness;
} Texel;

struct Landscape {
    GLuint texture;
    int columns, rows;
    float cell_x, cell_z;
    float *heights; /* NaN in a hole */
    Shade *shades;
    Texel *texels;
    Relief *relief; /* NULL unless the ground was built */
    vec3s to_sun;   /* that it was last lit for */
};

static size_t index_of(const Landscape *map, int x, int z) {
    return (size_t)CLAMP(z, 0, map->rows - 1) * map->columns + CLAMP(x, 0, map->columns - 1);
}

static float height_or(const Landscape *map, int x, int z, float otherwise) {
    float height = map->heights[index_of(map, x, z)];
    return isnan(height) ? otherwise : height;
}

static vec3s normal_at(const Landscape *map, int x, int z) {
    float here = map->heights[index_of(map, x, z)];
    if (isnan(here))
        return GLMS_YUP;
    float across = map->cell_x * (x > 0 && x < map->columns - 1 ? 2.0f : 1.0f);
    float down = map->cell_z * (z > 0 && z < map->rows - 1 ? 2.0f : 1.0f);
    return glms_vec3_normalize(
        vec((height_or(map, x - 1, z, here) - height_or(map, x + 1, z, here)) / across, 1,
            (height_or(map, x, z - 1, here) - height_or(map, x, z + 1, here)) / down));
}

/* The mean slope up to the ground around: positive in a hollow, and negative on a ridge. */
static float hollowness(const Landscape *map, int x, int z) {
    static const int REACHES[] = {2, 6, 18}; /* texels: a ditch, a gully and a valley */
    float here = map->heights[index_of(map, x, z)], sum = 0;
    if (isnan(here))
        return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(REACHES); i++) {
        int reach = REACHES[i];
        float across = height_or(map, x - reach, z, here) + height_or(map, x + reach, z, here);
        float down = height_or(map, x, z - reach, here) + height_or(map, x, z + reach, here);
        sum += ((across - 2 * here) / map->cell_x + (down - 2 * here) / map->cell_z) / (float)reach;
    }
    return sum / (4 * G_N_ELEMENTS(REACHES));
}

/* Hollows and low ground are lush; ridges and high ground are dry. */
static void grow_cover(Landscape *map, float lowest, float highest) {
    float side = (float)MAX(map->columns, map->rows);
    float relief = fmaxf(highest - lowest, LEAST_RELIEF * side * map->cell_x);
    float middle = (lowest + highest) / 2;
    for (int z = 0; z < map->rows; z++)
        for (int x = 0; x < map->columns; x++) {
            float level = normal_at(map, x, z).y, hollow = hollowness(map, x, z);
            float altitude = (height_or(map, x, z, middle) - middle) / relief;
            float weather = amb_clouds((float)x / side, (float)z / side, WEATHER_WAVES,
                                       WEATHER_OCTAVES, WEATHER_SEED) -
                            0.5f;
            float open = SKY_ON_PLAIN - SKY_BY_HOLLOW * fminf(hollow, DARKEST_HOLLOW);
            map->texels[index_of(map, x, z)] = (Texel){
                .sky = to_byte((SKY_ON_WALL + SKY_BY_LEVEL * level) * open),
                .dryness = to_byte(USUAL_DRYNESS + DRY_BY_ALTITUDE * altitude -
                                   WET_BY_HOLLOW * hollow + DRY_BY_WEATHER * weather),
                .steepness = to_byte(sqrtf(glm_max(1 - level * level, 0))),
            };
        }
}

/* A grid that is too large gives its nearest samples. */
static void take_heights(Landscape *map, const amble_grid *grid) {
    for (int z = 0; z < map->rows; z++) {
        size_t row = (size_t)lround((double)z * (grid->rows - 1) / (map->rows - 1));
        for (int x = 0; x < map->columns; x++) {
            size_t column = (size_t)lround((double)x * (grid->columns - 1) / (map->columns - 1));
            map->heights[index_of(map, x, z)] = grid->heights[row * grid->columns + column];
        }
    }
}

/* An endless plane is four level texels. */
Landscape *amb_landscape_create(const Land *land, float body_size) {
    static const float LEVEL[4] = {0};
    static const amble_grid PLANE = {2, 2, 1, 1, LEVEL, 0, 0};
    const amble_grid *grid = land->grid ? land->grid : &PLANE;

    Landscape *map = g_new0(Landscape, 1);
    map->texture = amb_texture_create(UNIT_LANDSCAPE, GL_LINEAR_MIPMAP_NEAREST, GL_CLAMP_TO_EDGE);
    map->columns = MIN(grid->columns, MOST_TEXELS);
    map->rows = MIN(grid->rows, MOST_TEXELS);
    map->cell_x = (float)(grid->cell_x * (grid->columns - 1) / (map->columns - 1));
    map->cell_z = (float)(grid->cell_z * (grid->rows - 1) / (map->rows - 1));
    size_t count = (size_t)map->columns * map->rows;
    map->heights = g_new(float, count);
    map->shades = g_new(Shade, count);
    map->texels = g_new(Texel, count);
    take_heights(map, grid);
    grow_cover(map, grid->lowest, grid->highest);
    amble_grid coarse = {map->columns, map->rows,    map->cell_x,  map->cell_z,
                         map->heights, grid->lowest, grid->highest};
    map->relief = amb_relief_create(grid, &coarse, body_size);
    return map;
}

void amb_landscape_destroy(Landscape *map) {
    glDeleteTextures(1, &map->texture);
    amb_relief_destroy(map->relief);
    g_free(map->heights);
    g_free(map->shades);
    g_free(map->texels);
    g_free(map);
}

/* What a texel passes on to those behind it: its own height, or the shadow over it if higher. */
static Shade shade_from(const Landscape *map, int x, int z) {
    size_t index = index_of(map, x, z);
    Shade over = map->shades[index];
    return map->heights[index] > over.height ? (Shade){map->heights[index], 0} : over;
}

/* Sweeps away from the sun a line of texels at a time, letting the shadow's top sink as it goes. */
static void cast_shadows(Landscape *map, vec3s to_sun, float lowest) {
    float rate_x = to_sun.x / map->cell_x, rate_z = to_sun.z / map->cell_z;
    bool by_columns = fabsf(rate_x) > fabsf(rate_z);
    float rate = by_columns ? rate_x : rate_z;
    float step = 1 / fmaxf(fabsf(rate), OVERHEAD); /* metres toward the sun from line to line */
    float drift = (by_columns ? rate_z : rate_x) * step;
    int lines = by_columns ? map->columns : map->rows;
    int length = by_columns ? map->rows : map->columns;
    int sunward = rate > 0 ? 1 : -1, aside = drift > 0 ? 1 : -1;

    for (int count = 0; count < lines; count++) {
        int line = sunward > 0 ? lines - 1 - count : count, last = line + sunward;
        for (int i = 0; i < length; i++) {
            Shade shade = {lowest - step, 0};
            if (count > 0) {
                Shade a = by_columns ? shade_from(map, last, i) : shade_from(map, i, last);
                Shade b = by_columns ? shade_from(map, last, i + aside)
                                     : shade_from(map, i + aside, last);
                shade.height = glm_lerp(a.height, b.height, fabsf(drift)) - to_sun.y * step;
                shade.distance = glm_lerp(a.distance, b.distance, fabsf(drift)) + step;
            }
            map->shades[by_columns ? index_of(map, line, i) : index_of(map, i, line)] = shade;
        }
    }
}

static void relight(Landscape *map, vec3s to_sun, float lowest) {
    cast_shadows(map, to_sun, lowest);
    for (int z = 0; z < map->rows; z++)
        for (int x = 0; x < map->columns; x++) {
            size_t index = index_of(map, x, z);
            Shade shade = map->shades[index];
            float clearance = height_or(map, x, z, shade.height) - shade.height;
            float blur = PENUMBRA * (shade.distance + map->cell_x);
            float facing = glms_vec3_dot(normal_at(map, x, z), to_sun);
            /* Stored as a root, which spends the byte's steps on dim light, where they show. */
            map->texels[index].sun =
                to_byte(sqrtf(glm_max(facing, 0) * glm_smoothstep(-blur, blur, clearance)));
        }
    amb_texture_fill(map->columns, map->rows, map->texels);
    if (map->relief)
        amb_relief_light(map->relief, map->shades);
    map->to_sun = to_sun;
}

void amb_landscape_prepare(Landscape *map, Frame *frame) {
    const Land *land = &frame->land;
    amb_texture_bind(UNIT_LANDSCAPE, map->texture);
    if (!glms_vec3_eqv(map->to_sun, frame->uniforms.to_sun))
        relight(map, frame->uniforms.to_sun, land->grid ? land->grid->lowest : 0);
    if (map->relief)
        amb_relief_prepare(map->relief, frame);

    /* Samples are at the centres of texels. */
    float across = land->grid ? 1 / (map->cell_x * (float)map->columns) : 0;
    float down = land->grid ? 1 / (map->cell_z * (float)map->rows) : 0;
    frame->uniforms.to_landscape =
        (vec4s){{across, down, (map->cell_x / 2 - (float)land->corner.x) * across,
                 (map->cell_z / 2 - (float)land->corner.z) * down}};
}

float amb_landscape_shade_line(const Landscape *map, const Land *land, vec3s place) {
    if (land->is_level)
        return land->base - 1;
    float x = glm_clamp((place.x - (float)land->corner.x) / map->cell_x, 0, (float)map->columns);
    float z = glm_clamp((place.z - (float)land->corner.z) / map->cell_z, 0, (float)map->rows);
    float edges[2];
    for (int i = 0; i < 2; i++)
        edges[i] =
            glm_lerp(map->shades[index_of(map, (int)x, (int)z + i)].height,
                     map->shades[index_of(map, (int)x + 1, (int)z + i)].height, x - floorf(x));
    return glm_lerp(edges[0], edges[1], z - floorf(z)) + (float)land->corner.y;
}
