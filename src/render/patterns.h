/* Noise, baked once into textures so that no shader has to compute any. */
#ifndef AMBLE_RENDER_PATTERNS_H
#define AMBLE_RENDER_PATTERNS_H

#include "gl.h"
#include "space.h"

typedef struct Patterns {
    GLuint grain;   /* close up: grass, earth, rock, and clumps that fray their borders */
    GLuint patches; /* further off: dry grass, bare earth, crags; and clouds */
    GLuint skyline; /* the heights of three far ranges, all the way round */
} Patterns;

Patterns amb_patterns_create(void);
void amb_patterns_destroy(Patterns *patterns);
void amb_patterns_bind(const Patterns *patterns);

#endif
