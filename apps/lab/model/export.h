/* Writing a scene's walk to a file on a thread of its own, with its own player and OpenGL. */
#ifndef LAB_EXPORT_H
#define LAB_EXPORT_H

#include <amble/render.h>

typedef struct Export Export;

/* Takes the scene over. With a `look`, of which the overlays and switches count, it makes a video;
 * with NULL, a GLB. */
Export *export_start(amble_scene *scene, const amble_frame_def *look, const char *path);
const char *export_path(const Export *job);
/* From 0 to 1. */
double export_progress(const Export *job);
bool export_has_ended(const Export *job);
/* Leaves whatever file was there before. */
void export_cancel(Export *job);
bool export_was_cancelled(const Export *job);
/* Waits for the thread, frees the export, and says whether the file was written. */
bool export_finish(Export *job, amble_error *error);

#endif
