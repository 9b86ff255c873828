#include "shadows.h"

#include "contacts.h"

enum {
    LONE_SIDE = 1024,
    CROWD_SIDE = 2048,
    TRACK_STEPS = 8
};
static const float SHADOW_REACH = 2.5f;  /* distances to the focus, each way from it */
static const float NEAREST_FOCUS = 4;    /* body sizes; a nearer one counts as this far */
static const float SUN_MAP_ROOM = 1.06f; /* over the walkers' width, for snapping and blur */
static const float SHADE_MARGIN = 0.04f; /* walker sizes */

Shadows amb_shadows_create(void) {
    Shadows shadows = {0};
    shadows.contacts = amb_texture_create(UNIT_CONTACT, GL_LINEAR, GL_CLAMP_TO_EDGE);
    shadows.depths = amb_texture_create(UNIT_SHADOW_DEPTH, GL_NEAREST, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenFramebuffers(1, &shadows.framebuffer);

    glGenSamplers(1, &shadows.comparing_sampler);
    GLuint sampler = shadows.comparing_sampler;
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return shadows;
}

void amb_shadows_destroy(Shadows *shadows) {
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteSamplers(1, &shadows->comparing_sampler);
    glDeleteTextures(1, &shadows->depths);
    glDeleteTextures(1, &shadows->contacts);
}

static void resize(Shadows *shadows, int side) {
    if (side == shadows->side)
        return;
    shadows->side = side;
    amb_texture_bind(UNIT_SHADOW_DEPTH, shadows->depths);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, side, side, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);
}

static void fit_sun_map(Shadows *shadows, const GArray *figures, Frame *frame) {
    Uniforms *uniforms = &frame->uniforms;
    mat4s world_to_sun = sun_view(frame);
    vec3s focus = glms_mat4_mulv3(world_to_sun, to_glm(frame->view.focus), 1);
    float reach = SHADOW_REACH * fmaxf(frame->focus_distance, NEAREST_FOCUS * frame->lead.size);

    Box box = box_empty();
    for (guint i = 0; i < figures->len; i++) {
        Ball ball = g_array_index(figures, Figure, i).bounds;
        vec3s center = glms_mat4_mulv3(world_to_sun, ball.center, 1);
        if (fmaxf(fabsf(center.x - focus.x), fabsf(center.y - focus.y)) < reach)
            box = box_with(box, center, ball.radius);
    }
    if (box_is_empty(box))
        box = box_with(box, focus, frame->lead.size);

    int side = figures->len > 1 ? CROWD_SIDE : LONE_SIDE;
    resize(shadows, frame->def.draft ? side * 3 / 4 : side);
    vec3s extent = box_extent(box), center = box_ball(box).center;
    float width = steadied(SUN_MAP_ROOM * fmaxf(extent.x, extent.y));
    float texel = width / (float)shadows->side;
    float left = snapped(center.x - width / 2, texel);
    float bottom = snapped(center.y - width / 2, texel);
    mat4s projection =
        glms_ortho(left, left + width, bottom, bottom + width, -box.high.z, -box.low.z);
    uniforms->world_to_shadow = glms_mat4_mul(projection, world_to_sun);
    uniforms->shadow_texel = texel;
    uniforms->shadow_width = width;
    uniforms->shadow_depth = extent.z;
}

/* The ground under the sun's ray through a point, from there to where the ray lands. */
static Area track_area(vec3s point, float margin, const Frame *frame) {
    amble_ray ray = {from_glm(point), from_glm(glms_vec3_negate(frame->uniforms.to_sun))};
    amble_vec3 landing;
    if (!amble_pick_ground(frame->player, ray, &landing))
        return frame->whole;
    Area area = {0};
    for (int i = 0; i <= TRACK_STEPS; i++) {
        vec3s place = glms_vec3_lerp(point, to_glm(landing), (float)i / TRACK_STEPS);
        place.y = fminf(place.y, land_height(&frame->land, place.x, place.z));
        area = area_union(area, amb_frame_area(frame, box_with(box_empty(), place, margin)));
    }
    return area;
}

/* Shadows are the dearest part of the ground's shader, so it looks for them only in this area. */
static Area shade_area(const Figure *figure, const Frame *frame) {
    if (box_is_empty(figure->box) || frame->land.is_level)
        return frame->whole;
    float margin = SHADE_MARGIN * figure->stance.size;
    Box box = box_with(figure->box, figure->stance.feet, BODY_PATCH * figure->stance.size - margin);
    Area area = {0};
    for (int i = 0; i < 4; i++) {
        vec3s corner =
            vec(i & 1 ? box.high.x : box.low.x, box.high.y, i & 2 ? box.high.z : box.low.z);
        area = area_union(area, track_area(corner, margin, frame));
    }
    return area;
}

void amb_shadows_prepare(Shadows *shadows, const GArray *figures, Frame *frame) {
    fit_sun_map(shadows, figures, frame);
    amb_contacts_paint(shadows->contacts, figures, frame);
    for (guint i = 0; i < figures->len; i++)
        frame->shade_area =
            area_union(frame->shade_area, shade_area(&g_array_index(figures, Figure, i), frame));
}

void amb_shadows_cast(const Shadows *shadows, const Bodies *bodies, Frame *frame) {
    amb_draw_depth_into(shadows->framebuffer, shadows->depths);
    glViewport(0, 0, shadows->side, shadows->side);
    glScissor(0, 0, shadows->side, shadows->side);
    glClear(GL_DEPTH_BUFFER_BIT);
    /* The outermost texels stay clear, since the map clamps to them. */
    glScissor(1, 1, shadows->side - 2, shadows->side - 2);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 2);
    amb_bodies_draw(bodies, PROGRAM_BODY_FROM_SUN, frame);
    glDisable(GL_POLYGON_OFFSET_FILL);

    amb_texture_bind(UNIT_SHADOW_DEPTH, shadows->depths);
    amb_texture_bind(UNIT_SHADOW, shadows->depths);
    glBindSampler(UNIT_SHADOW, shadows->comparing_sampler);
}
