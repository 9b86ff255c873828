#include "gl.h"

static const struct {
    const char *file, *variant;
} RECIPES[PROGRAM_COUNT] = {
    [PROGRAM_SKY] = {"sky", "SKY"},
    [PROGRAM_MIST] = {"sky", "MIST"},
    [PROGRAM_GROUND] = {"ground", "NO_SHADOWS"},
    [PROGRAM_GROUND_SHARP_SHADOWS] = {"ground", "SHARP_SHADOWS"},
    [PROGRAM_GROUND_SOFT_SHADOWS] = {"ground", "SOFT_SHADOWS"},
    [PROGRAM_BUILT] = {"ground", "NO_SHADOWS\n#define BUILT"},
    [PROGRAM_BUILT_SHARP_SHADOWS] = {"ground", "SHARP_SHADOWS\n#define BUILT"},
    [PROGRAM_BUILT_SOFT_SHADOWS] = {"ground", "SOFT_SHADOWS\n#define BUILT"},
    [PROGRAM_GROUND_DEPTH] = {"ground", "DEPTH"},
    [PROGRAM_GROUND_EDGES] = {"ground", "EDGES"},
    [PROGRAM_WALL] = {"wall", "WALL"},
    [PROGRAM_MEADOW] = {"meadow", "MEADOW"},
    [PROGRAM_BODY] = {"body", "LIT_BY_PIXEL"},
    [PROGRAM_BODY_QUICK] = {"body", "LIT_BY_VERTEX"},
    [PROGRAM_BODY_FROM_SUN] = {"body", "FROM_SUN"},
    [PROGRAM_BODY_DEPTH] = {"body", "DEPTH"},
    [PROGRAM_BODY_EDGES] = {"body", "EDGES"},
    [PROGRAM_MARK] = {"mark", "MARK"},
    [PROGRAM_LAYER] = {"layer", "LAYER"},
};

static const char *const SAMPLERS[UNIT_COUNT] = {
    [UNIT_GRAIN] = "grain_map",     [UNIT_PATCHES] = "patch_map",
    [UNIT_SKYLINE] = "skyline_map", [UNIT_LANDSCAPE] = "landscape_map",
    [UNIT_SHADOW] = "shadow_map",   [UNIT_SHADOW_DEPTH] = "shadow_depth_map",
    [UNIT_CONTACT] = "contact_map", [UNIT_LAYER] = "layer_map",
    [UNIT_BULK] = "bulk_map",       [UNIT_RELIEF] = "relief_map",
};

static const char DESKTOP_PREAMBLE[] = "#version 330 core\n";
static const char EMBEDDED_PREAMBLE[] = "#version 300 es\n"
                                        "precision highp float;\n"
                                        "precision highp int;\n"
                                        "precision highp sampler2D;\n"
                                        "precision highp sampler3D;\n"
                                        "precision highp sampler2DShadow;\n";

bool amb_render_fail(amble_error *error, amble_status status, const char *format, ...) {
    if (!error)
        return false;
    va_list values;
    va_start(values, format);
    g_vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    error->status = status;
    return false;
}

bool amb_gl_check(const char *doing, amble_error *error) {
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return amb_render_fail(error, AMBLE_OUT_OF_MEMORY, "OpenGL ran out of memory %s", doing);
    return code == GL_NO_ERROR ||
           amb_render_fail(error, AMBLE_SYSTEM, "OpenGL raised error 0x%04x %s", code, doing);
}

static const char *shader_text(const char *name) {
    const ShaderFile *file = amb_shader_files;
    while (strcmp(file->name, name) != 0)
        file++;
    return file->text;
}

/* A file holds both stages, and sees common.glsl before its own text. */
static bool attach_stage(GLuint handle, Program program, GLenum stage, amble_error *error) {
    const char *sources[] = {
        epoxy_is_desktop_gl() ? DESKTOP_PREAMBLE : EMBEDDED_PREAMBLE,
        stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n"
                                  : "#define FRAGMENT\n#define VARYING in\n",
        "#define ",
        RECIPES[program].variant,
        "\n",
        shader_text("common"),
        "#line 1 1\n",
        shader_text(RECIPES[program].file),
    };
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, G_N_ELEMENTS(sources), sources, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[sizeof error->message] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(handle, shader);
    glDeleteShader(shader);
    return compiled || amb_render_fail(error, AMBLE_SYSTEM, "OpenGL cannot compile %s.glsl: %s",
                                       RECIPES[program].file, log);
}

static bool link_stages(GLuint handle, Program program, amble_error *error) {
    glLinkProgram(handle);
    GLint linked = GL_FALSE;
    glGetProgramiv(handle, GL_LINK_STATUS, &linked);
    char log[sizeof error->message] = "";
    glGetProgramInfoLog(handle, sizeof log, NULL, log);
    return linked || amb_render_fail(error, AMBLE_SYSTEM, "OpenGL cannot link %s.glsl: %s",
                                     RECIPES[program].file, log);
}

GLuint amb_program_build(Program program, amble_error *error) {
    GLuint handle = glCreateProgram();
    if (!attach_stage(handle, program, GL_VERTEX_SHADER, error) ||
        !attach_stage(handle, program, GL_FRAGMENT_SHADER, error) ||
        !link_stages(handle, program, error)) {
        glDeleteProgram(handle);
        return 0;
    }
    glUseProgram(handle);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(handle, SAMPLERS[unit]), unit);
    return handle;
}

void amb_texture_bind(TextureUnit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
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
