/* A two-legged war machine, 4 m tall. It is built standing, with its knees bent backward.
 * Lengths are metres and angles are degrees. A PART's numbers are its size, place and turn. */
#include "rig/builtin/fittings.h"

static const amble_material ARMOUR = {{0.88f, 0.87f, 0.82f}, 0.1f, 0.45f, 0};
static const amble_material ORANGE = {{0.93f, 0.40f, 0.10f}, 0.1f, 0.42f, 0};
static const amble_material GLASS = {{0.04f, 0.42f, 0.62f}, 0.6f, 0.12f, 0.5f};
static const amble_material PLASMA = {{0.35f, 0.90f, 1.0f}, 0, 0.4f, 1};
static const amble_material LAMP = {{1.0f, 0.80f, 0.35f}, 0, 0.3f, 1};

/* ---- The skeleton: from each joint's parent to it, on the left side ---- */

static const Triple PELVIS = {0, 2.34, 0}; /* from the ground, so that the soles lie on it */
static const Triple HIP = {0.62, 0, 0};    /* the feet pass each other with room to spare */
static const Triple THIGH = {0, -0.85, -0.62};
static const Triple SHIN = {0, -1.09, 0.62}; /* back to under the hip */
static const Triple TOE = {0, -0.3, 0.3};
static const Triple WAIST = {0, 0.3, 0};
static const Triple SHOULDER = {1.14, 0.7, -0.12}; /* a cannon hangs clear of the thigh */
static const Triple UPPER_ARM = {0.1, -0.55, 0};
static const Triple LAUNCHER = {-0.7, 1.265, 0.2}; /* on the right, opposite the sensors */

/* ---- Legs ---- */

static void thigh(amble_builder *b) {
    amble_push(b);
    amb_hang_along(b, THIGH);
    PART(b, BOX, FRAME, {0.3, 1.05, 0.36}, .at.y = -0.52);
    PART(b, BOX, ARMOUR, {0.48, 0.84, 0.52}, .at = {0.04, -0.2, -0.04});
    PART(b, BOX, ORANGE, {0.5, 0.12, 0.54}, .at = {0.04, -0.46, -0.04});
    PART(b, BOX, ARMOUR, {0.4, 0.92, 0.18}, .at = {0.04, -0.28, 0.27}, .turn.x = 10);
    PART(b, BOX, FRAME, {0.2, 0.4, 0.04}, .at = {0.04, -0.18, 0.38}, .turn.x = 10);
    amb_piston(b, 0.13, 0.6, (Triple){0, -0.4, -0.24});
    amble_pop(b);
    amb_axle(b, &FRAME, 0.46, 0.12, 0.28);
    amb_axle(b, &ORANGE, 0.26, 0.1, 0.33);
}

static void shin(amble_builder *b) {
    amb_bearing(b, 0.5, 0.52);
    amble_push(b);
    amb_hang_along(b, SHIN);
    PART(b, BOX, FRAME, {0.24, 1.2, 0.24}, .at.y = -0.62);
    PART(b, BOX, ARMOUR, {0.48, 0.52, 0.42}, .at.y = -0.46);
    PART(b, BOX, ARMOUR, {0.34, 0.76, 0.14}, .at = {0, -0.66, 0.19}, .turn.x = 7);
    PART(b, BOX, ORANGE, {0.13, 0.78, 0.06}, .at = {0, -0.665, 0.245}, .turn.x = 7);
    PART(b, WEDGE, ORANGE, {0.3, 0.2, 0.76}, .at = {0, -0.3, -0.29}, .turn = {90, 0, 180});
    for (int edge = -1; edge <= 1; edge += 2)
        amb_piston(b, 0.14, 0.66, (Triple){0.2 * edge, -0.56, -0.02});
    amble_pop(b);
}

/* A foot rolls about its heel's edge and its toe joint, so nothing low overhangs either. */
static void foot(amble_builder *b, const char *side) {
    BALL(b, "ankle", side, ANKLE, .x = {-120, 120}, .y = {-80, 80}, .z = {-80, 80});
    amb_bearing(b, 0.34, 0.5);
    PART(b, BOX, FRAME, {0.8, 0.18, 0.46}, .at = {0, -0.31, 0.07});
    PART(b, BOX, ARMOUR, {0.58, 0.16, 0.4}, .at = {0, -0.19, 0.05});
    PART(b, BOX, FRAME, {0.5, 0.18, 0.28}, .at = {0, -0.31, -0.28});
    PART(b, WEDGE, ORANGE, {0.36, 0.11, 0.26}, .at = {0, -0.17, -0.26}, .turn.y = 180);

    amb_move(b, TOE);
    amb_hinge(b, "toe", side, AMBLE_ROLE_TOE, -75, 30);
    amb_axle(b, &STEEL, 0.17, 0.76, 0);
    for (int claw = -1; claw <= 1; claw++) {
        PART(b, BOX, ARMOUR, {0.24, 0.22, 0.18}, .at = {0.28 * claw, 0.01, 0.09});
        PART(b, WEDGE, FRAME, {0.22, 0.19, 0.21}, .at = {0.29 * claw, -0.005, 0.275});
    }
}

