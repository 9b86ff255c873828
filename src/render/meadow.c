#include "meadow.h"

#include "noise.h"

/* In sizes of the first actor. */
static const float PLOT = 0.085f, REACH = 5, TUFT_HEIGHT = 0.04f, STONE_RADIUS = 0.022f;
static const float PAVED_FROM = 0.001f; /* as in shaders/ground.glsl */

static const float STONE_SHARE = 0.03f, GROWN_SHARE = 0.75f; /* of the plots; the last at most */
static const float FLOWER_SHARE = 0.09f;                     /* of the tufts */
static const float FLOWER_RADIUS = 0.13f;                    /* of its tuft's height */
static const float SMALLEST = 0.15f;      /* of its full size; anything less is left out */
static const float LOWEST_SUN = 0.3f;     /* the sine of its height, which bounds a stone's shade */
static const float STEEPEST_TURF = 0.82f; /* the Y of its normal */
static const float LEAST_PIXELS = 2.5f;   /* of a tuft's height; it grows in up to twice this */
static const vec4s TURF = {{0, 0, 0, 0}}, STONE = {{0.24f, 0.225f, 0.195f, 1}};
static const vec4s PETALS[] = {{{0.85f, 0.85f, 0.75f, 1}}, {{0.9f, 0.62f, 0.05f, 1}}};
static const float THINS_FROM = 0.5f; /* of the reach */

typedef struct Range {
    float low, high;
} Range;

/* A tuft, in its own heights. Its blades start under the ground, so that none floats on a slope. */
static const float BLADE_SPREAD = 0.25f,
                   BLADE_LEAN = 0.55f; /* out to its foot, and on to its tip */
static const float BLADE_DEPTH = 0.1f, BLADE_HALF_WIDTH = 0.1f;
static const Range BLADE_HEIGHTS = {0.6f, 1.2f};
static const float FLOWER_SQUASH = 0.7f; /* its height over its width, as if seen from a slant */

/* A stone, in its own radii. */
static const float SMALLEST_STONE = 0.3f; /* of STONE_RADIUS; the largest is 1 more */
static const float STONE_RARITY = 3;      /* the power that makes most of them small */
static const float STONE_DEPTH = 0.1f, SHOULDER_WIDTH = 0.7f, CROWN_HEIGHT = 0.75f;
static const Range STONE_WIDTHS = {0.7f, 1.3f}, SHOULDER_HEIGHTS = {0.35f, 0.7f};

/* Its shade, likewise. That is lifted off the ground, which may bulge through it. */
static const float SHADE_CASTER = 0.5f; /* the height whose shadow is the lean */
static const float SHADE_WIDTH = 1.6f, SHADE_RIM_LIFT = 0.2f, SHADE_MIDDLE_LIFT = 0.16f;
static const float FAR_RIM = 2, NEAR_RIM = 0.3f, SHADE_MIDDLE = 0.6f; /* leans from the sun */
static const float SHADE_OPACITY = 0.95f;

/* Shares of the light that the ground gets. A blade is dim at its foot, and rounder for being
 * dimmer on one side. */
typedef struct Light {
    float sun, sky;
} Light;
static const Light BLADE_LEFT = {0.5f, 0.7f}, BLADE_RIGHT = {0.7f, 0.8f}, BLADE_TIP = {1.6f, 1.3f};
static const Range TUFT_TONES = {0.8f, 1.25f}, STONE_TONES = {0.7f, 1.2f};
static const float BURIED_TONE = 0.4f;

/* From a drift, which is about 0.5, to the share of plots that grow and to their tufts' size. */
static const float DENSITY_GAIN = 2.6f, DENSITY_LOSS = 0.85f; /* bare below a drift of a third */
static const float VIGOUR_GAIN = 2.2f, VIGOUR_SPREAD = 0.55f;

enum {
    BLADES = 5,
    STONE_SIDES = 6,
    DRIFT_PLOTS = 256, /* after which the drifts repeat */
    DRIFT_WAVES = 32,
    DRIFT_SEED = 100,
};

/* The attributes of shaders/meadow.glsl. */
typedef struct Vertex {
    vec3s position;
    float sun, sky; /* shares of the light that the ground gets */
    float opacity;
    float lift;     /* above its root, which a foot presses flat */
    float color[4]; /* linear; with a last value of 0 it takes the colour of the grass */
} Vertex;

/* One square of ground, on which at most one thing grows. */
typedef struct Plot {
    int x, z, draws;
    vec3s root, normal;
    float scale; /* metres; it shrinks to nothing far away */
    GArray *vertices;
} Plot;

Stream amb_meadow_create(void) {
    Stream meadow = amb_stream_create(sizeof(Vertex));
    amb_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position), 0);
    amb_attribute(1, 4, sizeof(Vertex), offsetof(Vertex, sun), 0);
    amb_attribute(2, 4, sizeof(Vertex), offsetof(Vertex, color), 0);
    return meadow;
}

static float chance(Plot *plot, float low, float high) {
    return glm_lerp(low, high, amb_scatter(plot->x, plot->z, plot->draws++));
}

