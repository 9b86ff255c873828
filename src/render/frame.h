/* All that the passes know of the frame being drawn. */
#ifndef AMBLE_RENDER_FRAME_H
#define AMBLE_RENDER_FRAME_H

#include "cutaway.h"
#include "programs.h"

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
    float clear_air;
    vec3s glow_color;
    float body_brightness;
    vec4s to_landscape, to_cells, to_contact;
    vec2s viewport, pattern_shift;
    float lawn, gloom;
    vec2s level_texels;
    mat4s world_to_level_shadow[2];
    vec3s level_shift;
    float voxel;
    vec3s volume_scale;
    float corner_shade;
    vec3s volume_shift;
    float unused;
    Cutaway cutaway;
} Uniforms;

/* Pixels of the picture, from its bottom left. The right and the top are just outside it. */
typedef struct Area {
    int left, bottom, right, top;
} Area;

typedef struct Frame {
    Uniforms uniforms;
    vec4s planes[6]; /* of the view, facing inward */
    amble_frame_def def;
    amble_player *player;
    Land land;
    Stance lead; /* the first actor */
    amble_view view;
    float focus_distance;
    Area whole, body_area, shade_area; /* the last two hold the walkers, and the shade they cast */
    float farthest_body;               /* metres from the eye */
    int shrink;                        /* the picture's size over that of the target being drawn */
    bool crowd; /* so many walkers that they are taken to cover the picture */
    bool built; /* the ground is stairs or blocks, and not hills */
    Programs *programs;
    unsigned options; /* OPTION_ bits that every body takes */
    amble_draw_stats stats;
} Frame;

void amb_frame_look(Frame *frame, const amble_camera *camera, int width, int height);
void amb_frame_light(Frame *frame, const amble_light *light);

/* Whether any of a ball shows, anywhere on its way along `sweep`. */
bool amb_frame_sees_ball(const Frame *frame, Ball ball, vec3s sweep);
bool amb_frame_sees_box(const Frame *frame, Box box);

/* An area that holds a box's picture. */
Area amb_frame_area(const Frame *frame, Box box);

static inline int64_t area_pixels(Area area) {
    return (int64_t)MAX(area.right - area.left, 0) * MAX(area.top - area.bottom, 0);
}

static inline Area area_overlap(Area a, Area b) {
    return (Area){MAX(a.left, b.left), MAX(a.bottom, b.bottom), MIN(a.right, b.right),
                  MIN(a.top, b.top)};
}

static inline Area area_union(Area a, Area b) {
    if (area_pixels(a) == 0 || area_pixels(b) == 0)
        return area_pixels(a) == 0 ? b : a;
    return (Area){MIN(a.left, b.left), MIN(a.bottom, b.bottom), MAX(a.right, b.right),
                  MAX(a.top, b.top)};
}

/* Rounds outward in a target that is smaller than the picture. */
static inline void draw_within(const Frame *frame, Area area) {
    int left = area.left / frame->shrink, bottom = area.bottom / frame->shrink;
    int right = (area.right + frame->shrink - 1) / frame->shrink;
    int top = (area.top + frame->shrink - 1) / frame->shrink;
    glScissor(left, bottom, MAX(right - left, 0), MAX(top - bottom, 0));
}

/* How many pixels a metre spans at this distance from the eye. */
static inline float pixels_a_metre(const Frame *frame, float distance) {
    return frame->uniforms.focal_length / glm_max(distance, frame->uniforms.near);
}

/* Looks along the sun's rays, from the world's origin. */
static inline mat4s sun_view(const Frame *frame) {
    return glms_look_anyup(GLMS_VEC3_ZERO, glms_vec3_negate(frame->uniforms.to_sun));
}

/* Whether to light it the cheaper way. */
static inline bool is_quick(const Frame *frame) {
    return frame->def.draft || frame->crowd;
}

static inline void use_program(Frame *frame, Program program) {
    amb_programs_use(frame->programs, program, 0);
}

static inline void count_draw(Frame *frame, int64_t triangles) {
    frame->stats.draw_calls++;
    frame->stats.triangles += triangles;
}

#endif
