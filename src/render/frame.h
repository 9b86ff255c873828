/* All that the passes know of the frame being drawn. */
#ifndef AMBLE_RENDER_FRAME_H
#define AMBLE_RENDER_FRAME_H

#include "gl.h"
#include "space.h"

/* The uniform block of shaders/common.glsl, which explains each field, in std140 layout. */
typedef struct Uniforms {
    mat4s world_to_clip, world_to_shadow;
    vec3s eye;
    float focal_length;
    vec3s view_right;
    float near;
    vec3s view_up;
    float haze_density;
    vec3s view_forward;
    float body_size;
    vec3s to_sun;
    float block_base;
    vec3s sun_light;
    float block_thickness;
    vec3s sky_light;
    float shadow_texel;
    vec3s bounce_light;
    float shadow_width;
    vec3s zenith_color;
    float shadow_depth;
    vec3s horizon_color;
    float draft;
    vec3s glow_color;
    float wireframe;
    vec4s to_landscape, to_cells, to_contact;
    vec2s viewport, pattern_shift;
} Uniforms;

typedef struct Frame {
    Uniforms uniforms;
    vec4s planes[6]; /* of the view, facing inward */
    amble_frame_def def;
    amble_player *player;
    Land land;
    Stance lead; /* the first actor */
    amble_view view;
    float focus_distance;
    const GLuint *programs;
    amble_draw_stats stats;
} Frame;

void amb_frame_look(Frame *frame, const amble_camera *camera, int width, int height);
void amb_frame_light(Frame *frame, const amble_light *light);

/* Whether any of a ball shows, anywhere on its way along `sweep`. */
bool amb_frame_sees_ball(const Frame *frame, Ball ball, vec3s sweep);
bool amb_frame_sees_box(const Frame *frame, Box box);

/* How many pixels a metre spans at this distance from the eye. */
static inline float pixels_a_metre(const Frame *frame, float distance) {
    return frame->uniforms.focal_length / glm_max(distance, frame->uniforms.near);
}

static inline void count_draw(Frame *frame, int64_t triangles) {
    frame->stats.draw_calls++;
    frame->stats.triangles += triangles;
}

#endif
