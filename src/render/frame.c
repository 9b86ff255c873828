/* A frame's projection, and what falls within it. */
#include "frame.h"

static const float NEAR_SHARE = 0.02f, CLEAR_SHARE = 0.8f; /* of the distance to the focus */
/* The air that hides two thirds of the light is so many body sizes or ground widths deep, whichever
 * is more, and so many distances to the focus on top. Any scale then looks like landscape. */
static const float HAZE_BODIES = 50, HAZE_GROUNDS = 0.7f, HAZE_DISTANCES = 3;
enum {
    SIDE_PLANES = 5 /* the sixth, the far one, is at infinity */
};

void amb_frame_look(Frame *frame, const amble_camera *camera, int width, int height) {
    const amble_view *view = &frame->view;
    Uniforms *uniforms = &frame->uniforms;
    frame->view = amble_camera_view(camera, frame->player, (float)width / (float)height);
    frame->focus_distance = glms_vec3_distance(to_glm(view->eye), to_glm(view->focus));

    float reach = view_slope(view);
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
    vec3s extent = box_extent(frame->land.bounds);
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
    vec3s end = glms_vec3_add(ball.center, sweep);
    for (int i = 0; i < SIDE_PLANES; i++)
        if (inside_by(frame->planes[i], ball.center) < -ball.radius &&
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
