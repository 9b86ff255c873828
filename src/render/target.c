#include "target.h"

void amb_target_destroy(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    if (target->samples > 0)
        glDeleteRenderbuffers(1, &target->color);
    else
        glDeleteTextures(1, &target->color);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (Target){.samples = target->samples};
}

static GLuint attach(const Target *target, GLenum attachment, GLenum format) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static GLuint attach_texture(const Target *target) {
    GLuint texture = amb_texture_create(UNIT_LAYER, GL_NEAREST, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, target->width, target->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return texture;
}

bool amb_target_fit(Target *target, int width, int height, amble_error *error) {
    if (width == target->width && height == target->height) {
        glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        return true;
    }
    amb_target_destroy(target);
    target->width = width;
    target->height = height;
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->color = target->samples > 0 ? attach(target, GL_COLOR_ATTACHMENT0, GL_RGBA8)
                                        : attach_texture(target);
    target->depth = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    if (amb_gl_check("making a framebuffer", NULL) &&
        glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    amb_target_destroy(target);
    return FAIL(error, AMBLE_LIMIT, "OpenGL has no room for a picture of %d x %d", width, height);
}

void amb_target_copy(const Target *target, Area area, GLuint framebuffer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(area.left, area.bottom, area.right, area.top, area.left, area.bottom,
                      area.right, area.top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void amb_target_enlarge(const Target *target, int factor, GLuint framebuffer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width * factor,
                      target->height * factor, GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

/* RGBA is the one format that OpenGL ES always reads, and its rows come bottom first. */
void amb_target_read(const Target *target, amble_image *image) {
    size_t width = (size_t)image->width, height = (size_t)image->height;
    uint8_t *rgba = g_malloc(width * height * 4);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *from = rgba + (height - 1 - y) * width * 4;
        uint8_t *to = image->pixels + y * width * 3;
        for (size_t x = 0; x < width; x++)
            memcpy(to + 3 * x, from + 4 * x, 3);
    }
    g_free(rgba);
}
