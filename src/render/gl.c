#include "gl.h"

bool amb_gl_check(const char *doing, amble_error *error) {
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return FAIL(error, AMBLE_OUT_OF_MEMORY, "OpenGL ran out of memory %s", doing);
    return code == GL_NO_ERROR ||
           FAIL(error, AMBLE_SYSTEM, "OpenGL raised error 0x%04x %s", code, doing);
}

int amb_largest_texture(void) {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return MAX(side, 1);
}

void amb_texture_bind(TextureUnit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

void amb_bulk_bind(GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + UNIT_BULK);
    glBindTexture(GL_TEXTURE_3D, texture);
}

GLuint amb_texture_create(TextureUnit unit, GLint shrinking_filter, GLint wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    amb_texture_bind(unit, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

void amb_texture_fill(int width, int height, const void *pixels) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void amb_draw_depth_into(GLuint framebuffer, GLuint depths) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

GLuint amb_vertex_array_create(GLuint buffers[2], const void *vertices, size_t vertex_bytes,
                               const void *indices, size_t index_bytes) {
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertex_bytes, vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_bytes, indices, GL_STATIC_DRAW);
    return vertex_array;
}

Stream amb_stream_create(size_t item_size) {
    Stream stream = {.items = g_array_new(false, false, (guint)item_size)};
    glGenVertexArrays(1, &stream.vertex_array);
    glGenBuffers(1, &stream.buffer);
    amb_stream_upload(&stream);
    return stream;
}

void amb_stream_destroy(Stream *stream) {
    glDeleteVertexArrays(1, &stream->vertex_array);
    glDeleteBuffers(1, &stream->buffer);
    g_array_unref(stream->items);
}

void amb_stream_upload(const Stream *stream) {
    GLsizeiptr bytes = (GLsizeiptr)g_array_get_element_size(stream->items) * stream->items->len;
    glBindVertexArray(stream->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    glBufferData(GL_ARRAY_BUFFER, bytes, stream->items->data, GL_STREAM_DRAW);
}

void amb_attribute(GLuint location, int floats, size_t stride, size_t offset, GLuint divisor) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          GSIZE_TO_POINTER(offset));
    glVertexAttribDivisor(location, divisor);
}

void amb_packed_attribute(GLuint location, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, 4, type, type != GL_UNSIGNED_SHORT, (GLsizei)stride,
                          GSIZE_TO_POINTER(offset));
}
