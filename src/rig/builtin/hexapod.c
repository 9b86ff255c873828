/* A six-legged survey machine in the shape of a stag beetle, 1.6 m long. */
#include "rig/builtin/fittings.h"

static const amble_material SHELL = {{0.28f, 0.22f, 0.60f}, 0.4f, 0.3f, 0};
static const amble_material BRASS = {{0.92f, 0.70f, 0.28f}, 0.6f, 0.32f, 0};
static const amble_material GLOW = {{0.40f, 0.92f, 0.22f}, 0, 0.3f, 1};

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
    PART(b, CAPSULE, SHELL, {0.125, 0.36, 0.125}, .at = {0, -0.225, 0.02});
    PART(b, CYLINDER, BRASS, {0.14, 0.03, 0.14}, .at = {0, -0.28, 0.02});
    amb_piston(b, 0.042, 0.34, (Triple){0, -0.07, -0.056});
}

/* It tapers, so that only the foot meets the ground however far it leans. */
static void tibia(amble_builder *b) {
    amb_bearing(b, 0.125, 0.11);
    amb_hang_along(b, TIBIA);
    PART(b, BOX, FRAME, {0.058, 0.34, 0.06}, .at.y = -0.18);
    PART(b, SPHERE, SHELL, {0.15, 0.5, 0.1}, .at = {0, -0.13, 0.052}, .turn.x = 7);
    PART(b, SPHERE, BRASS, {0.05, 0.53, 0.114}, .at = {0, -0.13, 0.052}, .turn.x = 7);
    amb_piston(b, 0.05, 0.32, (Triple){0, -0.3, 0});
    PART(b, CYLINDER, BRASS, {0.066, 0.026, 0.066}, .at.y = -0.455);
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
    BALL(b, pair->hip, side, HIP, .x = {-80, 80}, .y = {-120, 120}, .z = {-85, 85});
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

/* ---- Head ---- */

/* A piece of shell, with a brass rim and a brass seam down its back. */
static void dome(amble_builder *b, Triple size, Triple at) {
    const double proud = 0.03;
    PART(b, SPHERE, SHELL, narrowed(size), .at = narrowed(at));
    PART(b, SPHERE, BRASS, {size.x + proud, 0.2 * size.y, size.z + proud}, .at = narrowed(at));
    PART(b, SPHERE, BRASS, {0.16 * size.x, size.y + proud, size.z + proud}, .at = narrowed(at));
}

/* Draws a rod along a bone, and moves to its end. */
static void rod(amble_builder *b, Triple bone) {
    amble_push(b);
    double length = amb_hang_along(b, bone);
    PART(b, BOX, FRAME, {0.014, length, 0.014}, .at.y = -0.5 * length);
    amble_pop(b);
    amb_move(b, bone);
}

static void mandible(amble_builder *b) {
    static const Triple BASE = {0.07, 0, 0.13}, TIP = {-0.1, 0, 0.13};
    amble_push(b);
    amble_translate(b, 0.075f, -0.045f, 0.16f);
    PART(b, CYLINDER, FRAME, {0.08, 0.07, 0.08});
    amble_push(b);
    amb_swing(b, AHEAD, BASE);
    PART(b, BOX, BRASS, {0.052, 0.04, 0.16}, .at.z = 0.08);
    PART(b, WEDGE, BRASS, {0.03, 0.04, 0.06}, .at = {-0.05, 0, 0.1}, .turn = {0, -90, 90});
    amble_pop(b);

    amb_move(b, BASE);
    PART(b, CYLINDER, FRAME, {0.06, 0.052, 0.06});
    amb_swing(b, AHEAD, TIP);
    PART(b, WEDGE, BRASS, {0.036, 0.054, 0.17}, .at.z = 0.085, .turn.z = -90);
    amble_pop(b);
}

static void antenna(amble_builder *b) {
    static const Triple STALK = {0.07, 0.15, 0.06}, WHIP = {0.11, 0.04, 0.125};
    amble_translate(b, 0.06f, 0.07f, 0.12f);
    rod(b, STALK);
    PART(b, SPHERE, BRASS, {0.028, 0.028, 0.028});
    rod(b, WHIP);
    PART(b, SPHERE, GLOW, {0.042, 0.042, 0.042});
}

static void cheek(amble_builder *b, const char *side) {
    (void)side;
    amble_push(b);
    amble_translate(b, 0.11f, 0.035f, 0.14f);
    amble_rotate(b, 32, 0, 1, 0);
    amb_tube(b, &FRAME, 0.12, 0.09, (Triple){0, 0, 0.005});
    PART(b, SPHERE, GLOW, {0.092, 0.092, 0.06}, .at.z = 0.05);
    amble_pop(b);
    mandible(b);
    antenna(b);
}

static void head(amble_builder *b) {
    amble_translate(b, 0, 0.08f, 0.46f);
    BALL(b, "head", "", HEAD, .x = {-30, 30}, .y = {-40, 40}, .z = {-20, 20});

    PART(b, SPHERE, SOOT, {0.24, 0.2, 0.2});
    PART(b, BOX, FRAME, {0.22, 0.1, 0.18}, .at = {0, -0.03, 0.1});
    dome(b, (Triple){0.34, 0.22, 0.28}, (Triple){0, 0.03, 0.08});
    amb_louvres(b, &SOOT, (Triple){0.07, 0.012, 0.02}, (Triple){0, -0.04, 0.19});
    amb_both_sides(b, cheek);

    amble_translate(b, 0, -0.045f, 0.36f);
    amble_add_marker(b, "jaws");
}

/* ---- Body ---- */

/* A searchlight in a yoke. */
static void turret(amble_builder *b) {
    amble_push(b);
    amble_translate(b, 0, 0.41f, 0.25f);
    PART(b, CYLINDER, FRAME, {0.17, 0.08, 0.17}, .at.y = -0.13);
    PART(b, CYLINDER, STEEL, {0.06, 0.12, 0.06}, .at.y = -0.06);
    BALL(b, "turret", "", MOUNT, .x = {-45, 30}, .y = {-180, 180});
    amb_bearing(b, 0.07, 0.14);
    PART(b, CAPSULE, SHELL, {0.115, 0.19, 0.115}, .turn.x = 90);
    amb_tube(b, &BRASS, 0.13, 0.05, (Triple){0, 0, 0.075});
    amb_tube(b, &GLOW, 0.09, 0.02, (Triple){0, 0, 0.095});

    amble_translate(b, 0, 0, 0.105f);
    amble_add_marker(b, "lamp");
    amble_pop(b);
}

static void flank(amble_builder *b, const char *side) {
    (void)side;
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        amble_push(b);
        amb_move(b, PAIRS[i].socket);
        amb_swing(b, AHEAD, PAIRS[i].out);
        amb_tube(b, &FRAME, 0.17, 0.16, (Triple){0, 0, -0.1});
        amble_pop(b);
    }
    for (int port = -1; port <= 1; port++) {
        amble_push(b);
        amble_translate(b, 0, 0.15f, -0.28f + 0.17f * (float)port);
        amble_rotate(b, -42, 0, 0, 1);
        amble_translate(b, 0, port ? 0.255f : 0.275f, 0);
        amble_rotate(b, 13.0f * (float)port, 1, 0, 0);
        PART(b, CYLINDER, BRASS, {0.095, 0.04, 0.095});
        PART(b, CYLINDER, GLOW, {0.06, 0.048, 0.06});
        amble_pop(b);
    }
    amb_tube(b, &FRAME, 0.11, 0.2, (Triple){0.09, 0.03, -0.64});
    amb_tube(b, &STEEL, 0.125, 0.04, (Triple){0.09, 0.03, -0.73});
    amb_tube(b, &SOOT, 0.085, 0.048, (Triple){0.09, 0.03, -0.73});
}

static void body(amble_builder *b) {
    PART(b, BOX, FRAME, {0.42, 0.2, 0.9}, .at = {0, 0.01, -0.02});
    for (int rib = -3; rib <= 2; rib++)
        PART(b, BOX, SOOT, {0.3, 0.06, 0.11}, .at = {0, -0.085, 0.14 * rib + 0.05});
    dome(b, (Triple){0.64, 0.52, 0.96}, (Triple){0, 0.15, -0.28});
    dome(b, (Triple){0.54, 0.34, 0.46}, (Triple){0, 0.13, 0.26});
    amb_both_sides(b, flank);
}

void amb_build_hexapod(amble_builder *b) {
    amble_translate(b, 0, 0.53f, 0);
    BALL(b, "body", "", PELVIS, .x = {-90, 90}, .y = {-180, 180}, .z = {-90, 90});
    body(b);
    amb_both_sides(b, legs);
    turret(b);
    head(b);
}
