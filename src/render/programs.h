/* The shader programs, each made from a file and a few definitions. */
#ifndef AMBLE_RENDER_PROGRAMS_H
#define AMBLE_RENDER_PROGRAMS_H

#include "gl.h"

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
    PROGRAM_LEVEL,
    PROGRAM_LEVEL_QUICK,
    PROGRAM_LEVEL_FROM_SUN,
    PROGRAM_LEVEL_DEPTH,
    PROGRAM_LEVEL_EDGES,
    PROGRAM_MARK,
    PROGRAM_LAYER,
    PROGRAM_COUNT,
} Program;

/* A shader file's text, by its name less ".glsl". The build writes the table. */
typedef struct ShaderFile {
    const char *name, *text;
} ShaderFile;
extern const ShaderFile amb_shader_files[];

/* Starts zeroed. Each program is built when it is first used. */
typedef struct Programs {
    GLuint handles[PROGRAM_COUNT][OPTION_SETS];
    amble_error failure;
} Programs;

void amb_programs_destroy(Programs *programs);
bool amb_programs_use(Programs *programs, Program program, unsigned options);
/* Fails if any could not be built. */
bool amb_programs_check(const Programs *programs, amble_error *error);

#endif
