/* Reading and writing files. The conventions of amble.h hold here too.
 *
 * A message names the file, the place in it and the cause. A writer picks the format from the
 * path's extension, in any case, and replaces an existing file only with a complete one.
 */
#ifndef AMBLE_IO_H
#define AMBLE_IO_H

#include <amble/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Long work reports how far it is, from 0 to 1. Returning false cancels it, which is a failure. */
typedef struct amble_progress {
    bool (*report)(void *context, double done);
    void *context;
} amble_progress;

AMBLE_API amble_scene *amble_read_scene(const char *path, amble_error *error);
AMBLE_API bool amble_write_scene(const amble_scene *scene, const char *path, amble_error *error);

/* An elevation file: GeoTIFF or ESRI ASCII. */
AMBLE_API amble_ground *amble_read_ground(const char *path, amble_error *error);
/* ESRI ASCII (.asc), or a 16-bit grey PNG that spans the ground's range. */
AMBLE_API bool amble_write_ground(const amble_ground *ground, const char *path, amble_error *error);

/* Lets a player open the files that its scene names. */
AMBLE_API const amble_loader *amble_file_loader(void);

typedef struct amble_bake_def {
    size_t size;
    double fps;
    bool with_ground;
    amble_progress progress;
} amble_bake_def;

static inline amble_bake_def amble_bake_defaults(void) {
    amble_bake_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.fps = 30;
    return def;
}

/* Plays a player from time 0 to its scene's end, and writes the walk as a GLB. */
AMBLE_API bool amble_bake(amble_player *player, const amble_bake_def *def, const char *path,
                          amble_error *error);

/* PNG or PPM. */
AMBLE_API bool amble_write_image(const amble_image *image, const char *path, amble_error *error);

/* MP4 or GIF, through the `ffmpeg` on the PATH. */
typedef struct amble_video amble_video;

AMBLE_API amble_video *amble_video_open(const char *path, int width, int height, double fps,
                                        amble_error *error);
AMBLE_API bool amble_video_add(amble_video *video, const amble_image *frame, amble_error *error);
/* Both free the video. Only a finish that succeeds touches the file. */
AMBLE_API bool amble_video_finish(amble_video *video, amble_error *error);
AMBLE_API void amble_video_abandon(amble_video *video);

#ifdef __cplusplus
}
#endif
#endif
