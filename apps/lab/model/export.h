/* Writing a scene's walk to a file on a thread of its own, with its own player and OpenGL. */
#ifndef LAB_EXPORT_H
#define LAB_EXPORT_H

#include <amble/render.h>

typedef enum BakeFormat {
    BAKE_GLB,
    BAKE_BVH,
    BAKE_CSV,
    BAKE_FOOTFALLS,
} BakeFormat;

typedef enum BakeMotion {
    BAKE_SCENE,
    BAKE_LOOP,
    BAKE_SET,
} BakeMotion;

typedef struct Baking {
    BakeFormat format; /* that is offered; the path's extension decides */
    BakeMotion motion;
    double fps;
    bool in_place, with_ground;
    amble_command command; /* a loop's, as the next */
    amble_gait gait;
} Baking;

#define BAKING_PLAIN ((Baking){.fps = 30})

bool baking_can_show_ground(const Baking *baking);

typedef struct Export Export;

/* Both take the scene over. Of a `look`, the overlays and switches count. */
Export *export_bake(amble_scene *scene, Baking baking, const char *path);
Export *export_video(amble_scene *scene, const amble_frame_def *look, const char *path);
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
