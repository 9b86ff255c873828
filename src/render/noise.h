/* Numbers that look random, and are the same in every frame. */
#ifndef AMBLE_RENDER_NOISE_H
#define AMBLE_RENDER_NOISE_H

/* From 0 to 1, and the same for the same arguments. */
float amb_scatter(int x, int y, int seed);
/* Octaves of noise about 0.5. It repeats every 1 in x and y; `waves` is a power of two. */
float amb_clouds(float x, float y, int waves, int octaves, int seed);
/* Noise folded at zero, which makes creases: from 0 in them to about 1. */
float amb_creases(float x, float y, int waves, int octaves, int seed);

#endif
