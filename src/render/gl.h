/* The few OpenGL chores that every pass shares. */
#ifndef AMBLE_RENDER_GL_H
#define AMBLE_RENDER_GL_H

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
    UNIT_COUNT,
} TextureUnit;

/* llvmpipe runs both sides of every branch, so a shader's options are separate programs. */
typedef enum Program {
    PROGRAM_SKY,
    PROGRAM_MIST,
    PROGRAM_GROUND,
    PROGRAM_GROUND_SHARP_SHADOWS,
    PROGRAM_GROUND_SOFT_SHADOWS,
    PROGRAM_BUILT,
    PROGRAM_BUILT_SHARP_SHADOWS,
    PROGRAM_BUILT_SOFT_SHADOWS,
    PROGRAM_GROUND_DEPTH,
    PROGRAM_GROUND_EDGES,
    PROGRAM_WALL,
    PROGRAM_MEADOW,
    PROGRAM_BODY,
    PROGRAM_BODY_QUICK,
    PROGRAM_BODY_FROM_SUN,
    PROGRAM_BODY_DEPTH,
    PROGRAM_BODY_EDGES,
    PROGRAM_MARK,
    PROGRAM_LAYER,
    PROGRAM_COUNT,
} Program;

/* A shader file's text, by its name less ".glsl". The build writes the table. */
typedef struct ShaderFile {
    const char *name, *text;
} ShaderFile;
extern const ShaderFile amb_shader_files[];

/* Always false. */
G_GNUC_PRINTF(3, 4)
bool amb_render_fail(amble_error *error, amble_status status, const char *format, ...);

/* Fails, saying what it was `doing`, if OpenGL has raised an error since the last check. */
bool amb_gl_check(const char *doing, amble_error *error);
/* 0 on failure. */
GLuint amb_program_build(Program program, amble_error *error);

void amb_texture_bind(TextureUnit unit, GLuint texture);
/* Leaves the new texture bound to its unit. */
GLuint amb_texture_create(TextureUnit unit, GLint shrinking_filter, GLint wrap);
/* Fills the texture that was bound last with RGBA bytes, and makes its mipmaps. */
void amb_texture_fill(int width, int height, const void *pixels);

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

static inline void write_color(bool on) {
    glColorMask(on, on, on, on);
}

#endif
