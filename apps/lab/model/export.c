#include "model/export.h"

#include "../../common/extensions.h"

#include <amble/io.h>
#include <glib.h>
#include <math.h>
#include <stdatomic.h>

typedef struct VideoSize {
    int width, height;
} VideoSize;

static const VideoSize MP4_SIZE = {1280, 720};
static const VideoSize GIF_SIZE = {640, 360};
static const double VIDEO_FPS = 30;

struct Export {
    amble_scene *scene;
    char *path;
    bool is_video;
    amble_frame_def look;
    Baking baking;
    GThread *thread;

    _Atomic double progress;
    atomic_bool cancelled, ended;
    /* The thread's until it is joined. */
    bool written;
    amble_error error;
};

static bool report(void *context, double done) {
    Export *job = context;
    job->progress = done;
    return !job->cancelled;
}

bool baking_can_show_ground(const Baking *baking) {
    return baking->format == BAKE_GLB && baking->motion == BAKE_SCENE && !baking->in_place;
}

static bool list_loops(Export *job, const amble_player *player, GArray *loops) {
    const amble_rig *rig = amble_player_actor(player, 0)->model->rig;
    amble_loop loop = amble_loop_defaults();
    loop.command = job->baking.command;
    loop.gait = job->baking.gait;
    if (job->baking.motion == BAKE_LOOP)
        g_array_append_val(loops, loop);
    for (int i = 0; job->baking.motion == BAKE_SET && amble_locomotion_name(i); i++) {
        if (!amble_locomotion_loop(rig, job->scene->walkers[0]->height, i, &loop, &job->error))
            return false;
        g_array_append_val(loops, loop);
    }
    return true;
}

static bool bake(Export *job, amble_player *player) {
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(amble_loop));
    if (!list_loops(job, player, loops))
        return false;
    amble_bake_def def = amble_bake_defaults();
    def.fps = job->baking.fps;
    def.in_place = job->baking.in_place;
    def.with_ground = job->baking.with_ground && baking_can_show_ground(&job->baking);
    def.loops = (const void *)loops->data;
    def.loop_count = (int)loops->len;
    if (loops->len > 0 || job->baking.format == BAKE_BVH)
        def.actor = 0;
    def.progress = (amble_progress){report, job};
    return amble_bake(player, &def, job->path, &job->error);
}

static bool add_frames(Export *job, amble_player *player, amble_renderer *renderer,
                       amble_image *image, amble_video *video) {
    amble_error *error = &job->error;
    long frames = MAX(1, lround(job->scene->duration * VIDEO_FPS));
    for (long frame = 0; frame < frames; frame++)
        if (!report(job, (double)frame / (double)frames) ||
            !amble_player_play_to(player, (double)frame / VIDEO_FPS, error) ||
            !amble_renderer_capture(renderer, &job->look, image, error) ||
            !amble_video_add(video, image, error))
            return false;
    return true;
}

static bool encode(Export *job, amble_player *player, amble_renderer *renderer) {
    amble_error *error = &job->error;
    VideoSize size = has_extension(job->path, ".gif") ? GIF_SIZE : MP4_SIZE;
    amble_image *image = amble_image_create(size.width, size.height, error);
    amble_video *video =
        image ? amble_video_open(job->path, size.width, size.height, VIDEO_FPS, error) : NULL;
    bool complete = video && add_frames(job, player, renderer, image, video);
    amble_image_destroy(image);
    if (complete)
        return amble_video_finish(video, error);
    amble_video_abandon(video);
    return false;
}

static bool film(Export *job, amble_player *player) {
    amble_error *error = &job->error;
    amble_offscreen *offscreen = amble_offscreen_create(error);
    amble_renderer *renderer = offscreen ? amble_renderer_create(error) : NULL;
    bool written = renderer && amble_renderer_set_player(renderer, player, error) &&
                   encode(job, player, renderer);
    amble_renderer_destroy(renderer);
    amble_offscreen_destroy(offscreen);
    return written;
}

static void *work(void *context) {
    Export *job = context;
    amble_player *player = amble_player_create(job->scene, amble_file_loader(), &job->error);
    job->written = player && (job->is_video ? film(job, player) : bake(job, player));
    amble_player_destroy(player);
    job->ended = true;
    return NULL;
}

static Export *start(Export *job, amble_scene *scene, const char *path) {
    job->scene = scene;
    job->path = g_strdup(path);
    job->thread = g_thread_new("export", work, job);
    return job;
}

Export *export_bake(amble_scene *scene, Baking baking, const char *path) {
    Export *job = g_new0(Export, 1);
    job->baking = baking;
    return start(job, scene, path);
}

Export *export_video(amble_scene *scene, const amble_frame_def *look, const char *path) {
    Export *job = g_new0(Export, 1);
    job->is_video = true;
    job->look = amble_frame_defaults();
    job->look.overlays = look->overlays;
    job->look.wireframe = look->wireframe;
    job->look.footfall_chart = look->footfall_chart;
    return start(job, scene, path);
}

const char *export_path(const Export *job) {
    return job->path;
}

double export_progress(const Export *job) {
    return job->progress;
}

bool export_has_ended(const Export *job) {
    return job->ended;
}

void export_cancel(Export *job) {
    job->cancelled = true;
}

bool export_was_cancelled(const Export *job) {
    return job->cancelled;
}

bool export_finish(Export *job, amble_error *error) {
    g_thread_join(job->thread);
    bool written = job->written;
    if (error)
        *error = job->error;
    amble_scene_destroy(job->scene);
    g_free(job->path);
    g_free(job);
    return written;
}
