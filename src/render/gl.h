/* The few OpenGL chores that every pass shares. */
#ifndef AMBLE_RENDER_GL_H
#define AMBLE_RENDER_GL_H

#include "model/failure.h"

#include <amble/render.h>
#include <epoxy/gl.h>
#include <glib.h>

/* Each texture has a unit of its own, which every program's sampler of that name reads. */
typedef enum TextureUnit {
    UNIT_GRAIN,
    UNIT_PATCHES,
    UNIT_SKYLINE,
    UNIT_LANDSCAPE,
    UNIT_RELIEF,
    UNIT_SHADOW,
    UNIT_SHADOW_DEPTH,
    UNIT_CONTACT,
    UNIT_BULK,
    UNIT_LAYER,
    UNIT_PAINT,
    UNIT_PALETTE,
    UNIT_LEVEL_SHADOW,
    UNIT_COUNT,
} TextureUnit;

/* What a model's piece, or a frame, may ask of a program. */
enum {
    OPTION_SKINNED = 1 << 0,
    OPTION_PAINTED = 1 << 1, /* by a texture and its vertices' colours */
    OPTION_CUT_OUT = 1 << 2, /* where that texture is clear */
    OPTION_TWO_SIDED = 1 << 3,
    OPTION_IN_LEVEL = 1 << 4, /* a body takes the level's shadows */
    OPTION_CUT_AWAY = 1 << 5, /* a level opens to show the walker */
    OPTION_SETS = 1 << 6,
};

/* Fails, saying what it was `doing`, if OpenGL has raised an error since the last check. */
bool amb_gl_check(const char *doing, amble_error *error);

int amb_largest_texture(void);
void amb_texture_bind(TextureUnit unit, GLuint texture);
/* The one unit whose textures are volumes. */
void amb_bulk_bind(GLuint texture);
/* Leaves the new texture bound to its unit. */
GLuint amb_texture_create(TextureUnit unit, GLint shrinking_filter, GLint wrap);
/* Fills the texture that was bound last with RGBA bytes, and makes its mipmaps. */
void amb_texture_fill(int width, int height, const void *pixels);

/* Binds a framebuffer that has this depth texture and no colour. */
void amb_draw_depth_into(GLuint framebuffer, GLuint depths);

/* Makes two buffers, of vertices and of indices, and leaves all three bound. */
GLuint amb_vertex_array_create(GLuint buffers[2], const void *vertices, size_t vertex_bytes,
                               const void *indices, size_t index_bytes);

/* Vertices or instances that are made anew for each frame. */
typedef struct Stream {
    GLuint vertex_array, buffer;
    GArray *items;
} Stream;

/* Creating and uploading both leave it bound. */
Stream amb_stream_create(size_t item_size);
void amb_stream_destroy(Stream *stream);
void amb_stream_upload(const Stream *stream);

/* Reads floats from the bound array buffer: for each vertex, or with `divisor` 1 each instance. */
void amb_attribute(GLuint location, int floats, size_t stride, size_t offset, GLuint divisor);

/* Four numbers for each vertex: bytes as shares of their range, or shorts as they are. */
void amb_packed_attribute(GLuint location, GLenum type, size_t stride, size_t offset);

static inline void write_color(bool on) {
    glColorMask(on, on, on, on);
}

#endif
