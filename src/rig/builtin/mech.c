/* A two-legged war machine, 4 m tall. */
#include "rig/builtin/kit.h"

static const amble_material ARMOUR = {{0.86f, 0.85f, 0.80f}, 0.1f, 0.5f, 0};
static const amble_material FRAME = {{0.17f, 0.19f, 0.22f}, 0.5f, 0.55f, 0};

static void foot(amble_builder *b, const char *side) {
    BALL(b, "ankle", side, ANKLE, .x = {-75, 75}, .y = {-45, 45}, .z = {-45, 45});
    PART(b, SPHERE, FRAME, {0.4, 0.4, 0.4});
    PART(b, BOX, FRAME, {0.5, 0.18, 0.28}, .at = {0, -0.31, -0.28});
    PART(b, BOX, FRAME, {0.8, 0.18, 0.46}, .at = {0, -0.31, 0.07});

    amble_translate(b, 0, -0.3f, 0.3f);
    amb_hinge(b, "toe", side, AMBLE_ROLE_TOE, -75, 30);
    for (int i = -1; i <= 1; i++)
        PART(b, WEDGE, ARMOUR, {0.24, 0.2, 0.38}, .at = {0.28 * i, 0, 0.19});
}

static void leg(amble_builder *b, const char *side) {
    amble_translate(b, 0.62f, 0, 0);
    BALL(b, "hip", side, HIP, .x = {-100, 75}, .y = {-70, 70}, .z = {-40, 50});
    PART(b, BOX, ARMOUR, {0.4, 1.1, 0.5}, .at = {0, -0.425, -0.31}, .turn.x = 36.1);

    amble_translate(b, 0, -0.85f, -0.62f);
    amb_hinge(b, "knee", side, AMBLE_ROLE_KNEE, -85, 65);
    PART(b, BOX, ARMOUR, {0.3, 1.25, 0.3}, .at = {0, -0.545, 0.31}, .turn.x = -29.6);

    amble_translate(b, 0, -1.09f, 0.62f);
    foot(b, side);
}

static void arm(amble_builder *b, const char *side) {
    amble_translate(b, 1.1f, 0.65f, 0);
    BALL(b, "shoulder", side, SHOULDER, .x = {-100, 50}, .y = {-20, 45}, .z = {-5, 60});
    PART(b, BOX, ARMOUR, {0.5, 0.7, 0.6}, .at.y = -0.1);

    amble_translate(b, 0.1f, -0.6f, 0);
    amb_hinge(b, "elbow", side, AMBLE_ROLE_ELBOW, -50, 70);
    PART(b, CYLINDER, FRAME, {0.25, 1.6, 0.25}, .at.z = 0.6, .turn.x = 90);
    amble_translate(b, 0, 0, 1.4f);
    amb_marker(b, "muzzle", side);
}

void amb_build_mech(amble_builder *b) {
    amble_translate(b, 0, 2.34f, 0);
    BALL(b, "pelvis", "", PELVIS, .x = {-90, 90}, .y = {-180, 180}, .z = {-90, 90});
    PART(b, BOX, FRAME, {0.8, 0.5, 0.7});
    amb_both_sides(b, leg);

    amble_translate(b, 0, 0.35f, 0);
    BALL(b, "torso", "", SPINE, .x = {-20, 20}, .y = {-110, 110}, .z = {-10, 10});
    PART(b, BOX, ARMOUR, {1.5, 0.85, 1.7}, .at = {0, 0.45, 0.1});
    amb_both_sides(b, arm);

    amble_translate(b, -0.6f, 1.06f, -0.2f);
    BALL(b, "launcher", "", MOUNT, .x = {-60, 10}, .y = {-60, 60});
    PART(b, BOX, FRAME, {0.6, 0.5, 0.8});
    amble_translate(b, 0, 0, 0.4f);
    amb_marker(b, "muzzle", ".launcher");
}
