/* An OpenGL context with no window. libepoxy aborts on a library or a call that is missing, so each
 * is looked for before it is used. */
#include "gl.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

struct amble_offscreen {
    EGLDisplay display;
    EGLContext context;
};

enum {
    MOST_DEVICES = 32
};

#define REMEDY "install Mesa (on Debian and Ubuntu: libegl1 libegl-mesa0 libgl1-mesa-dri libgles2)"

static bool library_loads(const char *name) {
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL) != NULL; /* kept open, as libepoxy will */
}

static bool start_context(amble_offscreen *offscreen, EGLenum api, const EGLint *attributes) {
    if (!eglBindAPI(api))
        return false;
    offscreen->context =
        eglCreateContext(offscreen->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (offscreen->context == EGL_NO_CONTEXT)
        return false;
    if (eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context))
        return true;
    eglDestroyContext(offscreen->display, offscreen->context);
    return false;
}

static bool start_desktop(amble_offscreen *offscreen) {
    static const EGLint CORE_3_3[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    return (library_loads("libOpenGL.so.0") || library_loads("libGL.so.1")) &&
           start_context(offscreen, EGL_OPENGL_API, CORE_3_3);
}

static bool start_embedded(amble_offscreen *offscreen) {
    static const EGLint ES_3[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    return library_loads("libGLESv2.so.2") && start_context(offscreen, EGL_OPENGL_ES_API, ES_3);
}

/* `found_driver` becomes true if there is one, even if it is too old. */
static bool start_on(amble_offscreen *offscreen, EGLenum platform, void *device,
                     bool *found_driver) {
    offscreen->display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (offscreen->display == EGL_NO_DISPLAY || !eglInitialize(offscreen->display, NULL, NULL))
        return false;
    *found_driver = true;
    return start_desktop(offscreen) || start_embedded(offscreen);
}

static bool egl_has(const char *extension) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
}

static bool start_surfaceless(amble_offscreen *offscreen, bool *found_driver) {
    return egl_has("EGL_MESA_platform_surfaceless") &&
           start_on(offscreen, EGL_PLATFORM_SURFACELESS_MESA, NULL, found_driver);
}

/* For drivers without Mesa's platform, such as NVIDIA's older ones. */
static bool start_on_a_device(amble_offscreen *offscreen, bool *found_driver) {
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!egl_has("EGL_EXT_platform_device") || !eglQueryDevicesEXT(MOST_DEVICES, devices, &count))
        return false;
    for (int i = 0; i < count; i++)
        if (start_on(offscreen, EGL_PLATFORM_DEVICE_EXT, devices[i], found_driver))
            return true;
    return false;
}

static bool start(amble_offscreen *offscreen, amble_error *error) {
    if (!library_loads("libEGL.so.1") || !epoxy_has_egl())
        return FAIL(error, AMBLE_SYSTEM, "cannot draw: EGL is missing; " REMEDY);
    bool found_driver = false;
    if (egl_has("EGL_EXT_platform_base") && (start_surfaceless(offscreen, &found_driver) ||
                                             start_on_a_device(offscreen, &found_driver)))
        return true;
    return FAIL(error, AMBLE_SYSTEM, "cannot draw: %s; " REMEDY,
                found_driver ? "EGL offers neither OpenGL 3.3 nor ES 3.0"
                             : "no EGL driver works without a display");
}

amble_offscreen *amble_offscreen_create(amble_error *error) {
    amble_offscreen offscreen = {0};
    return start(&offscreen, error) ? g_memdup2(&offscreen, sizeof offscreen) : NULL;
}

/* The display stays initialised: the whole process shares it, and EGL does not count its users. */
void amble_offscreen_destroy(amble_offscreen *offscreen) {
    if (!offscreen)
        return;
    if (eglGetCurrentContext() == offscreen->context)
        eglReleaseThread();
    eglDestroyContext(offscreen->display, offscreen->context);
    g_free(offscreen);
}
