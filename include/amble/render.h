/* `amble-render`: drawing a player with OpenGL 3.3 or OpenGL ES 3.0. The conventions of scene.h
 * hold here too.
 *
 * Threads: A renderer belongs to the thread where its context is current. Drawing, views and picks
 * count as calls on the player. */
#ifndef AMBLE_RENDER_H
#define AMBLE_RENDER_H

#include <amble/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Views: need no OpenGL ------------------------------------------------------------------- */

/* Relative to the world's origin. The eye looks along its -Z, with +Y up. */
typedef struct amble_view {
    amble_matrix world_to_eye; /* rigid */
    amble_vec3 eye, focus;     /* where it is, and what it looks at */
    float focus_size;          /* metres */
    float field_of_view;       /* degrees from bottom to top */
    float aspect;              /* width over height */
} amble_view;

/* Where a camera, or the scene's if NULL, is at the player's present time. It is never under a
 * grid, and unless it is fixed it rises when a hill would hide the walker. */
AMBLE_API amble_view amble_camera_view(const amble_camera *camera, const amble_player *player,
                                       float aspect);

/* A half line, relative to the world's origin. */
typedef struct amble_ray {
    amble_vec3 from, direction;
} amble_ray;

/* Through a point of the picture: (0, 0) is its top left and (1, 1) its bottom right. */
AMBLE_API amble_ray amble_view_ray(const amble_view *view, float x, float y);

/* Whether a ray meets the ground, and where it first does; `place` may be NULL. In a level it
 * passes through whatever is not drawn for an eye at its start that follows the first walker. */
AMBLE_API bool amble_pick_ground(const amble_player *player, amble_ray ray, amble_vec3 *place);
/* The joint of this actor whose pieces a ray meets first, or -1. On a skin it is the joint that
 * moves that place most. A ray passes through the holes that a texture cuts. `distance` gets the
 * metres to it, and may be NULL. */
AMBLE_API int amble_pick_joint(const amble_player *player, int actor, amble_ray ray,
                               float *distance);

/* Cool colours on the left and warm ones on the right, with up to four of each. */
AMBLE_API amble_color amble_leg_color(const amble_rig *rig, int leg);

/* ---- The renderer ---------------------------------------------------------------------------- */

/* Create, use and destroy it with the same OpenGL context current. */
typedef struct amble_renderer amble_renderer;

/* What to draw besides the scene. */
typedef struct amble_frame_def {
    size_t size;
    const amble_camera *camera; /* NULL for the scene's */
    const amble_light *light;   /* NULL for the scene's */
    unsigned overlays;          /* amble_overlay bits, drawn for the first actor */
    bool wireframe;             /* of bodies and ground */
    bool footfall_chart;        /* of the first actor, in a corner of the picture */
    int highlight;        /* a joint of the first actor, lit with all that moves with it; or -1 */
    amble_geometry extra; /* the caller's own spheres and lines, hidden by what is in front */
    bool draft;           /* gives up some polish for speed, while something moves in a window */
    bool color_legs;      /* paints each of the first actor's legs in its amble_leg_color */
} amble_frame_def;

/* The scene as it is, with nothing added. */
static inline amble_frame_def amble_frame_defaults(void) {
    amble_frame_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.highlight = -1;
    return def;
}

/* What the last frame cost. Owned by the renderer; later releases may add fields at its end. */
typedef struct amble_draw_stats {
    int draw_calls;      /* in all passes */
    int meshes_uploaded; /* of bodies, held on the GPU */
    int64_t triangles;   /* in those calls */
    int body_draw_calls; /* the part of draw_calls that is not ground, sky or overlays */
} amble_draw_stats;

/* Makes a renderer in the current context. Free it with amble_renderer_destroy. */
AMBLE_API amble_renderer *amble_renderer_create(amble_error *error);
/* Frees a renderer and its OpenGL objects. */
AMBLE_API void amble_renderer_destroy(amble_renderer *renderer);
/* Uploads a player's ground and meshes, and borrows it until another, or NULL, is set. A failure
 * leaves none set. */
AMBLE_API bool amble_renderer_set_player(amble_renderer *renderer, amble_player *player,
                                         amble_error *error);
/* Draws `width` by `height` pixels into the framebuffer that is bound, which needs only a colour
 * buffer, with no multisampling. That stays bound; other OpenGL state may change. A NULL frame is
 * the default one. */
AMBLE_API bool amble_renderer_draw(amble_renderer *renderer, const amble_frame_def *frame,
                                   int width, int height, amble_error *error);
/* Draws the same into an image, at the image's size. */
AMBLE_API bool amble_renderer_capture(amble_renderer *renderer, const amble_frame_def *frame,
                                      amble_image *image, amble_error *error);
/* What the last frame cost. */
AMBLE_API const amble_draw_stats *amble_renderer_stats(const amble_renderer *renderer);

/* ---- OpenGL with no window, display or GPU --------------------------------------------------- */

/* An OpenGL context that draws only into framebuffers. */
typedef struct amble_offscreen amble_offscreen;

/* Makes a context through EGL, current on the calling thread until it is destroyed. Free it with
 * amble_offscreen_destroy. */
AMBLE_API amble_offscreen *amble_offscreen_create(amble_error *error);
/* Frees a context. Destroy its renderers first. */
AMBLE_API void amble_offscreen_destroy(amble_offscreen *offscreen);

#ifdef __cplusplus
}
#endif
#endif