static float chance_in(Plot *plot, Range range) {
    return chance(plot, range.low, range.high);
}

static void add_vertex(const Plot *plot, vec3s position, float sun, float sky, vec4s color) {
    Vertex vertex = {
        position, sun, sky, 1, position.y - plot->root.y, {color.x, color.y, color.z, color.w}};
    g_array_append_val(plot->vertices, vertex);
}

static void add_flower(Plot *plot, vec3s center, float radius, const Uniforms *view) {
    static const vec2s DIAMOND[] = {{{-1, 0}}, {{0, -1}}, {{1, 0}}, {{1, 0}}, {{0, 1}}, {{-1, 0}}};
    vec4s color = PETALS[chance(plot, 0, 1) < 0.5f];
    for (size_t i = 0; i < G_N_ELEMENTS(DIAMOND); i++) {
        vec3s corner = along(center, view->view_right, radius * DIAMOND[i].x);
        add_vertex(plot, along(corner, view->view_up, radius * FLOWER_SQUASH * DIAMOND[i].y), 1, 1,
                   color);
    }
}

/* Blades turn their faces to the eye, so that a triangle each is enough. */
static void add_tuft(Plot *plot, float vigour, const Uniforms *view) {
    float height = TUFT_HEIGHT * plot->scale * vigour, tone = chance_in(plot, TUFT_TONES);
    float half_width = BLADE_HALF_WIDTH * height;
    vec3s tip = plot->root;
    for (int i = 0; i < BLADES; i++) {
        vec3s outward = vec(chance(plot, -1, 1), 0, chance(plot, -1, 1));
        vec3s foot = along(along(plot->root, outward, BLADE_SPREAD * height), GLMS_YUP,
                           -BLADE_DEPTH * height);
        tip = along(along(foot, outward, BLADE_LEAN * height), GLMS_YUP,
                    chance_in(plot, BLADE_HEIGHTS) * height);
        add_vertex(plot, along(foot, view->view_right, -half_width), BLADE_LEFT.sun, BLADE_LEFT.sky,
                   TURF);
        add_vertex(plot, along(foot, view->view_right, half_width), BLADE_RIGHT.sun,
                   BLADE_RIGHT.sky, TURF);
        add_vertex(plot, tip, BLADE_TIP.sun * tone, BLADE_TIP.sky * tone, TURF);
    }
    if (chance(plot, 0, 1) <= FLOWER_SHARE * vigour)
        add_flower(plot, tip, FLOWER_RADIUS * height, view);
}

static void add_facet(const Plot *plot, const vec3s corners[3], float tone, vec3s to_sun) {
    vec3s normal = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                       glms_vec3_sub(corners[2], corners[0])));
    float sun = fmaxf(glms_vec3_dot(normal, to_sun), 0) /
                fmaxf(glms_vec3_dot(plot->normal, to_sun), LOWEST_SUN);
    for (int i = 0; i < 3; i++) {
        bool buried = glms_vec3_dot(glms_vec3_sub(corners[i], plot->root), plot->normal) < 0;
        float open = buried ? BURIED_TONE * tone : tone;
        add_vertex(plot, corners[i], sun * open, open, STONE);
    }
}

/* A dark fan on the ground, which leans away from the sun and fades out at its rim. */
static void add_stone_shade(const Plot *plot, const vec3s base[STONE_SIDES], float radius,
                            vec3s to_sun) {
    float sun_height = glms_vec3_dot(to_sun, plot->normal);
    vec3s lean = glms_vec3_scale(along(to_sun, plot->normal, -sun_height),
                                 -SHADE_CASTER * radius / fmaxf(sun_height, LOWEST_SUN));
    Vertex fan[STONE_SIDES + 1] = {0};
    for (int i = 0; i < STONE_SIDES; i++) {
        vec3s out =
            along(glms_vec3_sub(base[i], plot->root), plot->normal, SHADE_RIM_LIFT * radius);
        float behind = glms_vec3_dot(out, lean) > 0 ? FAR_RIM : NEAR_RIM;
        fan[i].position = along(along(plot->root, out, SHADE_WIDTH), lean, behind);
    }
    fan[STONE_SIDES] = (Vertex){.position = along(along(plot->root, lean, SHADE_MIDDLE),
                                                  plot->normal, SHADE_MIDDLE_LIFT * radius),
                                .opacity = SHADE_OPACITY};
    for (int i = 0; i < STONE_SIDES; i++) {
        Vertex triangle[] = {fan[i], fan[(i + 1) % STONE_SIDES], fan[STONE_SIDES]};
        g_array_append_vals(plot->vertices, triangle, 3);
    }
}

