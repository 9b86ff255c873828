/* Drawing a player with OpenGL 3.3 or OpenGL ES 3.0. The conventions of amble.h hold here too. */
#ifndef AMBLE_RENDER_H
#define AMBLE_RENDER_H

#include <amble/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Views: need no OpenGL ------------------------------------------------------------------- */

/* Relative to the world's origin. The eye looks along its -Z, with +Y up. */
typedef struct amble_view {
    amble_matrix world_to_eye;
    amble_vec3 eye, focus;
    float focus_size;    /* metres */
    float field_of_view; /* vertical */
    float aspect;        /* width over height */
} amble_view;

/* Where a camera, or the scene's if NULL, is at the player's present time. It is never under a
 * grid, and unless it is fixed it rises when a hill would hide the walker. */
AMBLE_API amble_view amble_camera_view(const amble_camera *camera, const amble_player *player,
                                       float aspect);

typedef struct amble_ray {
    amble_vec3 from, direction;
} amble_ray;

/* Through a point of the picture: (0, 0) is its top left and (1, 1) its bottom right. */
AMBLE_API amble_ray amble_view_ray(const amble_view *view, float x, float y);

/* Where a ray first meets the ground, if it does. In a level it passes through whatever is not
 * drawn for an eye at its start. */
AMBLE_API bool amble_pick_ground(const amble_player *player, amble_ray ray, amble_vec3 *place);
/* The joint of this actor whose pieces a ray meets first, or -1. On a skin it is the joint that
 * moves that place most. A ray passes through the holes that a texture cuts. */
AMBLE_API int amble_pick_joint(const amble_player *player, int actor, amble_ray ray,
                               float *distance);

/* Cool colours on the left and warm ones on the right, with up to four of each. */
AMBLE_API amble_color amble_leg_color(const amble_rig *rig, int leg);

/* ---- The renderer ---------------------------------------------------------------------------- */

/* Create, use and destroy it with the same OpenGL context current. */
typedef struct amble_renderer amble_renderer;

typedef struct amble_frame_def {
    size_t size;
    const amble_camera *camera; /* NULL for the scene's */
    const amble_light *light;   /* NULL for the scene's */
    unsigned overlays;          /* AMBLE_OVERLAY_ bits, drawn for the first actor */
    bool wireframe;             /* of bodies and ground */
    bool footfall_chart;        /* of the first actor, in a corner of the picture */
    int highlight;        /* a joint of the first actor, lit with all that moves with it; or -1 */
    amble_geometry extra; /* the caller's own spheres and lines, hidden by what is in front */
    bool draft;           /* gives up some polish for speed, while something moves in a window */
    bool color_legs;      /* paints each of the first actor's legs in its amble_leg_color */
} amble_frame_def;

static inline amble_frame_def amble_frame_defaults(void) {
    amble_frame_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.highlight = -1;
    return def;
}

/* What the last frame cost. Owned by the renderer; later releases may add fields at its end. */
typedef struct amble_draw_stats {
    int draw_calls;
    int meshes_uploaded; /* of bodies, held on the GPU */
    int64_t triangles;
    int body_draw_calls; /* the part of draw_calls that is not ground, sky or overlays */
} amble_draw_stats;

AMBLE_API amble_renderer *amble_renderer_create(amble_error *error);
AMBLE_API void amble_renderer_destroy(amble_renderer *renderer);
/* Uploads a player's ground and meshes. The player must last until another, or NULL, is set. */
AMBLE_API bool amble_renderer_set_player(amble_renderer *renderer, amble_player *player,
                                         amble_error *error);
/* Draws into the framebuffer that is bound, which needs only a colour buffer, with no
 * multisampling. That stays bound; other OpenGL state may change. A NULL frame is the default one.
 */
AMBLE_API bool amble_renderer_draw(amble_renderer *renderer, const amble_frame_def *frame,
                                   int width, int height, amble_error *error);
/* Draws the same into an image, at the image's size. */
AMBLE_API bool amble_renderer_capture(amble_renderer *renderer, const amble_frame_def *frame,
                                      amble_image *image, amble_error *error);
AMBLE_API const amble_draw_stats *amble_renderer_stats(const amble_renderer *renderer);

/* ---- OpenGL with no window, display or GPU --------------------------------------------------- */

typedef struct amble_offscreen amble_offscreen;

/* Makes a context through EGL, current on the calling thread until it is destroyed. */
AMBLE_API amble_offscreen *amble_offscreen_create(amble_error *error);
AMBLE_API void amble_offscreen_destroy(amble_offscreen *offscreen);

#ifdef __cplusplus
}
#endif
#endif
