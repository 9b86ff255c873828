#include "files.h"
#include "job.h"
#include "pattern.h"
#include "terminal.h"

#include <amble/render.h>
#include <errno.h>
#include <math.h>

#define PICTURE_EXTENSIONS ".png .ppm"
#define VIDEO_EXTENSIONS ".mp4 .gif"
#define OVERLAY_NAMES "steps, paths, footprints, normals, skeleton, legs, wireframe, footfalls, all"

#define MAX_AZIMUTH 360
#define MAX_ELEVATION 90
#define TERRAIN_ELEVATION 30 /* from a walker's low angle, the whole ground is seen edge-on */
#define MIN_ZOOM 0.01
#define MAX_ZOOM 100

/* With no --time, a still waits for the walk to settle, then for a leg this far into its swing. */
#define SETTLE_SECONDS 4.0
#define STRIDE_SEARCH_SECONDS 20.0
#define STRIDE_PROGRESS 0.7F

/* Keeps a product such as 0.1 * 30 from landing on the wrong side of a whole number. */
#define FRAME_SLACK 1e-6

/* What to draw, and where to put it. */
typedef struct Shot {
    const char *output;
    enum {
        STILL,
        SEQUENCE,
        VIDEO
    } kind;
    int size[2];
    double fps;
    double time;   /* of the first picture; NaN for a moment in mid-stride */
    int frames[2]; /* the first and the last */
    amble_camera camera;
    amble_frame_def frame;
} Shot;

/* What draws it. */
typedef struct Studio {
    amble_player *player;
    amble_offscreen *offscreen;
    amble_renderer *renderer;
    amble_image *image;
} Studio;

/* ---- Reading the flags ----------------------------------------------------------------------- */

static bool add_overlay(const char *name, amble_frame_def *frame) {
    static const struct {
        const char *name;
        unsigned bits;
        bool color_legs, wireframe, footfall_chart;
    } overlays[] = {
        {"steps", .bits = AMBLE_OVERLAY_STEPS},
        {"paths", .bits = AMBLE_OVERLAY_PATHS},
        {"footprints", .bits = AMBLE_OVERLAY_FOOTPRINTS},
        {"normals", .bits = AMBLE_OVERLAY_NORMALS},
        {"skeleton", .bits = AMBLE_OVERLAY_SKELETON},
        {"legs", .color_legs = true},
        {"wireframe", .wireframe = true},
        {"footfalls", .footfall_chart = true},
    };
    bool known = false;
    for (size_t i = 0; i < G_N_ELEMENTS(overlays); i++) {
        if (!g_str_equal(name, overlays[i].name) && !g_str_equal(name, "all"))
            continue;
        frame->overlays |= overlays[i].bits;
        frame->color_legs |= overlays[i].color_legs;
        frame->wireframe |= overlays[i].wireframe;
        frame->footfall_chart |= overlays[i].footfall_chart;
        known = true;
    }
    return known;
}

static bool read_overlays(const Arguments *arguments, amble_frame_def *frame, amble_error *error) {
    const char *list = flag_text(arguments, "overlay");
    g_auto(GStrv) names = g_strsplit(list ? list : "", ",", -1);
    for (char **name = names; *name; name++)
        if (!add_overlay(g_strstrip(*name), frame))
            return fail(error, "--overlay: \"%s\" is not one of " OVERLAY_NAMES, *name);
    return true;
}

static bool read_camera(const Arguments *arguments, amble_camera *camera, amble_error *error) {
    amble_focus scene_focus = camera->focus;
    const char *focus = flag_text(arguments, "focus");
    if (g_strcmp0(focus, "walker") == 0)
        camera->focus = AMBLE_FOCUS_WALKER;
    else if (g_strcmp0(focus, "terrain") == 0)
        camera->focus = AMBLE_FOCUS_TERRAIN;
    else if (focus)
        return fail(error, "--focus: \"%s\" is neither walker nor terrain", focus);
    if (camera->focus == AMBLE_FOCUS_TERRAIN && scene_focus != AMBLE_FOCUS_TERRAIN)
        camera->elevation = MAX(camera->elevation, TERRAIN_ELEVATION);
    camera->lock_to_heading |= flag_given(arguments, "lock-to-heading");
    return flag_float(arguments, "azimuth", -MAX_AZIMUTH, MAX_AZIMUTH, &camera->azimuth, error) &&
           flag_float(arguments, "elevation", -MAX_ELEVATION, MAX_ELEVATION, &camera->elevation,
                      error) &&
           flag_float(arguments, "zoom", MIN_ZOOM, MAX_ZOOM, &camera->zoom, error);
}

