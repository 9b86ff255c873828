/* A six-legged survey machine in the shape of a stag beetle, 1.6 m long. */
#include "rig/builtin/fittings.h"

static const amble_material SHELL = {{0.05f, 0.50f, 0.52f}, 0.45f, 0.28f, 0};
static const amble_material BRASS = {{0.92f, 0.70f, 0.28f}, 0.6f, 0.32f, 0};
static const amble_material EMBER = {{1.0f, 0.45f, 0.15f}, 0, 0.3f, 1};

/* ---- Legs ---- */

/* A leg is drawn reaching along +Z, then swung round to the way that it points. */
static const Triple FEMUR = {0, 0.12, 0.42}, TIBIA = {0, -0.61, 0.15};
static const Triple AHEAD = {0, 0, 1};

typedef struct {
    const char *hip, *knee, *foot;
    Triple socket; /* on the left of the body */
    Triple out;    /* a level unit vector */
} LegPair;

static const LegPair PAIRS[] = {
    {"front_hip", "front_knee", "front_foot", {0.28, 0, 0.34}, {0.766, 0, 0.6428}},
    {"middle_hip", "middle_knee", "middle_foot", {0.34, 0, 0}, {1, 0, 0}},
    {"hind_hip", "hind_knee", "hind_foot", {0.28, 0, -0.34}, {0.766, 0, -0.6428}},
};

static void femur(amble_builder *b) {
    PART(b, SPHERE, STEEL, {0.13, 0.13, 0.13});
    amb_hang_along(b, FEMUR);
    PART(b, BOX, FRAME, {0.06, 0.42, 0.07}, .at.y = -0.22);
    PART(b, BOX, SHELL, {0.115, 0.27, 0.1}, .at = {0, -0.22, 0.015});
    PART(b, BOX, BRASS, {0.121, 0.035, 0.106}, .at = {0, -0.3, 0.015});
    amb_piston(b, 0.04, 0.34, (Triple){0, -0.07, -0.055});
}

/* It tapers, so that only the foot meets the ground however far it leans. */
static void tibia(amble_builder *b) {
    amb_bearing(b, 0.125, 0.12);
    amb_hang_along(b, TIBIA);
    PART(b, BOX, FRAME, {0.055, 0.36, 0.06}, .at.y = -0.19);
    PART(b, BOX, SHELL, {0.105, 0.3, 0.06}, .at = {0, -0.14, 0.05}, .turn.x = 7);
    PART(b, BOX, BRASS, {0.03, 0.304, 0.066}, .at = {0, -0.14, 0.05}, .turn.x = 7);
    amb_piston(b, 0.05, 0.32, (Triple){0, -0.3, 0});
    PART(b, CYLINDER, BRASS, {0.058, 0.024, 0.058}, .at.y = -0.455);
}

static void draw_toward(amble_builder *b, Triple out, void (*segment)(amble_builder *b)) {
    amble_push(b);
    amb_swing(b, AHEAD, out);
    segment(b);
    amble_pop(b);
}

static void move_toward(amble_builder *b, Triple out, Triple bone) {
    amb_move(b, (Triple){out.x * bone.z, bone.y, out.z * bone.z});
}

static void leg(amble_builder *b, const LegPair *pair, const char *side) {
    Triple out = pair->out, across = {out.z, 0, -out.x};
    amb_move(b, pair->socket);
    BALL(b, pair->hip, side, HIP, .x = {-80, 80}, .y = {-80, 80}, .z = {-85, 85});
    draw_toward(b, out, femur);

    move_toward(b, out, FEMUR);
    amb_hinge_about(b, pair->knee, side, AMBLE_ROLE_KNEE, across, -92, 65);
    draw_toward(b, out, tibia);

    move_toward(b, out, TIBIA);
    BALL(b, pair->foot, side, ANKLE, .x = {-90, 90}, .y = {-90, 90}, .z = {-90, 90});
    PART(b, SPHERE, SOOT, {0.08, 0.08, 0.08});
}

static void legs(amble_builder *b, const char *side) {
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        amble_push(b);
        leg(b, &PAIRS[i], side);
        amble_pop(b);
    }
}

/* ---- Body ---- */

static void flank(amble_builder *b, const char *side) {
    (void)side;
    PART(b, CAPSULE, SHELL, {0.44, 0.92, 0.36}, .at = {0.09, 0.13, -0.25}, .turn.x = 90);
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        amble_push(b);
        amb_move(b, PAIRS[i].socket);
        amb_swing(b, AHEAD, PAIRS[i].out);
        amb_tube(b, &FRAME, 0.17, 0.16, (Triple){0, 0, -0.1});
        amble_pop(b);
    }
}

static void turret(amble_builder *b) {
    amble_push(b);
    amble_translate(b, 0, 0.34f, 0.28f);
    PART(b, CYLINDER, FRAME, {0.16, 0.12, 0.16}, .at.y = -0.08);
    BALL(b, "turret", "", MOUNT, .x = {-60, 30}, .y = {-180, 180});
    amb_tube(b, &BRASS, 0.11, 0.16, (Triple){0, 0.02, 0.01});
    amble_translate(b, 0, 0.02f, 0.09f);
    amble_add_marker(b, "lens");
    amble_pop(b);
}

static void head(amble_builder *b) {
    amble_translate(b, 0, 0.04f, 0.48f);
    BALL(b, "head", "", HEAD, .x = {-30, 30}, .y = {-40, 40}, .z = {-20, 20});
    PART(b, BOX, SHELL, {0.3, 0.16, 0.22}, .at.z = 0.1);
    PART(b, BOX, EMBER, {0.24, 0.04, 0.02}, .at.z = 0.21);
}

void amb_build_hexapod(amble_builder *b) {
    amble_translate(b, 0, 0.53f, 0);
    BALL(b, "body", "", PELVIS, .x = {-90, 90}, .y = {-180, 180}, .z = {-90, 90});
    PART(b, BOX, FRAME, {0.44, 0.2, 0.96});
    amb_both_sides(b, flank);
    amb_both_sides(b, legs);
    turret(b);
    head(b);
}
