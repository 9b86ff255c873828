/* The shadows that a level casts, as two depth maps side by side: one of all of it, and a finer one
 * round the first actor. Each is drawn again only when the sun or its window moves. */
#ifndef AMBLE_RENDER_LEVEL_SHADE_H
#define AMBLE_RENDER_LEVEL_SHADE_H

#include "frame.h"

enum {
    SHADE_WINDOWS = 2
};

typedef struct LevelShade {
    GLuint framebuffer, depths;
    int side;
    vec4s drawn[SHADE_WINDOWS]
               [4]; /* the columns of the matrix that each map holds; zero at first */
} LevelShade;

/* A Level holds one, so it can have no mat4s: with AVX, those need more alignment than g_new's. */
G_STATIC_ASSERT(_Alignof(LevelShade) <= _Alignof(max_align_t));

LevelShade amb_level_shade_create(void);
void amb_level_shade_destroy(LevelShade *shade);
/* Fits the windows to a level, whose bounds are relative to the world's origin. */
void amb_level_shade_prepare(const LevelShade *shade, Box bounds, Frame *frame);
/* False if that window's map is up to date. Or else it is cleared, for the caller to draw into. */
bool amb_level_shade_start(LevelShade *shade, int window, const Frame *frame);
/* Whether any of a box falls in a window. */
bool amb_level_shade_sees(int window, Box box, const Frame *frame);

#endif