/* A ring in the ground, a smaller one above it, and a crown. */
static void add_stone(Plot *plot, vec3s to_sun) {
    float radius =
        STONE_RADIUS * plot->scale * (SMALLEST_STONE + powf(chance(plot, 0, 1), STONE_RARITY));
    float turn = chance(plot, 0, 360), tone = chance_in(plot, STONE_TONES);
    vec3s base[STONE_SIDES], shoulder[STONE_SIDES];
    for (int i = 0; i < STONE_SIDES; i++) {
        vec3s out = bearing(turn + 360.0f * (float)i / STONE_SIDES, 0);
        out = along(out, plot->normal, -glms_vec3_dot(out, plot->normal));
        out = glms_vec3_scale(out, radius * chance_in(plot, STONE_WIDTHS));
        base[i] = along(along(plot->root, out, 1), plot->normal, -STONE_DEPTH * radius);
        shoulder[i] = along(along(plot->root, out, SHOULDER_WIDTH), plot->normal,
                            radius * chance_in(plot, SHOULDER_HEIGHTS));
    }
    vec3s crown = along(plot->root, plot->normal, CROWN_HEIGHT * radius);
    for (int i = 0; i < STONE_SIDES; i++) {
        int next = (i + 1) % STONE_SIDES;
        add_facet(plot, (vec3s[]){base[i], base[next], shoulder[next]}, tone, to_sun);
        add_facet(plot, (vec3s[]){base[i], shoulder[next], shoulder[i]}, tone, to_sun);
        add_facet(plot, (vec3s[]){shoulder[i], shoulder[next], crown}, tone, to_sun);
    }
    add_stone_shade(plot, base, radius, to_sun);
}

/* Things shrink away toward the meadow's rim. */
static float presence_at(vec3s root, const Frame *frame) {
    vec2s from_focus = {{root.x - frame->view.focus.x, root.z - frame->view.focus.z}};
    return 1 -
           glm_smoothstep(THINS_FROM, 1, glms_vec2_norm(from_focus) / (REACH * frame->lead.size));
}

static bool is_soil_in_view(vec3s root, const Frame *frame) {
    float size = frame->lead.size;
    bool paved = frame->built && fabsf(root.y - frame->uniforms.lawn) > PAVED_FROM * size;
    return !isnan(root.y) && !paved &&
           amb_frame_sees_ball(frame, (Ball){root, 2 * TUFT_HEIGHT * size}, GLMS_VEC3_ZERO);
}

/* They shrink away too before they are small enough to shimmer. */
static float clarity_at(vec3s root, const Frame *frame) {
    float distance = glms_vec3_distance(root, frame->uniforms.eye);
    float pixels = TUFT_HEIGHT * frame->lead.size * pixels_a_metre(frame, distance);
    return glm_smoothstep(LEAST_PIXELS, 2 * LEAST_PIXELS, pixels);
}

/* Tufts gather in drifts, and are tallest in the middle of one. */
static void grow_tuft(Plot *plot, float luck, const Uniforms *view) {
    float x = (float)(plot->x & (DRIFT_PLOTS - 1)) / DRIFT_PLOTS;
    float z = (float)(plot->z & (DRIFT_PLOTS - 1)) / DRIFT_PLOTS;
    float drift = amb_clouds(x, z, DRIFT_WAVES, 1, DRIFT_SEED);
    float density = DENSITY_GAIN * drift - DENSITY_LOSS;
    float vigour = VIGOUR_GAIN * drift - VIGOUR_SPREAD * luck;
    if (luck < density)
        add_tuft(plot, vigour, view);
}

/* The cheap reasons to grow nothing come first. */
static void grow(Plot *plot, double side, const Frame *frame) {
    float size = frame->lead.size;
    plot->root.x = (float)(((double)plot->x + chance(plot, 0, 1)) * side - frame->land.origin.x);
    plot->root.z = (float)(((double)plot->z + chance(plot, 0, 1)) * side - frame->land.origin.z);
    float presence = presence_at(plot->root, frame), luck = chance(plot, 0, 1);
    if (presence <= 0 || luck > GROWN_SHARE)
        return;
    plot->root.y = amb_land_surface(&frame->land, plot->root.x, plot->root.z, &plot->normal);
    if (!is_soil_in_view(plot->root, frame))
        return;
    plot->scale = size * presence * clarity_at(plot->root, frame);
    if (plot->scale < SMALLEST * size)
        return;
    if (luck < STONE_SHARE)
        add_stone(plot, frame->uniforms.to_sun);
    else if (plot->normal.y > STEEPEST_TURF)
        grow_tuft(plot, luck, &frame->uniforms);
}

void amb_meadow_draw(Stream *meadow, Frame *frame) {
    GArray *vertices = g_array_set_size(meadow->items, 0);
    double side = PLOT * frame->lead.size;
    double x = floor((frame->view.focus.x + frame->land.origin.x) / side);
    double z = floor((frame->view.focus.z + frame->land.origin.z) / side);
    int reach = (int)(REACH / PLOT) + 1;
    if (!(fmax(fabs(x), fabs(z)) < INT_MAX - reach))
        return;
    for (int down = -reach; down <= reach; down++)
        for (int across = -reach; across <= reach; across++)
            grow(&(Plot){.x = (int)x + across, .z = (int)z + down, .vertices = vertices}, side,
                 frame);
    if (vertices->len == 0)
        return;

    use_program(frame, PROGRAM_MEADOW);
    amb_stream_upload(meadow);
    glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)vertices->len);
    glDisable(GL_BLEND);
    count_draw(frame, vertices->len / 3);
}