static bool read_frames(const Arguments *arguments, double duration, Shot *shot,
                        amble_error *error) {
    /* Left to itself a video stops short of the frame at the very end, so as to last the duration.
     */
    shot->frames[1] = (int)ceil(duration * shot->fps - FRAME_SLACK) - 1;
    if (!flag_pair(arguments, "frames", ":", 0, G_MAXINT, shot->frames, error))
        return false;
    int first = shot->frames[0], last = shot->frames[1];
    int final = (int)floor(duration * shot->fps + FRAME_SLACK);
    if (first > last)
        return fail(error, "--frames: the first, %d, comes after the last, %d", first, last);
    if (last > final)
        return fail(error, "--frames: %d is past the end: %g s at %g a second end with frame %d",
                    last, duration, shot->fps, final);
    return true;
}

static bool read_timing(const Arguments *arguments, double duration, Shot *shot,
                        amble_error *error) {
    if (!flag_fps(arguments, &shot->fps, error) || !read_frames(arguments, duration, shot, error) ||
        !flag_double(arguments, "time", 0, AMBLE_MAX_SECONDS, &shot->time, error))
        return false;
    if (shot->time > duration)
        return fail(error, "--time: %g s is past the end, at %g s; --duration lengthens the walk",
                    shot->time, duration);
    bool has_frames = flag_given(arguments, "frames");
    if (flag_given(arguments, "time") && (has_frames || shot->kind != STILL))
        return fail(error, "--time: it picks one still picture, so it cannot go with --frames, a "
                           "video or a numbered name");
    if (shot->kind == STILL && has_frames && shot->frames[0] != shot->frames[1])
        return fail(error, "%s: several frames need a numbered name, such as out/%%04d.png",
                    shot->output);
    if (shot->kind != STILL || has_frames)
        shot->time = shot->frames[0] / shot->fps;
    return true;
}

static bool read_shot(const Arguments *arguments, const amble_scene *scene, Shot *shot,
                      amble_error *error) {
    const char *output = flag_text(arguments, "output");
    g_autofree char *numbered = pattern_expand(output, 0);
    bool is_gif = has_extension(output, ".gif");
    *shot = (Shot){
        .output = output,
        .kind = numbered ? SEQUENCE : STILL,
        .size = {is_gif ? 640 : 1280, is_gif ? 360 : 720},
        .fps = DEFAULT_FPS,
        .time = NAN,
        .camera = *scene->camera,
        .frame = amble_frame_defaults(),
    };
    shot->frame.camera = &shot->camera;
    if (has_extension(output, VIDEO_EXTENSIONS))
        shot->kind = VIDEO;
    return require_extension(output, PICTURE_EXTENSIONS " " VIDEO_EXTENSIONS, error) &&
           require_not_input(output, scene, error) &&
           flag_pair(arguments, "size", "x", 1, AMBLE_MAX_IMAGE_SIDE, shot->size, error) &&
           read_timing(arguments, scene->duration, shot, error) &&
           read_camera(arguments, &shot->camera, error) &&
           read_overlays(arguments, &shot->frame, error);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static bool studio_open(Studio *studio, const Shot *shot, amble_error *error) {
    if (shot->frame.overlays || shot->frame.footfall_chart)
        amble_player_tracer(studio->player); /* so that trails go back before the first frame */
    studio->image = amble_image_create(shot->size[0], shot->size[1], error);
    studio->offscreen = studio->image ? amble_offscreen_create(error) : NULL;
    studio->renderer = studio->offscreen ? amble_renderer_create(error) : NULL;
    return studio->renderer && amble_renderer_set_player(studio->renderer, studio->player, error);
}

static void studio_close(Studio *studio) {
    amble_renderer_destroy(studio->renderer);
    amble_offscreen_destroy(studio->offscreen);
    amble_image_destroy(studio->image);
}

/* A second at a time, so that a long way to the first picture shows its progress. */
static bool wind_to(amble_player *player, double time, amble_error *error) {
    for (int second = 1; second < time; second++)
        if (!amble_player_play_to(player, second, error) ||
            !progress_show("Walking", second / time, error))
            return false;
    progress_clear();
    return amble_player_play_to(player, time, error);
}

static bool draw(Studio *studio, const Shot *shot, amble_error *error) {
    return amble_renderer_capture(studio->renderer, &shot->frame, studio->image, error);
}

static bool draw_frame(Studio *studio, const Shot *shot, int frame, amble_error *error) {
    double done = (frame - shot->frames[0]) / (shot->frames[1] - shot->frames[0] + 1.0);
    return progress_show("Rendering", done, error) &&
           amble_player_play_to(studio->player, frame / shot->fps, error) &&
           draw(studio, shot, error);
}

static int leg_furthest_from(amble_vec3 eye, const amble_rig *rig, const amble_matrix *joints) {
    int furthest = 0;
    float most = 0;
    for (int leg = 0; leg < amble_rig_leg_count(rig); leg++) {
        const amble_matrix *hip = &joints[amble_rig_leg(rig, leg)->joints[0]];
        float distance = hypotf(hip->m[0][3] - eye.x, hip->m[2][3] - eye.z);
        if (distance > most) {
            most = distance;
            furthest = leg;
        }
    }
    return furthest;
}

/* It is the far leg that must be reaching: the near one would hide it. */
static bool in_mid_stride(const amble_player *player, const amble_camera *camera) {
    const amble_actor *actor = amble_player_actor(player, 0);
    if (!actor)
        return false;
    const amble_world *world = amble_player_world(player);
    int leg = leg_furthest_from(amble_camera_view(camera, player, 1).eye, actor->model->rig,
                                amble_walker_matrices(world, actor->walker));
    amble_step step = {.size = sizeof step};
    return amble_walker_get_step(world, actor->walker, leg, &step, NULL) && !step.planted &&
           step.progress >= STRIDE_PROGRESS;
}

static bool play_to_mid_stride(amble_player *player, const amble_camera *camera,
                               amble_error *error) {
    double duration = amble_player_scene(player)->duration;
    long first = (long)(MIN(duration / 2, SETTLE_SECONDS) * AMBLE_TICK_RATE);
    long last = (long)(MIN(duration, STRIDE_SEARCH_SECONDS) * AMBLE_TICK_RATE);
    for (long tick = first; tick <= last && !in_mid_stride(player, camera); tick++)
        if (!amble_player_play_to(player, (double)tick / AMBLE_TICK_RATE, error))
            return false;
    return true;
}

static bool play_to_start(amble_player *player, const Shot *shot, amble_error *error) {
    return isnan(shot->time) ? play_to_mid_stride(player, &shot->camera, error)
                             : wind_to(player, shot->time, error);
}

static bool render_still(Studio *studio, const Shot *shot, amble_error *error) {
    if (!draw(studio, shot, error))
        return false;
    defer_interrupts();
    return amble_write_image(studio->image, shot->output, error);
}

static bool render_sequence(Studio *studio, const Shot *shot, amble_error *error) {
    g_autofree char *folder = g_path_get_dirname(shot->output);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, "%s: cannot make this folder: %s", folder, g_strerror(errno));
    defer_interrupts();
    for (int frame = shot->frames[0]; frame <= shot->frames[1]; frame++) {
        g_autofree char *path = pattern_expand(shot->output, frame);
        if (!require_not_input(path, amble_player_scene(studio->player), error) ||
            !draw_frame(studio, shot, frame, error) ||
            !amble_write_image(studio->image, path, error))
            return false;
    }
    return true;
}

