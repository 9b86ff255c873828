#include "state.h"

#include "gl.h"

enum {
    MOST_ERRORS = 8 /* a driver may keep a flag for each kind */
};

void amb_state_take_over(void) {
    static const GLenum ROW_LAYOUT[] = {
        GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_PIXELS,    GL_UNPACK_ROW_LENGTH,
        GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES,
    };
    for (int i = 0; i < MOST_ERRORS && glGetError() != GL_NO_ERROR; i++)
        continue;
    for (size_t i = 0; i < G_N_ELEMENTS(ROW_LAYOUT); i++)
        glPixelStorei(ROW_LAYOUT[i], 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

static void set_triangles(void) {
    glDisable(GL_RASTERIZER_DISCARD);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
    if (epoxy_is_desktop_gl()) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        glDisable(GL_PRIMITIVE_RESTART);
        glEnable(GL_MULTISAMPLE);
    }
}

static void set_depth(void) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (epoxy_is_desktop_gl()) { /* 3.3 has only the calls for doubles, and ES those for floats */
        glClearDepth(1);
        glDepthRange(0, 1);
    } else {
        glClearDepthf(1);
        glDepthRangef(0, 1);
    }
}

static void set_color(void) {
    glDisable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glDisable(GL_SAMPLE_COVERAGE);
    write_color(true);
    glClearColor(0, 0, 0, 0);
}

void amb_state_start_frame(void) {
    set_triangles();
    set_depth();
    set_color();
    for (GLuint unit = 0; unit < UNIT_COUNT; unit++)
        glBindSampler(unit, 0);
}
