/* The public renderer: it checks its arguments, and runs the passes in order. */
#include "marks.h"
#include "patterns.h"
#include "shadows.h"
#include "target.h"
#include "terrain.h"

enum {
    SAMPLES = 4
};
enum {
    SKY_COLUMNS = 12,
    SKY_ROWS = 32
}; /* as in shaders/sky.glsl */

struct amble_renderer {
    GLuint programs[PROGRAM_COUNT];
    GLuint uniform_buffer, no_vertices;
    Patterns patterns;
    Shadows shadows;
    Marks marks;
    Target smooth, plain;
    amble_draw_stats stats;

    amble_player *player;
    Terrain *terrain;
    Landscape *landscape;
    Bodies *bodies;
};

/* An error that the caller left behind is not this renderer's to report. */
static void forget_gl_errors(void) {
    for (int i = 0; i < 8 && glGetError() != GL_NO_ERROR; i++)
        continue;
}

static bool check_context(amble_error *error) {
    int version = epoxy_gl_version();
    if (version == 0)
        return amb_render_fail(error, AMBLE_SYSTEM, "cannot draw: no OpenGL context is current");
    return version >= (epoxy_is_desktop_gl() ? 33 : 30) ||
           amb_render_fail(error, AMBLE_SYSTEM,
                           "cannot draw: OpenGL 3.3 or ES 3.0 is needed, and this is %s",
                           (const char *)glGetString(GL_VERSION));
}

amble_renderer *amble_renderer_create(amble_error *error) {
    if (!check_context(error))
        return NULL;
    forget_gl_errors();
    amble_renderer *renderer = g_new0(amble_renderer, 1);
    glGenBuffers(1, &renderer->uniform_buffer);
    glGenVertexArrays(1, &renderer->no_vertices);
    renderer->patterns = amb_patterns_create();
    renderer->shadows = amb_shadows_create();
    renderer->marks = amb_marks_create();
    renderer->smooth.samples = SAMPLES;

    bool built = true;
    for (int i = 0; built && i < PROGRAM_COUNT; i++) {
        renderer->programs[i] = amb_program_build(i, error);
        built = renderer->programs[i] != 0;
    }
    if (built && amb_gl_check("making the renderer", error))
        return renderer;
    amble_renderer_destroy(renderer);
    return NULL;
}

/* It never reads the player, which its owner may have destroyed already. */
static void release_player(amble_renderer *renderer) {
    g_clear_pointer(&renderer->terrain, amb_terrain_destroy);
    g_clear_pointer(&renderer->landscape, amb_landscape_destroy);
    g_clear_pointer(&renderer->bodies, amb_bodies_destroy);
    renderer->player = NULL;
    renderer->stats = (amble_draw_stats){0};
}

void amble_renderer_destroy(amble_renderer *renderer) {
    if (!renderer)
        return;
    release_player(renderer);
    glUseProgram(0);
    for (int i = 0; i < PROGRAM_COUNT; i++)
        glDeleteProgram(renderer->programs[i]);
    glDeleteBuffers(1, &renderer->uniform_buffer);
    glDeleteVertexArrays(1, &renderer->no_vertices);
    amb_patterns_destroy(&renderer->patterns);
    amb_shadows_destroy(&renderer->shadows);
    amb_marks_destroy(&renderer->marks);
    amb_target_destroy(&renderer->smooth);
    amb_target_destroy(&renderer->plain);
    g_free(renderer);
}

bool amble_renderer_set_player(amble_renderer *renderer, amble_player *player, amble_error *error) {
    if (!renderer)
        return amb_render_fail(error, AMBLE_INVALID, "the renderer is NULL");
    forget_gl_errors();
    release_player(renderer);
    if (!player)
        return true;
    Land land = amb_land_of(player);
    renderer->player = player;
    renderer->terrain = amb_terrain_create(&land);
    renderer->landscape = amb_landscape_create(&land);
    renderer->bodies = amb_bodies_create(player);
    renderer->stats.meshes_uploaded = amb_bodies_mesh_count(renderer->bodies);
    if (amb_gl_check("uploading the scene", error))
        return true;
    release_player(renderer);
    return false;
}

const amble_draw_stats *amble_renderer_stats(const amble_renderer *renderer) {
    return renderer ? &renderer->stats : NULL;
}

static bool check_frame(const amble_frame_def *def, amble_error *error) {
    const amble_light *light = def->light;
    const amble_camera *camera = def->camera;
    if (!isfinite(light->azimuth + light->elevation + light->sun + light->ambient))
        return amb_render_fail(error, AMBLE_INVALID, "the light has a value that is not finite");
    if (!isfinite(camera->azimuth + camera->elevation + camera->zoom + camera->pan_x +
                  camera->pan_y))
        return amb_render_fail(error, AMBLE_INVALID, "the camera has a value that is not finite");
    if ((def->extra.sphere_count > 0 && !def->extra.spheres) ||
        (def->extra.line_count > 0 && !def->extra.lines))
        return amb_render_fail(error, AMBLE_INVALID, "the extra geometry has a count but no array");
    return true;
}

