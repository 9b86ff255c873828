#include "opengl_window.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>

#define SAMPLES 4

static void bind_new_framebuffer(GLenum target) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(target, framebuffer);
}

static void attach(GLenum attachment, GLenum format, int samples) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

bool window_open(void) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return false;
    bind_new_framebuffer(GL_FRAMEBUFFER);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, SAMPLES);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, SAMPLES);
    glViewport(0, 0, WIDTH, HEIGHT);
    return true;
}

static void resolve_samples(void) {
    GLint resolved;
    bind_new_framebuffer(GL_DRAW_FRAMEBUFFER);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &resolved);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
}

bool window_save(const char *path) {
    static unsigned char rows[HEIGHT][WIDTH * 3];
    resolve_samples();
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *file = glGetError() == GL_NO_ERROR ? fopen(path, "wb") : NULL;
    if (!file)
        return false;
    bool written = fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT) > 0;
    for (int row = HEIGHT - 1; written && row >= 0; row--)
        written = fwrite(rows[row], sizeof rows[row], 1, file) == 1;
    return fclose(file) == 0 && written;
}
