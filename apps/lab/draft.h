/* Drafts on a software renderer, whose cost goes with the pixels: when they come too slowly, they
 * are drawn at half size and stretched. Use it with the view's OpenGL context current. */
#ifndef LAB_DRAFT_H
#define LAB_DRAFT_H

#include <amble/render.h>

/* Starts zeroed. */
typedef struct Draft {
    bool halved;
    double seconds; /* that drawing takes, smoothed */
    unsigned framebuffer, color;
    int width, height;
} Draft;

/* As amble_renderer_draw. */
bool draft_draw(Draft *draft, amble_renderer *renderer, const amble_frame_def *frame, int width,
                int height, amble_error *error);
void draft_clear(Draft *draft);

#endif
