#include "job.h"
#include "pattern.h"
#include "progress.h"
#include "render_shot.h"
#include "render_view.h"

#include <math.h>

/* With no --time, a still waits for the walk to settle, then for a leg this far into its swing. */
#define SETTLE_SECONDS 4.0
#define STRIDE_SEARCH_SECONDS 20.0
#define STRIDE_PROGRESS 0.7F

/* The world's origin follows the first walker in steps of this many metres, so that floats stay
 * fine however far it goes. */
#define ORIGIN_STEP 512.0

/* What draws it. */
typedef struct Studio {
    amble_player *player;
    amble_offscreen *offscreen;
    amble_renderer *renderer;
    amble_image *image;
} Studio;

static bool studio_open(Studio *studio, const Shot *shot, amble_error *error) {
    if (shot->frame.overlays || shot->frame.footfall_chart)
        amble_player_tracer(studio->player); /* so that trails go back before the first frame */
    const int *size = shot->kind == STRIP ? shot->strip.size : shot->size;
    studio->image = amble_image_create(size[0], size[1], error);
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

static double stepped_toward(double from, double to) {
    return from + ORIGIN_STEP * round((to - from) / ORIGIN_STEP);
}

static amble_point origin_near_walker(const amble_player *player) {
    const amble_actor *actor = amble_player_actor(player, 0);
    amble_point origin = amble_world_origin(amble_player_world(player));
    amble_walker_state state = {.size = sizeof state};
    if (!actor || !amble_walker_get_state(amble_player_world(player), actor->walker, &state, NULL))
        return origin;
    return (amble_point){stepped_toward(origin.x, state.position.x),
                         stepped_toward(origin.y, state.position.y),
                         stepped_toward(origin.z, state.position.z)};
}

/* The origin moves for this picture alone, or trails would depend on which came before. */
static bool draw(Studio *studio, const Shot *shot, amble_error *error) {
    amble_world *world = amble_player_world(studio->player);
    amble_point home = amble_world_origin(world), near = origin_near_walker(studio->player);
    bool at_home = near.x == home.x && near.y == home.y && near.z == home.z;
    return (at_home || amble_world_set_origin(world, near, error)) &&
           amble_renderer_capture(studio->renderer, &shot->frame, studio->image, error) &&
           (at_home || amble_world_set_origin(world, home, error));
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

/* With no sequence, each frame takes its name as soon as it is drawn. */
static bool write_frames(Studio *studio, const Shot *shot, amble_sequence *sequence,
                         amble_error *error) {
    for (int frame = shot->frames[0]; frame <= shot->frames[1]; frame++) {
        g_autofree char *path = pattern_expand(shot->output, frame);
        if (!draw_frame(studio, shot, frame, error) ||
            !(sequence ? amble_sequence_add(sequence, studio->image, path, error)
                       : amble_write_image(studio->image, path, error)))
            return false;
    }
    return true;
}

static bool render_sequence(Studio *studio, const Shot *shot, amble_error *error) {
    bool replaces;
    if (!pattern_prepare(shot->output, shot->frames, studio->player, &replaces, error))
        return false;
    defer_interrupts();
    amble_sequence *sequence = replaces ? amble_sequence_open() : NULL;
    if (write_frames(studio, shot, sequence, error))
        return !sequence || amble_sequence_finish(sequence, error);
    amble_sequence_abandon(sequence);
    return false;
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

static bool fill_sheet(Studio *studio, const Shot *shot, amble_image *sheet, amble_error *error) {
    const Strip *strip = &shot->strip;
    for (int i = 0; i < strip->count; i++) {
        if (!progress_show("Rendering", (double)i / strip->count, error) ||
            !amble_player_play_to(studio->player, strip_time(strip, i), error) ||
            !draw(studio, shot, error))
            return false;
        strip_paste(strip, i, studio->image, sheet);
    }
    defer_interrupts();
    return amble_write_image(sheet, shot->output, error);
}

static bool render_strip(Studio *studio, const Shot *shot, amble_error *error) {
    amble_image *sheet = amble_image_create(shot->size[0], shot->size[1], error);
    bool done = sheet && fill_sheet(studio, shot, sheet, error);
    amble_image_destroy(sheet);
    return done;
}

/* A player only goes forward, so the one that found the stride gives way to a new one. */
static bool time_strip(amble_player **player, Shot *shot, amble_error *error) {
    Strip *strip = &shot->strip;
    if (isnan(strip->step)) {
        g_autoptr(amble_player) scout = g_steal_pointer(player);
        const amble_scene *scene = amble_player_scene(scout);
        double settled = MIN(scene->duration / 2, SETTLE_SECONDS);
        if (strip_find_stride(strip, scout, isnan(shot->time) ? settled : shot->time, error))
            *player = amble_player_create(scene, amble_file_loader(), error);
    }
    shot->time = strip->start;
    return *player != NULL;
}

static bool render(const Arguments *arguments, amble_error *error) {
    static bool (*const renderers[])(Studio *, const Shot *,
                                     amble_error *) = {[STILL] = render_still,
                                                       [SEQUENCE] = render_sequence,
                                                       [VIDEO] = render_video,
                                                       [STRIP] = render_strip};
    if (!check_shot_output(arguments, error))
        return false;
    g_autoptr(amble_player) player = open_player(arguments, error);
    Shot shot;
    if (!player || !read_shot(arguments, player, &shot, error) ||
        (shot.kind == STRIP && !time_strip(&player, &shot, error)))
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
            {"size", "WxH",
             "In pixels (default: 1280x720; 640x360 for a GIF, 1600x800 for a strip)"},
            {"time", "SECONDS", "The moment of a still (default: one in mid-stride)"},
            {"frames", "A:B", "Only frames A to B inclusive, counted from 0"},
            {"fps", "N", "Frames a second (default: 30)"},
            {"strip", NULL, "Make a contact sheet of one stride, seen from the side"},
            {"span", "SECONDS", "Spread the strip over this long, from --time, instead"},
            {"pictures", "N", "How many the strip has (default: 8)"},
            {"overlay", "NAME,...", "Any of " OVERLAY_NAMES},
            {"camera", "MODE", "follow (default), orbit or fixed"},
            {"azimuth", "DEGREES", "Where the camera stands: 0 is at +Z, 90 at +X"},
            {"elevation", "DEGREES", "The camera's angle above the horizontal"},
            {"zoom", "FACTOR", "1 frames the focus; 2 is twice as near"},
            {"lock-to-heading", NULL, "Turn with the walker: azimuth 0 is its front, 90 its left"},
            {"focus", "walker|terrain", "What the camera frames"},
            {"orbit-rate", "DEG/S", "How fast an orbiting camera circles (default: 20)"},
            {"camera-at", "X,Y,Z", "Where a fixed camera stands (default: where it starts)"},
            {"look-at", "X,Y,Z", "What a fixed camera looks at (default: the focus)"},
            {"field-of-view", "DEGREES", "From the bottom of the picture to its top (default: 36)"},
            {"sun-azimuth", "DEGREES", "Where the sun is, measured as for the camera"},
            {"sun-elevation", "DEGREES", "Its angle above the horizon"},
            {"sun", "STRENGTH", "Of its light; 1 is daylight"},
            {"ambient", "STRENGTH", "Of the sky's light; 1 is daylight"},
            {0},
        },
    .shared_flags = scene_flags,
    .examples = "  amble render -o mech.png\n"
                "  amble render --rig human --terrain valley.tif --turn 8 -o human.mp4\n"
                "  amble render --rig quadruped --strip -o stride.png\n"
                "  amble render scene.json --overlay steps,paths --frames 30:59 -o out/%04d.png",
    .run = render,
};