static void leg(amble_builder *b, const char *side) {
    amb_move(b, HIP);
    BALL(b, "hip", side, HIP, .x = {-135, 135}, .y = {-90, 90}, .z = {-80, 90});
    thigh(b);

    amb_move(b, THIGH);
    amb_hinge(b, "knee", side, AMBLE_ROLE_KNEE, -85, 65);
    shin(b);

    amb_move(b, SHIN);
    foot(b, side);
}

static void pelvis(amble_builder *b) {
    PART(b, BOX, FRAME, {0.56, 0.48, 0.74});
    amb_axle(b, &STEEL, 0.3, 1.0, 0);
    PART(b, BOX, ARMOUR, {0.42, 0.46, 0.16}, .at = {0, -0.06, 0.38}, .turn.x = 18);
    PART(b, BOX, ORANGE, {0.16, 0.48, 0.18}, .at = {0, -0.06, 0.38}, .turn.x = 18);
    PART(b, BOX, ARMOUR, {0.42, 0.4, 0.14}, .at = {0, -0.02, -0.39}, .turn.x = -14);
    PART(b, CYLINDER, STEEL, {0.6, 0.16, 0.6}, .at.y = 0.25);
}

/* ---- Weapons ---- */

static void cannon(amble_builder *b, const char *side) {
    PART(b, BOX, FRAME, {0.32, 0.32, 1.1}, .at = {0, -0.04, 0.2});
    PART(b, BOX, ARMOUR, {0.42, 0.42, 0.56}, .at = {0, -0.04, 0.44});
    PART(b, BOX, ORANGE, {0.44, 0.44, 0.12}, .at = {0, -0.04, 0.56});

    amble_translate(b, 0, -0.04f, 0.72f);
    amb_tube(b, &PLASMA, 0.23, 0.34, (Triple){0, 0, 0.17});
    for (int coil = 1; coil <= 3; coil++)
        amb_tube(b, &FRAME, 0.27, 0.05, (Triple){0, 0, 0.11 * coil});
    amb_tube(b, &FRAME, 0.14, 0.5, (Triple){0, 0, 0.58});
    PART(b, BOX, FRAME, {0.25, 0.19, 0.2}, .at.z = 0.88);
    amb_tube(b, &SOOT, 0.12, 0.04, (Triple){0, 0, 0.97});

    amble_translate(b, 0, 0, 0.99f);
    amb_marker(b, "muzzle", side);
}

static void arm(amble_builder *b, const char *side) {
    amb_move(b, SHOULDER);
    BALL(b, "shoulder", side, SHOULDER, .x = {-100, 50}, .y = {-20, 45}, .z = {-5, 60});
    amb_axle(b, &FRAME, 0.38, 0.6, -0.08);
    PART(b, BOX, ARMOUR, {0.52, 0.3, 0.72}, .at = {0.07, 0.1, 0}, .turn.z = -16);
    PART(b, BOX, ORANGE, {0.1, 0.4, 0.6}, .at = {0.32, -0.07, 0}, .turn.z = 10);
    PART(b, BOX, ARMOUR, {0.11, 0.41, 0.08}, .at = {0.32, -0.07, 0.14}, .turn.z = 10);
    PART(b, BOX, FRAME, {0.2, 0.56, 0.24}, .at = {0.1, -0.28, 0});

    amb_move(b, UPPER_ARM);
    amb_hinge(b, "elbow", side, AMBLE_ROLE_ELBOW, -50, 70);
    amb_bearing(b, 0.34, 0.4);
    cannon(b, side);
}

/* It pivots about its middle, on a post that keeps it clear of the hull at any pitch. */
static void launcher(amble_builder *b) {
    amble_push(b);
    amb_move(b, LAUNCHER);
    PART(b, CYLINDER, FRAME, {0.34, 0.1, 0.34}, .at.y = -0.35);
    PART(b, CYLINDER, STEEL, {0.18, 0.34, 0.18}, .at.y = -0.18);
    BALL(b, "launcher", "", MOUNT, .x = {-40, 30}, .y = {-60, 60});

    amb_bearing(b, 0.22, 0.6);
    PART(b, BOX, ARMOUR, {0.56, 0.34, 0.6}, .at.z = 0.02);
    PART(b, BOX, ORANGE, {0.58, 0.36, 0.1}, .at.z = 0.2);
    PART(b, BOX, SOOT, {0.49, 0.285, 0.64}, .at.z = 0.02);
    amb_louvres(b, &FRAME, (Triple){0.44, 0.04, 0.04}, (Triple){0, 0, -0.3});
    for (int row = 0; row < 2; row++)
        for (int column = -1; column <= 1; column++)
            PART(b, CAPSULE, ORANGE, {0.11, 0.24, 0.11},
                 .at = {0.15 * column, 0.13 * row - 0.065, 0.31}, .turn.x = 90);

    amble_translate(b, 0, 0, 0.43f);
    amb_marker(b, "muzzle", ".launcher");
    amble_pop(b);
}

