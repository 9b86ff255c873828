/* A tin robot for learning the hierarchy: seven generic parts, each written once. Every part is
 * modelled with its connection point at the origin, so that it turns about the right place. */
#include "rig/builtin/kit.h"

static const amble_material TEAL = {{0.16f, 0.58f, 0.66f}, 0.2f, 0.4f, 0};
static const amble_material TIN = {{0.80f, 0.82f, 0.84f}, 0.4f, 0.4f, 0};
static const amble_material RED = {{0.88f, 0.27f, 0.20f}, 0.1f, 0.45f, 0};
static const amble_material SLATE = {{0.15f, 0.18f, 0.23f}, 0.1f, 0.6f, 0};
static const amble_material LAMP = {{1.0f, 0.84f, 0.30f}, 0, 0.3f, 0.9f};

/* ---- The parts ---- */

static void torso(amble_builder *b) {
    PART(b, BOX, TEAL, {0.46, 0.42, 0.3}, .at.y = 0.24);
    PART(b, BOX, TIN, {0.28, 0.2, 0.03}, .at = {0, 0.27, 0.15});
    PART(b, BOX, LAMP, {0.2, 0.06, 0.02}, .at = {0, 0.31, 0.165});
    PART(b, BOX, RED, {0.05, 0.05, 0.03}, .at = {0.075, 0.225, 0.165});
    PART(b, BOX, SLATE, {0.12, 0.025, 0.02}, .at = {-0.04, 0.225, 0.165});
    PART(b, BOX, RED, {0.28, 0.26, 0.1}, .at = {0, 0.26, -0.18});
}

static void head(amble_builder *b) {
    PART(b, BOX, SLATE, {0.11, 0.1, 0.11});
    PART(b, BOX, TIN, {0.36, 0.26, 0.28}, .at.y = 0.16);
    PART(b, BOX, SLATE, {0.29, 0.17, 0.03}, .at = {0, 0.165, 0.135});
    for (int half = -1; half <= 1; half += 2) { /* an eye, and half of a smile */
        PART(b, BOX, LAMP, {0.05, 0.065, 0.02}, .at = {0.07 * half, 0.19, 0.15});
        PART(b, BOX, LAMP, {0.055, 0.014, 0.02}, .at = {0.023 * half, 0.118, 0.147},
             .turn.z = 18 * half);
    }
    PART(b, CYLINDER, RED, {0.11, 0.42, 0.11}, .at.y = 0.16, .turn.z = 90); /* both ears */
    PART(b, BOX, SLATE, {0.015, 0.1, 0.015}, .at.y = 0.33);
    PART(b, BOX, RED, {0.045, 0.045, 0.045}, .at.y = 0.3875, .turn.y = 45);
}

static void upper_arm(amble_builder *b) {
    amb_axle(b, &RED, 0.15, 0.13, -0.01);
    PART(b, BOX, TIN, {0.08, 0.26, 0.08}, .at.y = -0.14);
}

static void lower_arm(amble_builder *b) {
    PART(b, BOX, TEAL, {0.115, 0.22, 0.115}, .at.y = -0.07);
    for (int finger = -1; finger <= 1; finger += 2)
        PART(b, BOX, SLATE, {0.07, 0.11, 0.028}, .at = {0, -0.22, 0.035 * finger});
}

static void upper_leg(amble_builder *b) {
    PART(b, BOX, TIN, {0.115, 0.37, 0.125}, .at.y = -0.145);
}

static void lower_leg(amble_builder *b) {
    amb_axle(b, &RED, 0.14, 0.16, 0);
    PART(b, BOX, TEAL, {0.145, 0.23, 0.15}, .at.y = -0.145);
    PART(b, BOX, SLATE, {0.07, 0.12, 0.07}, .at.y = -0.29);
}

static void foot(amble_builder *b) {
    PART(b, BOX, RED, {0.15, 0.095, 0.15}, .at = {0, -0.0525, -0.005});
    PART(b, WEDGE, RED, {0.14, 0.09, 0.13}, .at = {0, -0.055, 0.125});
}

/* ---- The hierarchy ---- */

static void arm(amble_builder *b, const char *side) {
    amble_translate(b, 0.3f, 0.36f, 0);
    BALL(b, "shoulder", side, SHOULDER, .x = {-180, 90}, .y = {-80, 80}, .z = {-5, 120});
    upper_arm(b);

    amble_translate(b, 0, -0.26f, 0);
    amb_hinge(b, "elbow", side, AMBLE_ROLE_ELBOW, -140, 0);
    lower_arm(b);
}

static void leg(amble_builder *b, const char *side) {
    amble_translate(b, 0.115f, -0.04f, 0);
    BALL(b, "hip", side, HIP, .x = {-120, 70}, .y = {-70, 70}, .z = {-40, 70});
    upper_leg(b);

    amble_translate(b, 0, -0.33f, 0);
    amb_hinge(b, "knee", side, AMBLE_ROLE_KNEE, 0, 150);
    lower_leg(b);

    amble_translate(b, 0, -0.33f, 0);
    BALL(b, "ankle", side, ANKLE, .x = {-65, 70}, .y = {-45, 45}, .z = {-45, 45});
    foot(b);
}

void amb_build_robot(amble_builder *b) {
    amble_translate(b, 0, 0.8f, 0);
    BALL(b, "pelvis", "", PELVIS, .x = {-90, 90}, .y = {-180, 180}, .z = {-90, 90});
    PART(b, BOX, SLATE, {0.37, 0.14, 0.21}, .at.y = 0.01);
    amb_both_sides(b, leg);

    amble_translate(b, 0, 0.04f, 0);
    BALL(b, "torso", "", SPINE, .x = {-25, 45}, .y = {-180, 180}, .z = {-20, 20});
    torso(b);
    amb_both_sides(b, arm);

    amble_translate(b, 0, 0.45f, 0);
    BALL(b, "head", "", HEAD, .x = {-25, 25}, .y = {-180, 180}, .z = {-20, 20});
    head(b);
}
