#include "programs.h"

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
    [PROGRAM_LEVEL] = {"level", "LIT\n#define SOFT_SHADOWS"},
    [PROGRAM_LEVEL_QUICK] = {"level", "LIT"},
    [PROGRAM_LEVEL_FROM_SUN] = {"level", "FROM_SUN"},
    [PROGRAM_LEVEL_DEPTH] = {"level", "DEPTH"},
    [PROGRAM_LEVEL_EDGES] = {"level", "EDGES"},
    [PROGRAM_MARK] = {"mark", "MARK"},
    [PROGRAM_LAYER] = {"layer", "LAYER"},
};

static const char *const SAMPLERS[UNIT_COUNT] = {
    [UNIT_GRAIN] = "grain_map",
    [UNIT_PATCHES] = "patch_map",
    [UNIT_SKYLINE] = "skyline_map",
    [UNIT_LANDSCAPE] = "landscape_map",
    [UNIT_SHADOW] = "shadow_map",
    [UNIT_SHADOW_DEPTH] = "shadow_depth_map",
    [UNIT_CONTACT] = "contact_map",
    [UNIT_LAYER] = "layer_map",
    [UNIT_BULK] = "bulk_map",
    [UNIT_RELIEF] = "relief_map",
    [UNIT_PAINT] = "paint_map",
    [UNIT_PALETTE] = "palette_map",
    [UNIT_LEVEL_SHADOW] = "level_shadow_map",
};

static const char DESKTOP_PREAMBLE[] = "#version 330 core\n";
static const char EMBEDDED_PREAMBLE[] = "#version 300 es\n"
                                        "precision highp float;\n"
                                        "precision highp int;\n"
                                        "precision highp sampler2D;\n"
                                        "precision highp sampler3D;\n"
                                        "precision highp sampler2DShadow;\n";

static const char *shader_text(const char *name) {
    const ShaderFile *file = amb_shader_files;
    while (strcmp(file->name, name) != 0)
        file++;
    return file->text;
}

/* A file holds both stages, and sees common.glsl before its own text. */
static bool attach_stage(GLuint handle, Program program, unsigned options, GLenum stage,
                         amble_error *error) {
    const char *sources[] = {
        epoxy_is_desktop_gl() ? DESKTOP_PREAMBLE : EMBEDDED_PREAMBLE,
        stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n"
                                  : "#define VARYING in\n",
        options & OPTION_SKINNED ? "#define SKINNED\n" : "",
        options & OPTION_PAINTED ? "#define PAINTED\n" : "",
        options & OPTION_CUT_OUT ? "#define CUT_OUT\n" : "",
        options & OPTION_TWO_SIDED ? "#define TWO_SIDED\n" : "",
        options & OPTION_IN_LEVEL ? "#define IN_LEVEL\n" : "",
        options & OPTION_CUT_AWAY ? "#define CUT_AWAY\n" : "",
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
    return compiled || FAIL(error, AMBLE_SYSTEM, "OpenGL cannot compile %s.glsl: %s",
                            RECIPES[program].file, log);
}

static bool link_stages(GLuint handle, Program program, amble_error *error) {
    glLinkProgram(handle);
    GLint linked = GL_FALSE;
    glGetProgramiv(handle, GL_LINK_STATUS, &linked);
    char log[sizeof error->message] = "";
    glGetProgramInfoLog(handle, sizeof log, NULL, log);
    return linked ||
           FAIL(error, AMBLE_SYSTEM, "OpenGL cannot link %s.glsl: %s", RECIPES[program].file, log);
}

/* 0 on failure. */
static GLuint build(Program program, unsigned options, amble_error *error) {
    GLuint handle = glCreateProgram();
    if (!attach_stage(handle, program, options, GL_VERTEX_SHADER, error) ||
        !attach_stage(handle, program, options, GL_FRAGMENT_SHADER, error) ||
        !link_stages(handle, program, error)) {
        glDeleteProgram(handle);
        return 0;
    }
    glUseProgram(handle);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(handle, SAMPLERS[unit]), unit);
    return handle;
}

void amb_programs_destroy(Programs *programs) {
    glUseProgram(0);
    for (int i = 0; i < PROGRAM_COUNT; i++)
        for (int options = 0; options < OPTION_SETS; options++)
            glDeleteProgram(programs->handles[i][options]);
}

bool amb_programs_use(Programs *programs, Program program, unsigned options) {
    GLuint *handle = &programs->handles[program][options];
    if (!*handle && programs->failure.status == AMBLE_OK)
        *handle = build(program, options, &programs->failure);
    glUseProgram(*handle);
    return *handle != 0;
}

bool amb_programs_check(const Programs *programs, amble_error *error) {
    return programs->failure.status == AMBLE_OK ||
           FAIL(error, programs->failure.status, "%s", programs->failure.message);
}
