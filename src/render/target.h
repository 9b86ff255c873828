/* A framebuffer with colour and depth, which grows or shrinks to fit each frame. */
#ifndef AMBLE_RENDER_TARGET_H
#define AMBLE_RENDER_TARGET_H

#include "frame.h"

/* Starts zeroed, but for its samples. */
typedef struct Target {
    int samples; /* 0 for no multisampling */
    int width, height;
    GLuint framebuffer, depth;
    GLuint color; /* a texture, unless it is multisampled */
} Target;

void amb_target_destroy(Target *target);
/* Leaves it bound. */
bool amb_target_fit(Target *target, int width, int height, amble_error *error);
void amb_target_copy(const Target *target, Area area, GLuint framebuffer);
void amb_target_enlarge(const Target *target, int factor, GLuint framebuffer);
/* Into an image of its own size. It must not be multisampled. */
void amb_target_read(const Target *target, amble_image *image);

#endif
