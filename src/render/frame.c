/* A frame's projection and daylight. */
#include "frame.h"

static const float NEAR_SHARE = 0.02f, CLEAR_SHARE = 0.8f; /* of the distance to the focus */
/* The air that hides two thirds of the light is so many body sizes or ground widths deep, whichever
 * is more, and so many distances to the focus on top. Any scale then looks like landscape. */
static const float HAZE_BODIES = 50, HAZE_GROUNDS = 0.7f, HAZE_DISTANCES = 3;
enum {
    SIDE_PLANES = 5
}; /* the sixth, the far one, is at infinity */

void amb_frame_look(Frame *frame, const amble_camera *camera, int width, int height) {
    const amble_view *view = &frame->view;
    Uniforms *uniforms = &frame->uniforms;
    frame->view = amble_camera_view(camera, frame->player, (float)width / (float)height);
    frame->focus_distance = glms_vec3_distance(to_glm(view->eye), to_glm(view->focus));

    float reach = tanf(glm_rad(view->field_of_view / 2));
    uniforms->eye = to_glm(view->eye);
    uniforms->near = NEAR_SHARE * frame->focus_distance;
    uniforms->focal_length = (float)height / 2 / reach;
    uniforms->viewport = (vec2s){{(float)width, (float)height}};
    frame->whole = (Area){0, 0, width, height};
    uniforms->view_right = row(&view->world_to_eye, 0);
    uniforms->view_up = row(&view->world_to_eye, 1);
    uniforms->view_forward = glms_vec3_negate(row(&view->world_to_eye, 2));
    uniforms->body_size = frame->lead.size;
    uniforms->clear_air = CLEAR_SHARE * frame->focus_distance;
    vec3s extent = glms_vec3_sub(frame->land.bounds.high, frame->land.bounds.low);
    float reach_of_air =
        fmaxf(HAZE_BODIES * frame->lead.size, HAZE_GROUNDS * fmaxf(extent.x, extent.z));
    uniforms->haze_density = 1 / (reach_of_air + HAZE_DISTANCES * frame->focus_distance);

    /* The far plane is at infinity, so that no ground is ever cut off. */
    mat4s projection = GLMS_MAT4_ZERO_INIT;
    projection.m00 = 1 / (reach * view->aspect);
    projection.m11 = 1 / reach;
    projection.m22 = projection.m23 = -1;
    projection.m32 = -2 * uniforms->near;
    mat4s rows = GLMS_MAT4_IDENTITY_INIT;
    memcpy(rows.raw, view->world_to_eye.m, sizeof view->world_to_eye.m);
    uniforms->world_to_clip = glms_mat4_mul(projection, glms_mat4_transpose(rows));
    glms_frustum_planes(uniforms->world_to_clip, frame->planes);
}

static float inside_by(vec4s plane, vec3s point) {
    return glms_vec3_dot(glms_vec3(plane), point) + plane.w;
}

bool amb_frame_sees_ball(const Frame *frame, Ball ball, vec3s sweep) {
    vec3s end = glms_vec3_add(ball.centre, sweep);
    for (int i = 0; i < SIDE_PLANES; i++)
        if (inside_by(frame->planes[i], ball.centre) < -ball.radius &&
            inside_by(frame->planes[i], end) < -ball.radius)
            return false;
    return true;
}

bool amb_frame_sees_box(const Frame *frame, Box box) {
    for (int i = 0; i < SIDE_PLANES; i++) {
        vec4s plane = frame->planes[i];
        vec3s innermost =
            vec(plane.x > 0 ? box.high.x : box.low.x, plane.y > 0 ? box.high.y : box.low.y,
                plane.z > 0 ? box.high.z : box.low.z);
        if (inside_by(plane, innermost) < 0)
            return false;
    }
    return true;
}

Area amb_frame_area(const Frame *frame, Box box) {
    vec2s low = {{INFINITY, INFINITY}}, high = {{-INFINITY, -INFINITY}};
    for (int i = 0; i < 8; i++) {
        vec4s corner = {{i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                         i & 4 ? box.high.z : box.low.z, 1}};
        vec4s clip = glms_mat4_mulv(frame->uniforms.world_to_clip, corner);
        if (!(clip.w > frame->uniforms.near))
            return frame->whole;
        vec2s share = {{glm_clamp_zo(0.5f + 0.5f * clip.x / clip.w),
                        glm_clamp_zo(0.5f + 0.5f * clip.y / clip.w)}};
        low = glms_vec2_minv(low, glms_vec2_mul(share, frame->uniforms.viewport));
        high = glms_vec2_maxv(high, glms_vec2_mul(share, frame->uniforms.viewport));
    }
    return (Area){(int)low.x, (int)low.y, (int)ceilf(high.x), (int)ceilf(high.y)};
}

