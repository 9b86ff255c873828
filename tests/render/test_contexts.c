/* Contexts that are not fresh ones from Mesa's surfaceless platform. */
#include "studio.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

/* The linker sends the renderer's questions here, so all these tests draw on an EGL device. */
bool really_has(EGLDisplay display, const char *name) __asm__("__real_epoxy_has_egl_extension");
bool seems_to_have(EGLDisplay display, const char *name) __asm__("__wrap_epoxy_has_egl_extension");

bool seems_to_have(EGLDisplay display, const char *name) {
    return strcmp(name, "EGL_MESA_platform_surfaceless") != 0 && really_has(display, name);
}

static void draws_without_the_surfaceless_platform(void **state) {
    assert_ptr_not_equal(eglGetCurrentDisplay(),
                         eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
    Picture picture = shoot(show(state, stage("mech", 1, level))), black = {0};
    assert_int_equal(count_changes(&picture, &black, 0), WIDTH * HEIGHT);
}

static void disturb_transfers(GLuint buffer) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glPixelStorei(GL_PACK_ROW_LENGTH, 7);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
}

static void disturb_drawing(GLuint sampler) {
    glEnable(GL_RASTERIZER_DISCARD);
    glFrontFace(GL_CW);
    glBlendEquation(GL_MIN);
    glEnable(GL_SAMPLE_COVERAGE);
    glSampleCoverage(0.5f, GL_FALSE);
    glClearDepthf(0);
    glDepthRangef(1, 0);
    for (GLuint unit = 0; unit < 16; unit++)
        glBindSampler(unit, sampler);
    if (epoxy_is_desktop_gl()) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glEnable(GL_PRIMITIVE_RESTART);
        glDisable(GL_MULTISAMPLE);
    }
}

static void the_callers_state_does_not_show(void **state) {
    Picture fresh = shoot(show(state, stage("mech", 1, level)));
    GLuint buffer, sampler;
    glGenBuffers(1, &buffer);
    glGenSamplers(1, &sampler);

    disturb_transfers(buffer);
    Studio *studio = show(state, stage("mech", 1, level));
    disturb_transfers(buffer);
    disturb_drawing(sampler);
    Picture disturbed = shoot(studio);
    assert_int_equal(count_changes(&fresh, &disturbed, 0), 0);
    glDeleteBuffers(1, &buffer);
    glDeleteSamplers(1, &sampler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_without_the_surfaceless_platform),
        cmocka_unit_test(the_callers_state_does_not_show),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
