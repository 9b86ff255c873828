#include "patterns.h"

#include "noise.h"

enum {
    GRAIN_SIDE = 512,
    PATCH_SIDE = 256,
    SKYLINE_WIDTH = 2048,
    RANGES = 3
};
enum {
    BLADES = 42000,
    PEBBLES = 2600
};

typedef struct Grain {
    uint8_t grass, earth, rock, clumps;
} Grain;

static Grain *grain_at(Grain *grain, float x, float y) {
    int mask = GRAIN_SIDE - 1;
    return &grain[((int)floorf(y) & mask) * GRAIN_SIDE + ((int)floorf(x) & mask)];
}

/* A short stroke that brightens toward its tip. */
static void paint_blade(Grain *grain, int number) {
    float x = amb_scatter(number, 0, 1) * GRAIN_SIDE, y = amb_scatter(number, 1, 1) * GRAIN_SIDE;
    float angle = amb_scatter(number, 2, 1) * 2 * GLM_PIf;
    float dx = cosf(angle), dy = sinf(angle);
    float tone = 0.1f + 0.45f * amb_scatter(number, 3, 1) + grain_at(grain, x, y)->clumps / 900.0f;
    int length = 3 + (int)(amb_scatter(number, 4, 1) * 6);
    for (int i = 0; i < length; i++) {
        float reach = (float)i;
        grain_at(grain, x + dx * reach, y + dy * reach)->grass = to_byte(tone + 0.03f * reach);
    }
}

/* A pale disc in a dark rim. Most are small. */
static void paint_pebble(Grain *grain, int number) {
    float x = amb_scatter(number, 0, 2) * GRAIN_SIDE, y = amb_scatter(number, 1, 2) * GRAIN_SIDE;
    float radius = 1 + 3.5f * powf(amb_scatter(number, 2, 2), 6);
    float tone = 0.5f + 0.4f * amb_scatter(number, 3, 2);
    int reach = (int)radius + 2;
    for (int dy = -reach; dy <= reach; dy++)
        for (int dx = -reach; dx <= reach; dx++) {
            float out = sqrtf((float)(dx * dx + dy * dy)) - radius;
            uint8_t *earth = &grain_at(grain, x + (float)dx, y + (float)dy)->earth;
            float rim = (float)*earth / 255 * (0.6f + 0.4f * glm_smoothstep(0, 2, out));
            *earth = to_byte(glm_lerp(tone, rim, glm_smoothstep(-0.7f, 0.5f, out)));
        }
}

static GLuint create_grain(void) {
    Grain *grain = g_new(Grain, GRAIN_SIDE * GRAIN_SIDE);
    for (int y = 0; y < GRAIN_SIDE; y++)
        for (int x = 0; x < GRAIN_SIDE; x++) {
            float u = (float)x / GRAIN_SIDE, v = (float)y / GRAIN_SIDE;
            float grit = amb_scatter(x, y, 3) - 0.5f, clumps = amb_clouds(u, v, 16, 4, 10);
            grain[y * GRAIN_SIDE + x] = (Grain){
                .grass = to_byte(0.05f + 0.5f * clumps + 0.1f * grit),
                .earth = to_byte(0.7f - 0.45f * clumps + 0.18f * grit),
                .rock = to_byte(0.12f + 0.8f * amb_creases(u, v, 8, 4, 20) + 0.14f * grit),
                .clumps = to_byte(clumps),
            };
        }
    for (int i = 0; i < BLADES; i++)
        paint_blade(grain, i);
    for (int i = 0; i < PEBBLES; i++)
        paint_pebble(grain, i);

    GLuint texture = amb_texture_create(UNIT_GRAIN, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    amb_texture_fill(GRAIN_SIDE, GRAIN_SIDE, grain);
    g_free(grain);
    return texture;
}

static GLuint create_patches(void) {
    uint8_t *texels = g_malloc((size_t)PATCH_SIDE * PATCH_SIDE * 4), *texel = texels;
    for (int y = 0; y < PATCH_SIDE; y++)
        for (int x = 0; x < PATCH_SIDE; x++) {
            float u = (float)x / PATCH_SIDE, v = (float)y / PATCH_SIDE;
            *texel++ = to_byte(amb_clouds(u, v, 8, 5, 30));
            *texel++ = to_byte(amb_clouds(u, v, 16, 4, 40));
            *texel++ = to_byte(amb_creases(u, v, 16, 4, 50));
            *texel++ = to_byte(amb_clouds(u, v, 4, 6, 60));
        }
    GLuint texture = amb_texture_create(UNIT_PATCHES, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    amb_texture_fill(PATCH_SIDE, PATCH_SIDE, texels);
    g_free(texels);
    return texture;
}

static GLuint create_skyline(void) {
    float heights[SKYLINE_WIDTH][RANGES];
    for (int x = 0; x < SKYLINE_WIDTH; x++)
        for (int range = 0; range < RANGES; range++) {
            float u = (float)x / SKYLINE_WIDTH, v = 0.137f + 0.291f * (float)range;
            heights[x][range] =
                amb_clouds(u, v, 8, 2, 70) * (1.2f - 0.8f * amb_creases(u, v, 16, 6, 80));
        }
    GLuint texture = amb_texture_create(UNIT_SKYLINE, GL_LINEAR, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, SKYLINE_WIDTH, 1, 0, GL_RGB, GL_FLOAT, heights);
    return texture;
}

Patterns amb_patterns_create(void) {
    return (Patterns){create_grain(), create_patches(), create_skyline()};
}

void amb_patterns_destroy(Patterns *patterns) {
    GLuint textures[] = {patterns->grain, patterns->patches, patterns->skyline};
    glDeleteTextures(G_N_ELEMENTS(textures), textures);
}

void amb_patterns_bind(const Patterns *patterns) {
    amb_texture_bind(UNIT_GRAIN, patterns->grain);
    amb_texture_bind(UNIT_PATCHES, patterns->patches);
    amb_texture_bind(UNIT_SKYLINE, patterns->skyline);
}
