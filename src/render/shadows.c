#include "shadows.h"

enum {
    LONE_SIDE = 1024,
    CROWD_SIDE = 2048,
    CONTACT_SIDE = 256,
    TRACK_STEPS = 8
};
static const float SHADOW_REACH = 2.5f;  /* distances to the focus, each way from it */
static const float NEAREST_FOCUS = 4;    /* body sizes; a nearer one counts as this far */
static const float SUN_MAP_ROOM = 1.06f; /* over the walkers' width, for snapping and blur */
static const float CONTACT_WIDTH = 1.2f; /* distances to the focus */
static const float FOOT_SHADE = 0.85f, BODY_SHADE = 0.35f;   /* shares of the sky that they hide */
static const float FOOT_BLUR = 0.07f, FOOT_FADE = 0.03f;     /* walker heights */
static const float BODY_PATCH = 0.36f, SHADE_MARGIN = 0.04f; /* walker sizes */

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

/* Up to the next of a few fixed sizes, so that a map keeps its scale from frame to frame. */
static float steadied(float width) {
    const float an_octave = 3;
    return exp2f(ceilf(an_octave * log2f(width)) / an_octave);
}

static float snapped(float value, float step) {
    return floorf(value / step) * step;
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

/* How much of the sky is hidden from the ground, seen from above. */
typedef struct Contacts {
    uint8_t texels[CONTACT_SIDE][CONTACT_SIDE];
    vec2s corner;
    float texel;
} Contacts;

/* A rectangle on the ground, whose shade fades out over `blur` metres. */
typedef struct Patch {
    vec3s center, forward;
    float half_width, half_length, blur, shade;
} Patch;

/* The outermost texels stay clear, since the map clamps to them. */
static int contact_texel(const Contacts *contacts, float place, int axis) {
    return (int)glm_clamp((place - contacts->corner.raw[axis]) / contacts->texel, 1,
                          CONTACT_SIDE - 1);
}

static void paint_patch(Contacts *contacts, Patch patch) {
    patch.blur = fmaxf(patch.blur, 1.5f * contacts->texel);
    float reach = hypotf(patch.half_width, patch.half_length) + patch.blur + contacts->texel;
    int left = contact_texel(contacts, patch.center.x - reach, 0);
    int right = contact_texel(contacts, patch.center.x + reach, 0);
    int bottom = contact_texel(contacts, patch.center.z + reach, 1);
    for (int z = contact_texel(contacts, patch.center.z - reach, 1); z < bottom; z++)
        for (int x = left; x < right; x++) {
            float dx = contacts->corner.x + ((float)x + 0.5f) * contacts->texel - patch.center.x;
            float dz = contacts->corner.y + ((float)z + 0.5f) * contacts->texel - patch.center.z;
            float aside = fabsf(dx * patch.forward.z - dz * patch.forward.x) - patch.half_width;
            float ahead = fabsf(dx * patch.forward.x + dz * patch.forward.z) - patch.half_length;
            float out = glms_vec2_norm((vec2s){{glm_max(aside, 0), glm_max(ahead, 0)}});
            float fade = glm_max(1 - out / patch.blur, 0);
            float shade = (float)contacts->texels[z][x] / 255;
            contacts->texels[z][x] = to_byte(shade + (1 - shade) * patch.shade * fade * fade);
        }
}

/* A foot's patch spreads and fades as it lifts. */
static Patch foot_patch(const Figure *figure, const amble_leg *leg, const Land *land) {
    amble_matrix from_body = amble_matrix_inverse(&amble_rig_joint(figure->rig, leg->foot)->rest);
    amble_matrix to_world = amble_matrix_multiply(&figure->joints[leg->foot], &from_body);
    vec3s low = to_glm(leg->sole_low), high = to_glm(leg->sole_high);
    vec3s forward = column(&to_world, 2);
    forward.y = 0;

    Patch patch = {.center = transformed(&to_world, glms_vec3_center(low, high))};
    patch.forward = glms_vec3_normalize(forward);
    patch.half_width = (high.x - low.x) / 2 * glms_vec3_norm(column(&to_world, 0));
    patch.half_length = (high.z - low.z) / 2 * glms_vec3_norm(forward);
    vec3s ankle = along(patch.center, GLMS_YUP, FOOT_BLUR * figure->stance.height);
    float gap = fmaxf(patch.center.y - amb_land_under(land, ankle), 0);
    float lift = gap / (FOOT_FADE * figure->stance.height);
    patch.blur = FOOT_BLUR * figure->stance.height + fminf(gap, FOOT_BLUR * figure->stance.height);
    patch.shade = FOOT_SHADE / (1 + lift * lift);
    return patch;
}

static void paint_figure(Contacts *contacts, const Figure *figure, const Frame *frame) {
    /* Patches fade out toward the map's edge, so that none is cut off there. */
    float half = contacts->texel * CONTACT_SIDE / 2;
    vec2s offset = {{figure->stance.feet.x - contacts->corner.x - half,
                     figure->stance.feet.z - contacts->corner.y - half}};
    float strength = 1 - glm_smoothstep(0.6f * half, 0.9f * half, glms_vec2_norm(offset));
    if (!(strength > 0))
        return;
    paint_patch(contacts, (Patch){.center = column(&figure->joints[0], 3),
                                  .forward = GLMS_ZUP,
                                  .blur = BODY_PATCH * figure->stance.size,
                                  .shade = BODY_SHADE * strength});
    for (int i = 0; i < amble_rig_leg_count(figure->rig); i++) {
        Patch patch = foot_patch(figure, amble_rig_leg(figure->rig, i), &frame->land);
        patch.shade *= strength;
        paint_patch(contacts, patch);
    }
}

static void paint_contacts(const Shadows *shadows, const GArray *figures, Frame *frame) {
    bool crowd = amble_player_actor_count(frame->player) > 1;
    vec3s center = crowd ? to_glm(frame->view.focus) : frame->lead.feet;
    float width = 2 * frame->lead.size;
    if (crowd)
        width = steadied(fmaxf(width, CONTACT_WIDTH * frame->focus_distance));

    Contacts *contacts = g_new0(Contacts, 1);
    contacts->texel = width / CONTACT_SIDE;
    contacts->corner = (vec2s){{snapped(center.x - width / 2, contacts->texel),
                                snapped(center.z - width / 2, contacts->texel)}};
    for (guint i = 0; i < figures->len; i++)
        paint_figure(contacts, &g_array_index(figures, Figure, i), frame);
    amb_texture_bind(UNIT_CONTACT, shadows->contacts);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, CONTACT_SIDE, CONTACT_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 contacts->texels);
    frame->uniforms.to_contact =
        (vec4s){{1 / width, 1 / width, -contacts->corner.x / width, -contacts->corner.y / width}};
    g_free(contacts);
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
    paint_contacts(shadows, figures, frame);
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