/* Linear colours, for the sun at one elevation. */
typedef struct Daylight {
    float elevation;
    vec3s sun, sky, zenith, horizon, glow;
} Daylight;

static const Daylight DAY[] = {
    {.elevation = -90,
     .sun = {{0, 0, 0}},
     .sky = {{0.06f, 0.08f, 0.16f}},
     .zenith = {{0.01f, 0.02f, 0.06f}},
     .horizon = {{0.05f, 0.06f, 0.11f}},
     .glow = {{0, 0, 0}}},
    {.elevation = -8,
     .sun = {{0, 0, 0}},
     .sky = {{0.08f, 0.10f, 0.20f}},
     .zenith = {{0.02f, 0.03f, 0.10f}},
     .horizon = {{0.10f, 0.10f, 0.17f}},
     .glow = {{0.15f, 0.05f, 0.03f}}},
    {.elevation = 0,
     .sun = {{2.6f, 0.85f, 0.28f}},
     .sky = {{0.42f, 0.42f, 0.64f}},
     .zenith = {{0.06f, 0.13f, 0.38f}},
     .horizon = {{0.62f, 0.42f, 0.40f}},
     .glow = {{1.9f, 0.60f, 0.10f}}},
    {.elevation = 10,
     .sun = {{4.4f, 2.70f, 1.30f}},
     .sky = {{0.46f, 0.54f, 0.78f}},
     .zenith = {{0.07f, 0.22f, 0.62f}},
     .horizon = {{0.84f, 0.72f, 0.64f}},
     .glow = {{1.6f, 0.80f, 0.20f}}},
    {.elevation = 28,
     .sun = {{3.1f, 2.50f, 1.72f}},
     .sky = {{0.32f, 0.43f, 0.66f}},
     .zenith = {{0.06f, 0.25f, 0.85f}},
     .horizon = {{0.74f, 0.92f, 1.16f}},
     .glow = {{1.0f, 0.70f, 0.30f}}},
    {.elevation = 90,
     .sun = {{2.1f, 1.95f, 1.65f}},
     .sky = {{0.32f, 0.44f, 0.68f}},
     .zenith = {{0.06f, 0.26f, 0.92f}},
     .horizon = {{0.68f, 0.90f, 1.22f}},
     .glow = {{0.6f, 0.52f, 0.38f}}},
};

static const float UNDER_WIREFRAME = 0.15f;
static const vec3s GROUND_ALBEDO = {{0.20f, 0.19f, 0.11f}};

void amb_frame_light(Frame *frame, const amble_light *light) {
    float elevation = glm_clamp(light->elevation, -90, 90);
    const Daylight *low = DAY, *high = DAY + 1;
    while (high->elevation < elevation)
        low = high++;
    float share = glm_percent(low->elevation, high->elevation, elevation);

    /* The sky answers to both strengths, but less than the ground does, so that it stays a sky. */
    float sun = fmaxf(light->sun, 0), ambient = fmaxf(light->ambient, 0);
    float sky = sqrtf(0.02f + 0.49f * (sun + ambient));
    Uniforms *uniforms = &frame->uniforms;
    uniforms->body_brightness = frame->def.wireframe ? UNDER_WIREFRAME : 1;
    uniforms->to_sun = bearing(light->azimuth, elevation);
    uniforms->sun_light = glms_vec3_scale(glms_vec3_lerp(low->sun, high->sun, share), sun);
    uniforms->sky_light = glms_vec3_scale(glms_vec3_lerp(low->sky, high->sky, share), ambient);
    uniforms->zenith_color = glms_vec3_scale(glms_vec3_lerp(low->zenith, high->zenith, share), sky);
    uniforms->horizon_color =
        glms_vec3_scale(glms_vec3_lerp(low->horizon, high->horizon, share), sky);
    uniforms->glow_color = glms_vec3_scale(glms_vec3_lerp(low->glow, high->glow, share), sun);
    vec3s on_ground = along(uniforms->sky_light, uniforms->sun_light, fmaxf(uniforms->to_sun.y, 0));
    uniforms->bounce_light = glms_vec3_mul(on_ground, GROUND_ALBEDO);
}
