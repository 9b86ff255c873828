/* Reading and writing files. The conventions of amble.h hold here too.
 *
 * A message names the file, the place in it and the cause. A writer picks the format from the
 * path's extension, in any case, and replaces an existing file only with a complete one.
 */
#ifndef AMBLE_IO_H
#define AMBLE_IO_H

#include <amble/bake.h>

#ifdef __cplusplus
extern "C" {
#endif

AMBLE_API amble_scene *amble_read_scene(const char *path, amble_error *error);
AMBLE_API bool amble_write_scene(const amble_scene *scene, const char *path, amble_error *error);

/* An elevation file: GeoTIFF or ESRI ASCII. */
AMBLE_API amble_ground *amble_read_ground(const char *path, amble_error *error);
/* ESRI ASCII (.asc), or a 16-bit grey PNG that spans the ground's range. */
AMBLE_API bool amble_write_ground(const amble_ground *ground, const char *path, amble_error *error);

/* glTF, GLB, FBX, COLLADA, URDF, or a rig file (.json). `packages` are more folders to look for a
 * URDF's `package://` paths in, until NULL; it may be NULL. */
AMBLE_API amble_model *amble_read_model(const char *path, const char *const *packages,
                                        amble_error *error);
/* A rig file to start from: the parts of a rig that was built, or else the model's file and all
 * that was found in it. */
AMBLE_API bool amble_write_rig_file(const amble_model *model, const char *path, amble_error *error);

/* Lets a player open the files that its scene names. */
AMBLE_API const amble_loader *amble_file_loader(void);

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
