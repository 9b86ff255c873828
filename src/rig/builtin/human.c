/* An artist's mannequin, 1.75 m tall. */
#include "rig/builtin/kit.h"

static const amble_material MAPLE = {{0.87f, 0.70f, 0.49f}, 0, 0.45f, 0};
static const amble_material WALNUT = {{0.45f, 0.28f, 0.17f}, 0, 0.35f, 0};

static void foot(amble_builder *b, const char *side) {
    BALL(b, "ankle", side, ANKLE, .x = {-55, 70}, .y = {-45, 45}, .z = {-45, 45});
    PART(b, SPHERE, WALNUT, {0.062, 0.062, 0.062});
    PART(b, BOX, MAPLE, {0.072, 0.056, 0.09}, .at = {0, -0.047, -0.015});
    PART(b, BOX, MAPLE, {0.09, 0.03, 0.12}, .at = {0, -0.06, 0.075});
    PART(b, WEDGE, MAPLE, {0.066, 0.036, 0.12}, .at = {0, -0.029, 0.075});

    amble_translate(b, 0, -0.06f, 0.135f);
    amb_hinge(b, "toe", side, AMBLE_ROLE_TOE, -75, 30);
    amb_axle(b, &WALNUT, 0.028f, 0.084f, 0);
    PART(b, BOX, MAPLE, {0.09, 0.026, 0.065}, .at = {0, -0.002, 0.0325});
}

static void leg(amble_builder *b, const char *side) {
    amble_translate(b, 0.095f, -0.035f, 0);
    BALL(b, "hip", side, HIP, .x = {-130, 60}, .y = {-70, 70}, .z = {-40, 70});
    PART(b, CAPSULE, MAPLE, {0.14, 0.42, 0.15}, .at.y = -0.2);

    amble_translate(b, 0, -0.43f, 0);
    amb_hinge(b, "knee", side, AMBLE_ROLE_KNEE, 0, 150);
    PART(b, SPHERE, WALNUT, {0.09, 0.09, 0.09});
    PART(b, CAPSULE, MAPLE, {0.095, 0.41, 0.1}, .at.y = -0.215);

    amble_translate(b, 0, -0.43f, 0);
    foot(b, side);
}

static void arm(amble_builder *b, const char *side) {
    amble_translate(b, 0.2f, 0.16f, 0);
    BALL(b, "shoulder", side, SHOULDER, .x = {-170, 60}, .y = {-80, 80}, .z = {-10, 150});
    PART(b, CAPSULE, MAPLE, {0.085, 0.32, 0.09}, .at.y = -0.13);

    amble_translate(b, 0.02f, -0.295f, 0);
    amb_hinge(b, "elbow", side, AMBLE_ROLE_ELBOW, -145, 0);
    PART(b, CAPSULE, MAPLE, {0.07, 0.26, 0.07}, .at.y = -0.125);

    amble_translate(b, 0, -0.255f, 0);
    BALL(b, "wrist", side, WRIST, .x = {-30, 30}, .y = {-90, 90}, .z = {-70, 70});
    PART(b, CAPSULE, MAPLE, {0.035, 0.17, 0.08}, .at.y = -0.085);
}

static void spine_joint(amble_builder *b, const char *name, float rise) {
    amble_translate(b, 0, rise, 0);
    BALL(b, name, "", SPINE, .x = {-15, 30}, .y = {-30, 30}, .z = {-15, 15});
}

void amb_build_human(amble_builder *b) {
    amble_translate(b, 0, 0.97f, 0);
    BALL(b, "pelvis", "", PELVIS, .x = {-90, 90}, .y = {-180, 180}, .z = {-90, 90});
    PART(b, SPHERE, MAPLE, {0.32, 0.22, 0.22});
    amb_both_sides(b, leg);

    spine_joint(b, "waist", 0.08f);
    spine_joint(b, "spine", 0.1f);
    PART(b, SPHERE, WALNUT, {0.24, 0.24, 0.18});
    spine_joint(b, "chest", 0.11f);
    PART(b, CAPSULE, MAPLE, {0.32, 0.32, 0.22}, .at.y = 0.06);
    amb_both_sides(b, arm);

    amble_translate(b, 0, 0.21f, 0);
    BALL(b, "neck", "", NECK, .x = {-30, 30}, .y = {-35, 35}, .z = {-20, 20});
    PART(b, CAPSULE, WALNUT, {0.085, 0.16, 0.085}, .at.y = 0.04);
    amble_translate(b, 0, 0.1f, 0);
    BALL(b, "head", "", HEAD, .x = {-40, 35}, .y = {-55, 55}, .z = {-20, 20});
    PART(b, SPHERE, MAPLE, {0.16, 0.23, 0.19}, .at = {0, 0.065, 0.015});
}
