/* The public renderer: it checks its arguments, and runs the passes in order. */
#include "passes.h"
#include "state.h"

enum {
    CROWD = 8 /* walkers */
};

struct amble_renderer {
    Passes passes;
    amble_player *player;
    amble_draw_stats stats;
};

static bool check_context(amble_error *error) {
    int version = epoxy_gl_version();
    if (version == 0)
        return FAIL(error, AMBLE_SYSTEM, "cannot draw: no OpenGL context is current");
    return version >= (epoxy_is_desktop_gl() ? 33 : 30) ||
           FAIL(error, AMBLE_SYSTEM, "cannot draw: OpenGL 3.3 or ES 3.0 is needed, and this is %s",
                (const char *)glGetString(GL_VERSION));
}

amble_renderer *amble_renderer_create(amble_error *error) {
    if (!check_context(error))
        return NULL;
    amb_state_take_over();
    amble_renderer *renderer = g_new0(amble_renderer, 1);
    amb_passes_create(&renderer->passes);
    if (amb_gl_check("making the renderer", error))
        return renderer;
    amble_renderer_destroy(renderer);
    return NULL;
}

/* It never reads the player, which its owner may have destroyed already. */
static void release_player(amble_renderer *renderer) {
    amb_passes_unload(&renderer->passes);
    renderer->player = NULL;
    renderer->stats = (amble_draw_stats){0};
}

void amble_renderer_destroy(amble_renderer *renderer) {
    if (!renderer)
        return;
    release_player(renderer);
    amb_passes_destroy(&renderer->passes);
    g_free(renderer);
}

bool amble_renderer_set_player(amble_renderer *renderer, amble_player *player, amble_error *error) {
    if (!renderer)
        return FAIL(error, AMBLE_INVALID, "the renderer is NULL");
    amb_state_take_over();
    release_player(renderer);
    if (!player)
        return true;
    renderer->player = player;
    amb_passes_load(&renderer->passes, player);
    renderer->stats.meshes_uploaded = amb_bodies_mesh_count(renderer->passes.bodies);
    if (amb_gl_check("uploading the scene", error))
        return true;
    release_player(renderer);
    return false;
}

const amble_draw_stats *amble_renderer_stats(const amble_renderer *renderer) {
    return renderer ? &renderer->stats : NULL;
}

static bool is_unset_or_finite(amble_point place) {
    return isnan(place.x) || isfinite(place.x + place.y + place.z);
}

static bool check_frame(const amble_frame_def *def, amble_error *error) {
    const amble_light *light = def->light;
    const amble_camera *camera = def->camera;
    if (!isfinite(light->azimuth + light->elevation + light->sun + light->ambient))
        return FAIL(error, AMBLE_INVALID, "the light has a value that is not finite");
    if (!isfinite(camera->azimuth + camera->elevation + camera->zoom + camera->pan_x +
                  camera->pan_y + camera->orbit_rate + camera->field_of_view) ||
        !is_unset_or_finite(camera->at) || !is_unset_or_finite(camera->look_at))
        return FAIL(error, AMBLE_INVALID, "the camera has a value that is not finite");
    if (!amble_camera_mode_name(camera->mode) || (unsigned)camera->focus > AMBLE_FOCUS_TERRAIN)
        return FAIL(error, AMBLE_INVALID, "the camera has no such mode or focus");
    if (MIN(def->extra.sphere_count, def->extra.line_count) < 0)
        return FAIL(error, AMBLE_INVALID, "the extra geometry has a negative count");
    if ((def->extra.sphere_count > 0 && !def->extra.spheres) ||
        (def->extra.line_count > 0 && !def->extra.lines))
        return FAIL(error, AMBLE_INVALID, "the extra geometry has a count but no array");
    return true;
}

static bool start_frame(Frame *frame, amble_renderer *renderer, const amble_frame_def *def,
                        amble_error *error) {
    *frame = (Frame){.def = amble_frame_defaults()};
    if (!renderer->player)
        return FAIL(error, AMBLE_INVALID, "the renderer has no player to draw");
    if (def && !check_size_tag(def->size, sizeof *def, "start from amble_frame_defaults", error))
        return false;
    if (def)
        memcpy(&frame->def, def, def->size);
    const amble_scene *scene = amble_player_scene(renderer->player);
    if (!frame->def.camera)
        frame->def.camera = scene->camera;
    if (!frame->def.light)
        frame->def.light = scene->light;

    frame->player = renderer->player;
    frame->land = amb_land_of(renderer->player);
    frame->lead = amb_stance_of(renderer->player, 0);
    frame->programs = &renderer->passes.programs;
    frame->stats.meshes_uploaded = renderer->stats.meshes_uploaded;
    frame->crowd = amble_player_actor_count(renderer->player) > CROWD;
    return check_frame(&frame->def, error);
}

static bool render(amble_renderer *renderer, const amble_frame_def *def, int width, int height,
                   amble_error *error) {
    Frame frame;
    if (!start_frame(&frame, renderer, def, error))
        return false;
    if (MIN(width, height) < 1 || MAX(width, height) > AMBLE_MAX_IMAGE_SIDE)
        return FAIL(error, AMBLE_INVALID, "a picture's sides are 1 to %d, not %d x %d",
                    AMBLE_MAX_IMAGE_SIDE, width, height);
    amb_state_take_over();
    amb_frame_look(&frame, frame.def.camera, width, height);
    amb_frame_light(&frame, frame.def.light);
    if (!amb_passes_draw(&renderer->passes, &frame, error))
        return false;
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
        return FAIL(error, AMBLE_INVALID, "the renderer is NULL");
    GLuint callers = bound_framebuffer();
    bool rendered = render(renderer, frame, width, height, error);
    if (rendered)
        amb_target_copy(&renderer->passes.picture, (Area){0, 0, width, height}, callers);
    glBindFramebuffer(GL_FRAMEBUFFER, callers);
    return rendered && amb_gl_check("drawing a frame", error);
}

bool amble_renderer_capture(amble_renderer *renderer, const amble_frame_def *frame,
                            amble_image *image, amble_error *error) {
    if (!renderer || !image || !image->pixels)
        return FAIL(error, AMBLE_INVALID, "the renderer or the image is NULL");
    GLuint callers = bound_framebuffer();
    bool rendered = render(renderer, frame, image->width, image->height, error);
    if (rendered)
        amb_target_read(&renderer->passes.picture, image);
    glBindFramebuffer(GL_FRAMEBUFFER, callers);
    return rendered && amb_gl_check("drawing a frame", error);
}
