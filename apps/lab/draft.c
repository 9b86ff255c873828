#include "draft.h"

#include <epoxy/gl.h>
#include <glib.h>

/* Seconds. They lie further apart than the costs of the two sizes, so the size does not flicker. */
static const double TOO_SLOW = 0.07, FAST_ENOUGH = 0.025;
static const double SMOOTHING = 0.2;

void draft_clear(Draft *draft) {
    glDeleteFramebuffers(1, &draft->framebuffer);
    glDeleteRenderbuffers(1, &draft->color);
    *draft = (Draft){0};
}

static void bind_at_size(Draft *draft, int width, int height) {
    if (!draft->framebuffer) {
        glGenFramebuffers(1, &draft->framebuffer);
        glGenRenderbuffers(1, &draft->color);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, draft->framebuffer);
    if (width == draft->width && height == draft->height)
        return;
    draft->width = width;
    draft->height = height;
    glBindRenderbuffer(GL_RENDERBUFFER, draft->color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, draft->color);
}

static bool draw_stretched(Draft *draft, amble_renderer *renderer, const amble_frame_def *frame,
                           int width, int height, amble_error *error) {
    GLint view;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &view);
    bind_at_size(draft, (width + 1) / 2, (height + 1) / 2);
    bool drawn = amble_renderer_draw(renderer, frame, draft->width, draft->height, error);
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, draft->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)view);
    glBlitFramebuffer(0, 0, draft->width, draft->height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                      GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)view);
    return drawn;
}

static void choose_size(Draft *draft, double seconds) {
    /* One hitch, as when a shader is compiled, must not count for many slow frames. */
    draft->seconds += (MIN(seconds, 2 * TOO_SLOW) - draft->seconds) * SMOOTHING;
    draft->halved = draft->seconds > (draft->halved ? FAST_ENOUGH : TOO_SLOW);
}

bool draft_draw(Draft *draft, amble_renderer *renderer, const amble_frame_def *frame, int width,
                int height, amble_error *error) {
    gint64 start = g_get_monotonic_time();
    bool drawn = draft->halved ? draw_stretched(draft, renderer, frame, width, height, error)
                               : amble_renderer_draw(renderer, frame, width, height, error);
    glFinish();
    choose_size(draft, (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    return drawn;
}
