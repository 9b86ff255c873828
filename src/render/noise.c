#include "noise.h"

#include <cglm/util.h>
#include <stdint.h>

float amb_scatter(int x, int y, int seed) {
    uint32_t bits =
        (uint32_t)x * 0x9e3779b1u ^ (uint32_t)y * 0x85ebca77u ^ (uint32_t)seed * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float)(bits >> 8) / (1 << 24);
}

/* The slope that a lattice point gives, at this offset from it. */
static float lattice_slope(int x, int y, int seed, float dx, float dy) {
    float first = amb_scatter(x, y, seed), scaled = first * 4096;
    float second = scaled - (float)(int)scaled;
    return (2 * first - 1) * dx + (2 * second - 1) * dy;
}

/* Gradient noise, about -0.5 to 0.5. x and y are not negative. */
static float noise(float x, float y, int waves, int seed) {
    x *= (float)waves;
    y *= (float)waves;
    int mask = waves - 1, left = (int)x, top = (int)y;
    float dx = x - (float)left, dy = y - (float)top, edges[2];
    for (int i = 0; i < 2; i++) {
        int line = (top + i) & mask;
        edges[i] = glm_lerp(lattice_slope(left & mask, line, seed, dx, dy - (float)i),
                            lattice_slope((left + 1) & mask, line, seed, dx - 1, dy - (float)i),
                            glm_smooth(dx));
    }
    return glm_lerp(edges[0], edges[1], glm_smooth(dy));
}

float amb_clouds(float x, float y, int waves, int octaves, int seed) {
    float sum = 0.5f, weight = 0.6f;
    for (int i = 0; i < octaves; i++, weight *= 0.62f)
        sum += weight * noise(x, y, waves << i, seed + i);
    return sum;
}

float amb_creases(float x, float y, int waves, int octaves, int seed) {
    float sum = 0, weight = 1.3f;
    for (int i = 0; i < octaves; i++, weight *= 0.55f)
        sum += weight * fabsf(noise(x, y, waves << i, seed + i));
    return sum;
}
