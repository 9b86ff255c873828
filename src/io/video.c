/* Video out: MP4 and GIF, encoded by ffmpeg from raw frames. */
#include "io/ffmpeg.h"
#include "io/files.h"

#include <glib/gstdio.h>

static const int CHANNELS = 3;
static const double MIN_FPS = 0.01, MAX_FPS = 1000;
/* A GIF counts time in hundredths of a second, and viewers slow down a frame that lasts just one.
 */
static const double MAX_GIF_FPS = 50;

/* What every player and browser shows. That colour format needs even sides, so an odd one gains a
 * copy of its last pixels. */
#define MP4_OPTIONS                                                                                \
    "-vf pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,"                                     \
    "scale=out_color_matrix=bt709,format=yuv420p "                                                 \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "                            \
    "-c:v libx264 -preset fast -crf 18 -movflags +faststart -f mp4 FILE"

/* A GIF's palette depends on all of its frames. They wait for it in a file, not in memory. */
#define GIF_GATHER_OPTIONS                                                                         \
    "-r %s -c:v utvideo -f nut FILE -vf palettegen -c:v png -f image2pipe FILE"
#define GIF_OPTIONS                                                                                \
    "-f nut -i FILE -f png_pipe -i FILE "                                                          \
    "-lavfi paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif FILE"

struct amble_video {
    char *path;
    int width, height;
    bool is_gif, has_frames, is_broken;
    Output output;
    Output frames, palette; /* a GIF's scratch files, never committed */
    Ffmpeg *ffmpeg;
};

static char *rate_text(double fps) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%.10g", fps));
}

static bool start_encoder(amble_video *video, double fps, amble_error *error) {
    g_autofree char *rate = rate_text(fps), *gif_rate = rate_text(MIN(fps, MAX_GIF_FPS));
    g_autoptr(GString) options = g_string_new(NULL);
    g_string_printf(options, "-f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %s",
                    video->width, video->height, rate);
    g_string_append(options, " -i pipe:0 ");
    if (video->is_gif) {
        g_string_append_printf(options, GIF_GATHER_OPTIONS, gif_rate);
        const char *files[] = {video->frames.draft, video->palette.draft};
        video->ffmpeg = amb_ffmpeg_start(options->str, files, error);
    } else {
        int odd_x = video->width % 2, odd_y = video->height % 2;
        g_string_append_printf(options, MP4_OPTIONS, video->width + odd_x, video->height + odd_y,
                               odd_x, odd_y);
        const char *files[] = {video->output.draft};
        video->ffmpeg = amb_ffmpeg_start(options->str, files, error);
    }
    return video->ffmpeg;
}

static bool open_video(amble_video *video, double fps, amble_error *error) {
    video->is_gif = amb_has_extension(video->path, ".gif");
    if (!video->is_gif && !amb_has_extension(video->path, ".mp4"))
        return FAIL(error, AMBLE_INVALID, "a video's name must end in .mp4 or .gif");
    if (MIN(video->width, video->height) < 1 ||
        MAX(video->width, video->height) > AMBLE_MAX_IMAGE_SIDE)
        return FAIL(error, AMBLE_INVALID, "each side of a video must be from 1 to %d pixels",
                    AMBLE_MAX_IMAGE_SIDE);
    if (!(fps >= MIN_FPS && fps <= MAX_FPS))
        return FAIL(error, AMBLE_INVALID, "a video has from %g to %g frames a second, not %g",
                    MIN_FPS, MAX_FPS, fps);
    if (video->is_gif && !(amb_output_open(&video->frames, video->path, error) &&
                           amb_output_open(&video->palette, video->path, error)))
        return false;
    return amb_output_open(&video->output, video->path, error) && start_encoder(video, fps, error);
}

amble_video *amble_video_open(const char *path, int width, int height, double fps,
                              amble_error *error) {
    if (!amb_check_path(path, error))
        return NULL;
    amble_video *video = g_new(amble_video, 1);
    *video = (amble_video){.path = g_strdup(path), .width = width, .height = height};
    if (open_video(video, fps, error))
        return video;
    add_place(error, "%s", path);
    amble_video_abandon(video);
    return NULL;
}

bool amble_video_add(amble_video *video, const amble_image *frame, amble_error *error) {
    if (!video || !frame || !frame->pixels)
        return FAIL(error, AMBLE_INVALID, "the video or the frame is null");
    if (frame->width != video->width || frame->height != video->height)
        return FAIL(error, AMBLE_INVALID, "%s: a frame of %d x %d does not fit a video of %d x %d",
                    video->path, frame->width, frame->height, video->width, video->height);
    video->has_frames = true;
    size_t size = (size_t)frame->width * frame->height * CHANNELS;
    if (amb_ffmpeg_feed(video->ffmpeg, frame->pixels, size, error))
        return true;
    video->is_broken = true;
    return FAIL_AT(error, "%s", video->path);
}

static bool apply_palette(amble_video *video, amble_error *error) {
    const char *files[] = {video->frames.draft, video->palette.draft, video->output.draft};
    amb_ffmpeg_free(video->ffmpeg);
    video->ffmpeg = amb_ffmpeg_start(GIF_OPTIONS, files, error);
    return video->ffmpeg && amb_ffmpeg_wait(video->ffmpeg, error);
}

static bool finish_video(amble_video *video, amble_error *error) {
    if (!video->has_frames)
        return FAIL(error, AMBLE_INVALID, "the video has no frames");
    if (!amb_ffmpeg_wait(video->ffmpeg, error) || (video->is_gif && !apply_palette(video, error)))
        return false;
    GStatBuf info;
    if (video->is_broken || g_stat(video->output.draft, &info) != 0 || info.st_size == 0)
        return FAIL(error, AMBLE_SYSTEM, "ffmpeg ended without writing the whole video");
    return amb_output_commit(&video->output, error);
}

bool amble_video_finish(amble_video *video, amble_error *error) {
    if (!video)
        return FAIL(error, AMBLE_INVALID, "the video is null");
    bool finished = finish_video(video, error) || FAIL_AT(error, "%s", video->path);
    amble_video_abandon(video);
    return finished;
}

void amble_video_abandon(amble_video *video) {
    if (!video)
        return;
    amb_ffmpeg_free(video->ffmpeg);
    amb_output_close(&video->output);
    amb_output_close(&video->frames);
    amb_output_close(&video->palette);
    g_free(video->path);
    g_free(video);
}