/* ---- Torso ---- */

static void cockpit(amble_builder *b) {
    amble_push(b);
    amble_translate(b, 0, 0.5f, 0.85f);
    PART(b, WEDGE, GLASS, {0.66, 0.4, 0.8}, .at.y = 0.2);
    for (int pillar = -1; pillar <= 1; pillar += 2)
        PART(b, BOX, FRAME, {0.06, 0.06, 0.92}, .at = {0.32 * pillar, 0.2, 0}, .turn.x = 26.6);
    PART(b, BOX, FRAME, {0.68, 0.26, 0.05}, .at = {0, 0.125, -0.06});
    PART(b, BOX, ORANGE, {0.76, 0.1, 0.7}, .at = {0, 0.44, -0.55}, .turn.x = 6);

    PART(b, BOX, ARMOUR, {0.8, 0.24, 1.04}, .at.y = -0.11);
    PART(b, BOX, SOOT, {0.72, 0.13, 0.06}, .at = {0, -0.11, 0.5});
    PART(b, BOX, ORANGE, {0.2, 0.26, 0.2}, .at = {0, -0.11, 0.45});
    PART(b, WEDGE, FRAME, {0.66, 0.24, 0.9}, .at = {0, -0.34, 0}, .turn.z = 180);
    amble_pop(b);
}

static void flank(amble_builder *b, const char *side) {
    (void)side;
    PART(b, BOX, ARMOUR, {0.44, 0.64, 1.04}, .at = {0.66, 0.56, -0.1});
    PART(b, BOX, SOOT, {0.3, 0.26, 0.04}, .at = {0.67, 0.69, 0.41});
    amb_louvres(b, &FRAME, (Triple){0.3, 0.04, 0.06}, (Triple){0.67, 0.69, 0.42});
    PART(b, WEDGE, ORANGE, {0.22, 0.44, 0.8}, .at = {0.61, 0.38, 0.8}, .turn.z = -90);
    PART(b, BOX, LAMP, {0.17, 0.06, 0.04}, .at = {0.23, 0.39, 1.37});

    PART(b, CYLINDER, FRAME, {0.26, 0.6, 0.26}, .at = {0.6, 0.52, -0.74}, .turn.x = 14);
    PART(b, CYLINDER, STEEL, {0.32, 0.16, 0.32}, .at = {0.6, 0.2, -0.82}, .turn.x = 14);
}

static void reactor(amble_builder *b) {
    PART(b, BOX, FRAME, {0.8, 0.66, 0.4}, .at = {0, 0.54, -0.76});
    PART(b, WEDGE, ORANGE, {0.72, 0.12, 0.4}, .at = {0, 0.91, -0.76}, .turn.y = 180);
    amb_louvres(b, &PLASMA, (Triple){0.54, 0.06, 0.04}, (Triple){0, 0.54, -0.955});
}

static void sensors(amble_builder *b) {
    PART(b, BOX, FRAME, {0.22, 0.18, 0.4}, .at = {0.66, 0.96, 0.05});
    amb_tube(b, &LAMP, 0.13, 0.04, (Triple){0.66, 0.97, 0.25});
    PART(b, BOX, FRAME, {0.025, 0.56, 0.025}, .at = {0.74, 1.08, -0.56}, .turn.x = -14);
    PART(b, BOX, FRAME, {0.025, 0.4, 0.025}, .at = {0.62, 1.04, -0.54}, .turn.x = -14);
}

static void torso(amble_builder *b) {
    amb_move(b, WAIST);
    BALL(b, "torso", "", SPINE, .x = {-20, 20}, .y = {-110, 110}, .z = {-10, 10});
    PART(b, CYLINDER, FRAME, {0.82, 0.18, 0.82}, .at.y = 0.07);
    PART(b, BOX, ARMOUR, {0.96, 0.8, 1.14}, .at = {0, 0.54, -0.08});
    cockpit(b);
    reactor(b);
    sensors(b);
    amb_both_sides(b, flank);
    amb_both_sides(b, arm);
    launcher(b);
}

/* Short, high steps that come down hard, with the whole hull rocking over them. Each
 * figure is a factor on the natural walk's. */
static void heavy_tread(amble_builder *b) {
    amble_style style = amble_style_defaults();
    style.stride = 0.88f;
    style.step_height = 2.3f;
    style.bounce = 1.4f;
    style.sway = 1.25f;
    amble_builder_set_style(b, &style);
}

void amb_build_mech(amble_builder *b) {
    heavy_tread(b);
    amb_move(b, PELVIS);
    BALL(b, "pelvis", "", PELVIS, .x = {-90, 90}, .y = {-180, 180}, .z = {-90, 90});
    pelvis(b);
    amb_both_sides(b, leg);
    torso(b);
}
