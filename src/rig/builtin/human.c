/* An artist's mannequin, 1.75 m tall: pale wooden limbs on dark ball joints. */
#include "rig/builtin/kit.h"

static const amble_material MAPLE = {{0.84f, 0.64f, 0.44f}, 0, 0.45f, 0};
static const amble_material WALNUT = {{0.40f, 0.24f, 0.15f}, 0, 0.35f, 0};

static void knob(amble_builder *b, double diameter) {
    PART(b, SPHERE, WALNUT, {diameter, diameter, diameter});
}

/* A foot rolls about its heel's edge and its toe joint, so nothing low overhangs either. */
static void foot(amble_builder *b, const char *side) {
    BALL(b, "ankle", side, ANKLE, .x = {-65, 70}, .y = {-45, 45}, .z = {-45, 45});
    knob(b, 0.066);
    PART(b, CYLINDER, MAPLE, {0.072, 0.052, 0.09}, .at = {0, -0.049, -0.015});
    PART(b, BOX, MAPLE, {0.09, 0.026, 0.065}, .at = {0, -0.062, 0.1025});
    PART(b, CAPSULE, MAPLE, {0.084, 0.18, 0.044}, .at = {0, -0.053, 0.043}, .turn.x = 90);
    PART(b, SPHERE, MAPLE, {0.072, 0.165, 0.056}, .at = {0, -0.036, 0.045}, .turn.x = -74);

    amble_translate(b, 0, -0.06f, 0.135f);
    amb_hinge(b, "toe", side, AMBLE_ROLE_TOE, -75, 30);
    amb_axle(b, &WALNUT, 0.029, 0.092, 0);
    PART(b, BOX, MAPLE, {0.088, 0.024, 0.034}, .at = {0, -0.003, 0.017});
    PART(b, CYLINDER, MAPLE, {0.088, 0.024, 0.065}, .at = {0, -0.003, 0.0325});
}

static void leg(amble_builder *b, const char *side) {
    amble_translate(b, 0.095f, -0.035f, 0);
    BALL(b, "hip", side, HIP, .x = {-130, 60}, .y = {-70, 70}, .z = {-40, 70});
    knob(b, 0.125);
    PART(b, SPHERE, MAPLE, {0.152, 0.52, 0.166}, .at.y = -0.2);

    amble_translate(b, 0, -0.43f, 0);
    amb_hinge(b, "knee", side, AMBLE_ROLE_KNEE, 0, 150);
    knob(b, 0.1);
    PART(b, SPHERE, MAPLE, {0.104, 0.49, 0.114}, .at = {0, -0.2, -0.004});

    amble_translate(b, 0, -0.43f, 0);
    foot(b, side);
}

static void hand(amble_builder *b, const char *side) {
    BALL(b, "wrist", side, WRIST, .x = {-30, 30}, .y = {-90, 90}, .z = {-70, 70});
    knob(b, 0.048);
    PART(b, CAPSULE, MAPLE, {0.034, 0.12, 0.08}, .at.y = -0.068);
    PART(b, CAPSULE, MAPLE, {0.024, 0.11, 0.072}, .at = {-0.008, -0.13, 0}, .turn.z = -16);
    PART(b, CAPSULE, MAPLE, {0.022, 0.08, 0.024}, .at = {-0.01, -0.075, 0.043}, .turn.x = -25);
}

static void arm(amble_builder *b, const char *side) {
    amble_translate(b, 0.19f, 0.16f, 0);
    BALL(b, "shoulder", side, SHOULDER, .x = {-170, 60}, .y = {-80, 80}, .z = {-10, 150});
    knob(b, 0.102);
    PART(b, SPHERE, MAPLE, {0.092, 0.36, 0.102}, .at = {0.016, -0.142, 0}, .turn.z = 5);

    amble_translate(b, 0.03f, -0.3f, 0);
    amb_hinge(b, "elbow", side, AMBLE_ROLE_ELBOW, -145, 0);
    knob(b, 0.068);
    PART(b, SPHERE, MAPLE, {0.072, 0.3, 0.078}, .at.y = -0.12);

    amble_translate(b, 0, -0.255f, 0);
    hand(b, side);
}

static void head(amble_builder *b) {
    amble_translate(b, 0, 0.21f, 0);
    BALL(b, "neck", "", NECK, .x = {-30, 30}, .y = {-35, 35}, .z = {-20, 20});
    PART(b, CAPSULE, WALNUT, {0.09, 0.18, 0.09}, .at.y = 0.04);

    amble_translate(b, 0, 0.1f, 0);
    BALL(b, "head", "", HEAD, .x = {-40, 35}, .y = {-55, 55}, .z = {-20, 20});
    PART(b, SPHERE, MAPLE, {0.162, 0.24, 0.19}, .at = {0, 0.0624, 0.014}, .turn.x = -18);
    PART(b, WEDGE, MAPLE, {0.018, 0.05, 0.026}, .at = {0, 0.05, 0.114}); /* the nose */
}

static void vertebra(amble_builder *b, const char *name, float rise) {
    amble_translate(b, 0, rise, 0);
    BALL(b, name, "", SPINE, .x = {-15, 30}, .y = {-30, 30}, .z = {-15, 15});
}

static void chest(amble_builder *b) {
    PART(b, SPHERE, MAPLE, {0.3, 0.39, 0.215}, .at = {0, 0.04, 0.004});
    PART(b, SPHERE, MAPLE, {0.18, 0.39, 0.175}, .at.y = 0.138, .turn.z = 90);
}

void amb_build_human(amble_builder *b) {
    amble_translate(b, 0, 0.97f, 0);
    BALL(b, "pelvis", "", PELVIS, .x = {-90, 90}, .y = {-180, 180}, .z = {-90, 90});
    PART(b, SPHERE, MAPLE, {0.315, 0.23, 0.215}, .at = {0, 0.005, -0.006});
    amb_both_sides(b, leg);

    vertebra(b, "waist", 0.08f);
    vertebra(b, "spine", 0.1f);
    PART(b, SPHERE, WALNUT, {0.225, 0.22, 0.17}, .at.y = -0.02);
    vertebra(b, "chest", 0.11f);
    chest(b);
    amb_both_sides(b, arm);
    head(b);
}