static bool render_video(Studio *studio, const Shot *shot, amble_error *error) {
    defer_interrupts();
    amble_video *video =
        amble_video_open(shot->output, shot->size[0], shot->size[1], shot->fps, error);
    if (!video)
        return false;
    bool going = true;
    for (int frame = shot->frames[0]; going && frame <= shot->frames[1]; frame++)
        going =
            draw_frame(studio, shot, frame, error) && amble_video_add(video, studio->image, error);
    if (going && progress_show("Rendering", 1, error))
        return amble_video_finish(video, error);
    amble_video_abandon(video);
    return false;
}

static bool render(const Arguments *arguments, amble_error *error) {
    static bool (*const renderers[])(Studio *, const Shot *, amble_error *) = {
        [STILL] = render_still, [SEQUENCE] = render_sequence, [VIDEO] = render_video};
    g_autoptr(amble_player) player = open_player(arguments, error);
    Shot shot;
    if (!player || !read_shot(arguments, amble_player_scene(player), &shot, error))
        return false;

    Studio studio = {.player = player};
    bool done = studio_open(&studio, &shot, error) && play_to_start(player, &shot, error) &&
                renderers[shot.kind](&studio, &shot, error);
    studio_close(&studio);
    return done;
}

const Command render_command = {
    .name = "render",
    .summary = "Draw a walk as a picture or a video, with no display or GPU",
    .operand = "[SCENE]",
    .output = "The .png, .ppm, .mp4 or .gif to write; %04d numbers pictures",
    .flags =
        (const Flag[]){
            {"size", "WxH", "In pixels (default: 1280x720, and 640x360 for a GIF)"},
            {"time", "SECONDS", "The moment of a still (default: one in mid-stride)"},
            {"frames", "A:B", "Only frames A to B inclusive, counted from 0"},
            {"fps", "N", "Frames a second (default: 30)"},
            {"overlay", "NAME,...", "Any of " OVERLAY_NAMES},
            {"azimuth", "DEGREES", "Where the camera stands: 0 is at +Z, 90 at +X"},
            {"elevation", "DEGREES", "The camera's angle above the horizontal"},
            {"zoom", "FACTOR", "1 frames the focus; 2 is twice as near"},
            {"lock-to-heading", NULL, "Turn with the walker: azimuth 0 is its front, 90 its left"},
            {"focus", "walker|terrain", "What the camera frames"},
            {0},
        },
    .shared_flags = scene_flags,
    .examples = "  amble render -o mech.png\n"
                "  amble render --rig human --terrain valley.tif --turn 8 -o human.mp4\n"
                "  amble render scene.json --overlay steps,paths --frames 30:59 -o out/%04d.png",
    .run = render,
};
