/* Stands in for your window: an OpenGL 3.3 context through EGL, whose picture goes to a file. */
#ifndef EXAMPLES_OPENGL_WINDOW_H
#define EXAMPLES_OPENGL_WINDOW_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stdbool.h>

enum {
    WIDTH = 800,
    HEIGHT = 450
};

bool window_open(void);
/* Writes what was drawn as a PPM. */
bool window_save(const char *path);

#endif
