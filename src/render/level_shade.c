#include "level_shade.h"

enum {
    SIDE = 2048,
    WINDOW_STEPS = 8, /* across the near window: whole texels, so that its shadows stay still */
};
static const float NEAR_BODIES = 16, NEAR_DISTANCES = 4; /* the least that it spans */

LevelShade amb_level_shade_create(void) {
    LevelShade shade = {.side = MIN(SIDE, amb_largest_texture() / SHADE_WINDOWS)};
    shade.depths = amb_texture_create(UNIT_LEVEL_SHADOW, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADE_WINDOWS * shade.side, shade.side, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glGenFramebuffers(1, &shade.framebuffer);
    return shade;
}

void amb_level_shade_destroy(LevelShade *shade) {
    glDeleteFramebuffers(1, &shade->framebuffer);
    glDeleteTextures(1, &shade->depths);
}

static mat4s window_at(vec3s center, float width, Ball level, mat4s world_to_sun) {
    float half = width / 2;
    return glms_mat4_mul(glms_ortho(center.x - half, center.x + half, center.y - half,
                                    center.y + half, -level.center.z - level.radius,
                                    -level.center.z + level.radius),
                         world_to_sun);
}

void amb_level_shade_prepare(const LevelShade *shade, Box bounds, Frame *frame) {
    Uniforms *uniforms = &frame->uniforms;
    mat4s world_to_sun = sun_view(frame);
    Ball level = box_ball(bounds);
    level.center = glms_mat4_mulv3(world_to_sun, level.center, 1);
    level.radius = 1.02f * level.radius + frame->lead.size;

    float least = fmaxf(NEAR_BODIES * frame->lead.size, NEAR_DISTANCES * frame->focus_distance);
    float widths[SHADE_WINDOWS] = {2 * level.radius, exp2f(ceilf(log2f(least)))};
    widths[1] = fminf(widths[1], widths[0]);
    float step = widths[1] / WINDOW_STEPS;
    vec3s near = glms_mat4_mulv3(world_to_sun, frame->lead.feet, 1);
    near = vec(roundf(near.x / step) * step, roundf(near.y / step) * step, 0);
    for (int i = 0; i < SHADE_WINDOWS; i++) {
        uniforms->world_to_level_shadow[i] =
            window_at(i == 0 ? level.center : near, widths[i], level, world_to_sun);
        uniforms->level_texels.raw[i] = widths[i] / (float)shade->side;
    }
    amb_texture_bind(UNIT_LEVEL_SHADOW, shade->depths);
}

bool amb_level_shade_start(LevelShade *shade, int window, const Frame *frame) {
    const mat4s *wanted = &frame->uniforms.world_to_level_shadow[window];
    bool current = true;
    for (int i = 0; i < 4; i++)
        current &= glms_vec4_eqv(wanted->col[i], shade->drawn[window][i]);
    if (current)
        return false;
    memcpy(shade->drawn[window], wanted->col, sizeof wanted->col);
    amb_draw_depth_into(shade->framebuffer, shade->depths);
    glViewport(window * shade->side, 0, shade->side, shade->side);
    glScissor(window * shade->side, 0, shade->side, shade->side);
    glClear(GL_DEPTH_BUFFER_BIT);
    return true;
}

bool amb_level_shade_sees(int window, Box box, const Frame *frame) {
    mat4s rows = glms_mat4_transpose(frame->uniforms.world_to_level_shadow[window]);
    amble_matrix to_window;
    memcpy(to_window.m, rows.raw, sizeof to_window.m);
    box = box_through(&to_window, box);
    return box.low.x < 1 && box.low.y < 1 && box.high.x > -1 && box.high.y > -1;
}