static bool start_frame(Frame *frame, const amble_renderer *renderer, const amble_frame_def *def,
                        amble_error *error) {
    *frame = (Frame){.def = amble_frame_defaults()};
    if (!renderer->player)
        return amb_render_fail(error, AMBLE_INVALID, "the renderer has no player to draw");
    if (def && def->size < sizeof def->size)
        return amb_render_fail(error, AMBLE_INVALID,
                               "the frame has no size: start it from amble_frame_defaults");
    if (def)
        memcpy(&frame->def, def, MIN(def->size, sizeof frame->def));
    const amble_scene *scene = amble_player_scene(renderer->player);
    if (!frame->def.camera)
        frame->def.camera = scene->camera;
    if (!frame->def.light)
        frame->def.light = scene->light;

    frame->player = renderer->player;
    frame->land = amb_land_of(renderer->player);
    frame->lead = amb_stance_of(renderer->player, 0);
    frame->programs = renderer->programs;
    frame->stats.meshes_uploaded = renderer->stats.meshes_uploaded;
    frame->uniforms.draft = frame->def.draft;
    frame->uniforms.wireframe = frame->def.wireframe;
    return check_frame(&frame->def, error);
}

static void set_state(void) {
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_STENCIL_TEST);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void prepare_passes(amble_renderer *renderer, Frame *frame) {
    amb_patterns_bind(&renderer->patterns);
    amb_terrain_prepare(frame);
    amb_landscape_prepare(renderer->landscape, frame);
    const GArray *figures = amb_bodies_gather(renderer->bodies, renderer->landscape, frame);
    amb_shadows_prepare(&renderer->shadows, figures, frame);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof frame->uniforms, &frame->uniforms, GL_STREAM_DRAW);
}

static void draw_sky(const amble_renderer *renderer, Frame *frame) {
    glUseProgram(frame->programs[PROGRAM_SKY]);
    glBindVertexArray(renderer->no_vertices);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (SKY_COLUMNS + 1), SKY_ROWS);
    count_draw(frame, (int64_t)2 * SKY_COLUMNS * SKY_ROWS);
}

/* From near to far, so that little is shaded only to be covered. */
static void draw_passes(amble_renderer *renderer, const Target *target, Frame *frame) {
    amb_shadows_cast(&renderer->shadows, renderer->bodies, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
    glClear(GL_DEPTH_BUFFER_BIT); /* the sky fills whatever colour is left */
    amb_bodies_draw(renderer->bodies, PROGRAM_BODY, frame);
    if (frame->def.wireframe)
        amb_bodies_draw(renderer->bodies, PROGRAM_BODY_EDGES, frame);
    amb_terrain_draw(renderer->terrain, frame);
    draw_sky(renderer, frame);
    amb_marks_draw(&renderer->marks, frame);
    glBindSampler(UNIT_SHADOW, 0);
}

/* Leaves the picture in the plain target. */
static bool render(amble_renderer *renderer, const amble_frame_def *def, int width, int height,
                   amble_error *error) {
    Frame frame;
    if (!start_frame(&frame, renderer, def, error))
        return false;
    if (MIN(width, height) < 1 || MAX(width, height) > AMBLE_MAX_IMAGE_SIDE)
        return amb_render_fail(error, AMBLE_INVALID, "a picture's sides are 1 to %d, not %d x %d",
                               AMBLE_MAX_IMAGE_SIDE, width, height);
    forget_gl_errors();
    Target *target = frame.def.draft ? &renderer->plain : &renderer->smooth;
    if (!amb_target_fit(&renderer->plain, width, height, error) ||
        !amb_target_fit(target, width, height, error))
        return false;

    amb_frame_look(&frame, frame.def.camera, width, height);
    amb_frame_light(&frame, frame.def.light);
    set_state();
    prepare_passes(renderer, &frame);
    draw_passes(renderer, target, &frame);
    if (target != &renderer->plain)
        amb_target_copy(target, renderer->plain.framebuffer);
    renderer->stats = frame.stats;
    return true;
}

static GLuint bound_framebuffer(void) {
    GLint framebuffer = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    return (GLuint)framebuffer;
}

bool amble_renderer_draw(amble_renderer *renderer, const amble_frame_def *frame, int width,
                         int height, amble_error *error) {
    if (!renderer)
        return amb_render_fail(error, AMBLE_INVALID, "the renderer is NULL");
    GLuint callers = bound_framebuffer();
    bool rendered = render(renderer, frame, width, height, error);
    if (rendered)
        amb_target_copy(&renderer->plain, callers);
    glBindFramebuffer(GL_FRAMEBUFFER, callers);
    return rendered && amb_gl_check("drawing a frame", error);
}

bool amble_renderer_capture(amble_renderer *renderer, const amble_frame_def *frame,
                            amble_image *image, amble_error *error) {
    if (!renderer || !image || !image->pixels)
        return amb_render_fail(error, AMBLE_INVALID, "the renderer or the image is NULL");
    GLuint callers = bound_framebuffer();
    bool rendered = render(renderer, frame, image->width, image->height, error);
    if (rendered)
        amb_target_read(&renderer->plain, image);
    glBindFramebuffer(GL_FRAMEBUFFER, callers);
    return rendered && amb_gl_check("drawing a frame", error);
}
