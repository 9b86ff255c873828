/* The colours of the sun and the sky, by the sun's height. */
#include "frame.h"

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

static const float UNDER_WIREFRAME = 0.15f; /* the bodies' brightness, so that the edges show */
static const float UNLIT_SKY = 0.02f; /* the square of its brightness, with both strengths at 0 */
static const vec3s GROUND_ALBEDO = {{0.20f, 0.19f, 0.11f}};

void amb_frame_light(Frame *frame, const amble_light *light) {
    float elevation = glm_clamp(light->elevation, -90, 90);
    const Daylight *low = DAY, *high = DAY + 1;
    while (high->elevation < elevation)
        low = high++;
    float share = glm_percent(low->elevation, high->elevation, elevation);

    /* The sky answers to both strengths, but less than the ground does, so that it stays a sky. */
    float sun = fmaxf(light->sun, 0), ambient = fmaxf(light->ambient, 0);
    float sky = sqrtf(UNLIT_SKY + (1 - UNLIT_SKY) / 2 * (sun + ambient));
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
