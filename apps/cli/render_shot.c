#include "render_shot.h"
#include "outputs.h"
#include "pattern.h"
#include "render_view.h"
#include "terminal.h"
#include "values.h"

#include <math.h>

#define PICTURE_EXTENSIONS ".png .ppm"

#define DEFAULT_FPS 30
#define STRIP_PICTURES 8

static const int USUAL_SIZE[2] = {1280, 720}, GIF_SIZE[2] = {640, 360}, STRIP_SIZE[2] = {1600, 800};

/* Keeps a product such as 0.1 * 30 from landing on the wrong side of a whole number. */
#define FRAME_SLACK 1e-6

static bool read_frames(const Arguments *arguments, double duration, Shot *shot,
                        amble_error *error) {
    /* Left to itself a video stops short of the very last frame, so as to last the duration. */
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
    if (flag_given(arguments, "time") &&
        (has_frames || shot->kind == SEQUENCE || shot->kind == VIDEO))
        return fail(error, "--time: it picks one still picture, so it cannot go with --frames, a "
                           "video or a numbered name");
    if (shot->kind == STILL && has_frames && shot->frames[0] != shot->frames[1])
        return fail(error, "%s: several frames need a numbered name, such as out/%%04d.png",
                    shot->output);
    if (shot->kind == SEQUENCE || shot->kind == VIDEO || has_frames)
        shot->time = shot->frames[0] / shot->fps;
    return true;
}

/* Without a span, its step stays NaN until a stride has been found. */
static bool read_span(const Arguments *arguments, double duration, Shot *shot, amble_error *error) {
    Strip *strip = &shot->strip;
    double span = NAN;
    if (!flag_double(arguments, "span", 0, AMBLE_MAX_SECONDS, &span, error))
        return false;
    strip->start = shot->time;
    if (flag_given(arguments, "frames")) {
        if (!isnan(span))
            return fail(error, "--span: it cannot go with --frames, which gives a span too");
        span = (shot->frames[1] - shot->frames[0]) / shot->fps;
    } else if (!isnan(span) && isnan(strip->start)) {
        strip->start = 0;
    }
    strip->step = span / MAX(strip->count - 1, 1);
    return !(strip->start + span > duration + FRAME_SLACK) ||
           fail(error,
                "--span: it ends at %g s, past the end, at %g s; --duration lengthens the walk",
                strip->start + span, duration);
}

static bool read_strip(const Arguments *arguments, double duration, Shot *shot,
                       amble_error *error) {
    if (shot->kind != STRIP) {
        const char *stray = flag_given(arguments, "span") ? "span" : "pictures";
        return !flag_given(arguments, stray) || fail(error, "--%s: it needs --strip", stray);
    }
    shot->strip.count = STRIP_PICTURES;
    return flag_int(arguments, "pictures", 1, MAX_STRIP_PICTURES, &shot->strip.count, error) &&
           read_span(arguments, duration, shot, error) &&
           strip_lay_out(&shot->strip, shot->size, error);
}

static bool start_strip(Shot *shot, amble_error *error) {
    if (shot->kind != STILL)
        return fail(error,
                    "--strip: it makes one picture, so %s cannot be a video or a numbered name",
                    shot->output);
    shot->kind = STRIP;
    memcpy(shot->size, STRIP_SIZE, sizeof shot->size);
    strip_look_from_the_side(&shot->camera);
    return true;
}

static ShotKind kind_of_output(const char *output) {
    if (has_extension(output, VIDEO_EXTENSIONS))
        return VIDEO;
    g_autofree char *numbered = pattern_expand(output, 0);
    return numbered ? SEQUENCE : STILL;
}

bool check_shot_output(const Arguments *arguments, amble_error *error) {
    const char *output = flag_text(arguments, "output");
    return require_extension(output, PICTURE_EXTENSIONS " " VIDEO_EXTENSIONS, error) &&
           (kind_of_output(output) == SEQUENCE ? pattern_check(output, error)
                                               : amble_output_check(output, error));
}

bool read_shot(const Arguments *arguments, const amble_player *player, Shot *shot,
               amble_error *error) {
    const amble_scene *scene = amble_player_scene(player);
    const char *output = flag_text(arguments, "output");
    const int *size = has_extension(output, ".gif") ? GIF_SIZE : USUAL_SIZE;
    *shot = (Shot){
        .output = output,
        .kind = kind_of_output(output),
        .size = {size[0], size[1]},
        .fps = DEFAULT_FPS,
        .time = NAN,
        .camera = *scene->camera,
        .light = *scene->light,
        .frame = amble_frame_defaults(),
    };
    shot->frame.camera = &shot->camera;
    shot->frame.light = &shot->light;
    return require_not_input(output, player, error) &&
           (!flag_given(arguments, "strip") || start_strip(shot, error)) &&
           flag_pair(arguments, "size", "x", 1, AMBLE_MAX_IMAGE_SIDE, shot->size, error) &&
           read_timing(arguments, scene->duration, shot, error) &&
           read_strip(arguments, scene->duration, shot, error) &&
           read_camera(arguments, &shot->camera, error) &&
           read_light(arguments, &shot->light, error) &&
           read_overlays(arguments, &shot->frame, error);
}
