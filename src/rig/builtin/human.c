/* An artist's mannequin, 1.75 m tall: pale wooden limbs on dark ball joints. */
#include "rig/builtin/kit.h"

static const amble_material MAPLE = {{0.87f, 0.70f, 0.49f}, 0, 0.45f, 0};
static const amble_material WALNUT = {{0.47f, 0.29f, 0.17f}, 0, 0.35f, 0};

static void knob(amble_builder *b, double diameter) {
    PART(b, SPHERE, WALNUT, {diameter, diameter, diameter});
}

/* A foot rolls about its heel's edge and its toe joint, so nothing low overhangs either. */
static void foot(amble_builder *b, const char *side) {
    BALL(b, "ankle", side, ANKLE, .x = {-55, 70}, .y = {-45, 45}, .z = {-45, 45});
    knob(b, 0.062);
    PART(b, BOX, MAPLE, {0.072, 0.056, 0.09}, .at = {0, -0.047, -0.015});
    PART(b, BOX, MAPLE, {0.09, 0.03, 0.12}, .at = {0, -0.06, 0.075});
    PART(b, CAPSULE, MAPLE, {0.074, 0.15, 0.046}, .at = {0, -0.036, 0.058}, .turn.x = -72);

    amble_translate(b, 0, -0.06f, 0.135f);
    amb_hinge(b, "toe", side, AMBLE_ROLE_TOE, -75, 30);
    amb_axle(b, &WALNUT, 0.028f, 0.084f, 0);
    PART(b, BOX, MAPLE, {0.09, 0.026, 0.065}, .at = {0, -0.002, 0.0325});
}

static void leg(amble_builder *b, const char *side) {
    amble_translate(b, 0.095f, -0.035f, 0);
    BALL(b, "hip", side, HIP, .x = {-130, 60}, .y = {-70, 70}, .z = {-40, 70});
    knob(b, 0.125);
    PART(b, SPHERE, MAPLE, {0.15, 0.42, 0.165}, .at = {0, -0.175, 0.004});
    PART(b, CAPSULE, MAPLE, {0.11, 0.28, 0.118}, .at.y = -0.285);

    amble_translate(b, 0, -0.43f, 0);
    amb_hinge(b, "knee", side, AMBLE_ROLE_KNEE, 0, 150);
    knob(b, 0.092);
    PART(b, SPHERE, MAPLE, {0.106, 0.3, 0.116}, .at = {0, -0.15, -0.006});
    PART(b, CAPSULE, MAPLE, {0.068, 0.28, 0.072}, .at.y = -0.29);

    amble_translate(b, 0, -0.43f, 0);
    foot(b, side);
}

static void hand(amble_builder *b, const char *side) {
    BALL(b, "wrist", side, WRIST, .x = {-30, 30}, .y = {-90, 90}, .z = {-70, 70});
    knob(b, 0.044);
    PART(b, CAPSULE, MAPLE, {0.034, 0.12, 0.08}, .at.y = -0.068);
    PART(b, CAPSULE, MAPLE, {0.024, 0.11, 0.072}, .at = {-0.008, -0.13, 0}, .turn.z = -16);
    PART(b, CAPSULE, MAPLE, {0.022, 0.08, 0.024}, .at = {-0.01, -0.075, 0.043}, .turn.x = -25);
}

static void arm(amble_builder *b, const char *side) {
    amble_translate(b, 0.19f, 0.165f, 0);
    BALL(b, "shoulder", side, SHOULDER, .x = {-170, 60}, .y = {-80, 80}, .z = {-10, 150});
    knob(b, 0.095);
    PART(b, CAPSULE, MAPLE, {0.086, 0.3, 0.094}, .at = {0.018, -0.145, 0}, .turn.z = 4.5);

    amble_translate(b, 0.03f, -0.3f, 0);
    amb_hinge(b, "elbow", side, AMBLE_ROLE_ELBOW, -145, 0);
    knob(b, 0.064);
    PART(b, SPHERE, MAPLE, {0.074, 0.21, 0.078}, .at.y = -0.1);
    PART(b, CAPSULE, MAPLE, {0.05, 0.17, 0.054}, .at.y = -0.168);

    amble_translate(b, 0, -0.255f, 0);
    hand(b, side);
}

static void head(amble_builder *b) {
    amble_translate(b, 0, 0.21f, 0);
    BALL(b, "neck", "", NECK, .x = {-30, 30}, .y = {-35, 35}, .z = {-20, 20});
    PART(b, CAPSULE, WALNUT, {0.082, 0.17, 0.086}, .at = {0, 0.04, -0.004});

    amble_translate(b, 0, 0.1f, 0);
    BALL(b, "head", "", HEAD, .x = {-40, 35}, .y = {-55, 55}, .z = {-20, 20});
    PART(b, SPHERE, MAPLE, {0.158, 0.18, 0.19}, .at = {0, 0.09, 0.006});
    PART(b, SPHERE, MAPLE, {0.138, 0.2, 0.15}, .at = {0, 0.048, 0.026}, .turn.x = -16);
    PART(b, WEDGE, MAPLE, {0.018, 0.05, 0.026}, .at = {0, 0.056, 0.106}); /* the nose */
}

static void vertebra(amble_builder *b, const char *name, float rise) {
    amble_translate(b, 0, rise, 0);
    BALL(b, name, "", SPINE, .x = {-15, 30}, .y = {-30, 30}, .z = {-15, 15});
}

static void chest(amble_builder *b) {
    PART(b, SPHERE, MAPLE, {0.3, 0.34, 0.22}, .at = {0, 0.05, 0.004});
    PART(b, CAPSULE, MAPLE, {0.17, 0.37, 0.185}, .at.y = 0.135, .turn.z = 90);
}

void amb_build_human(amble_builder *b) {
    amble_translate(b, 0, 0.97f, 0);
    BALL(b, "pelvis", "", PELVIS, .x = {-90, 90}, .y = {-180, 180}, .z = {-90, 90});
    PART(b, SPHERE, MAPLE, {0.315, 0.23, 0.215}, .at = {0, 0.005, -0.006});
    amb_both_sides(b, leg);

    vertebra(b, "waist", 0.08f);
    PART(b, SPHERE, WALNUT, {0.235, 0.2, 0.175}, .at.y = 0.03);
    vertebra(b, "spine", 0.1f);
    PART(b, SPHERE, MAPLE, {0.255, 0.2, 0.19}, .at.y = 0.04);
    vertebra(b, "chest", 0.11f);
    chest(b);
    amb_both_sides(b, arm);
    head(b);
}
