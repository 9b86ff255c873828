/* A robot hound, half a metre high at the hips. It is built standing, with its legs bent. */
#include "rig/builtin/fittings.h"

static const amble_material COAT = {{0.93f, 0.62f, 0.16f}, 0.1f, 0.4f, 0};
static const amble_material CREAM = {{0.92f, 0.90f, 0.84f}, 0.1f, 0.45f, 0};
static const amble_material COLLAR = {{0.78f, 0.12f, 0.10f}, 0, 0.5f, 0};
static const amble_material GLOW = {{0.35f, 0.90f, 1.0f}, 0, 0.4f, 1};

/* ---- Legs ---- */

typedef struct {
    const char *joint; /* at its top */
    Triple bone;
    float low, high; /* limits of that joint's swing */
} Segment;

typedef struct {
    Triple socket; /* on the left of the pelvis or the chest */
    double haunch; /* the diameter of the armour round the socket */
    Segment upper, middle, lower;
    const char *paw;
} LegPair;

/* The hind paws stand wider than the front ones, so that they can pass them in a gallop. */
static const LegPair HIND = {
    .socket = {0.135, 0, 0},
    .haunch = 0.15,
    .upper = {"hip", {0, -0.16, 0.14}, -120, 120},
    .middle = {"knee", {0, -0.16, -0.17}, -88, 75},
    .lower = {"hock", {0, -0.15, 0.03}, -90, 80},
    .paw = "hind_paw",
};

static const LegPair FRONT = {
    .socket = {0.092, -0.04, 0.2},
    .haunch = 0.125,
    .upper = {"shoulder", {0, -0.17, -0.18}, -120, 120},
    .middle = {"elbow", {0, -0.215, 0.175}, -80, 86},
    .lower = {"wrist", {0, -0.085, 0.005}, -80, 100},
    .paw = "front_paw",
};

/* The paw rolls on the pad's sharp edges, so nothing low overhangs them. */
static void paw(amble_builder *b, const char *name, const char *side) {
    BALL(b, name, side, ANKLE, .x = {-120, 120}, .y = {-75, 75}, .z = {-75, 75});
    amb_bearing(b, 0.036, 0.044);
    PART(b, WEDGE, SOOT, {0.056, 0.022, 0.078}, .at = {0, -0.019, 0.019});
    for (int toe = -1; toe <= 1; toe++)
        PART(b, CAPSULE, CREAM, {0.027, 0.06, 0.032}, .at = {0.02 * toe, -0.0115, 0.029},
             .turn.x = 95);
}

/* A motor in a disc of armour, from which two plates taper to the next joint. */
static void upper_leg(amble_builder *b, Segment segment, double haunch, const char *side) {
    BALL(b, segment.joint, side, HIP, .x = {segment.low, segment.high}, .y = {-60, 60},
         .z = {-60, 65});
    amb_axle(b, &COAT, haunch, 0.066, 0);
    amb_axle(b, &FRAME, 0.085, 0.1, -0.006);
    amb_axle(b, &GLOW, 0.058, 0.012, 0.04);
    amb_axle(b, &STEEL, 0.036, 0.016, 0.042);

    amble_push(b);
    double length = amb_hang_along(b, segment.bone);
    double spread = 0.5 * haunch - 0.03; /* of the plates, each way, at the top */
    double taper = 60 * spread / length; /* degrees, which closes that by the bottom */
    PART(b, BOX, FRAME, {0.036, length, 0.042}, .at.y = -0.5 * length);
    for (int edge = -1; edge <= 1; edge += 2)
        PART(b, BOX, COAT, {0.064, 0.8 * length, 0.056},
             .at = {0, -0.42 * length, 0.56 * spread * edge}, .turn.x = taper * edge);
    amble_pop(b);
    amb_move(b, segment.bone);
}

static void middle_leg(amble_builder *b, Segment segment, const char *side) {
    amb_hinge(b, segment.joint, side, AMBLE_ROLE_KNEE, segment.low, segment.high);
    amb_bearing(b, 0.062, 0.062);

    amble_push(b);
    double length = amb_hang_along(b, segment.bone);
    PART(b, BOX, FRAME, {0.028, length, 0.028}, .at.y = -0.5 * length);
    PART(b, BOX, COAT, {0.048, 0.54 * length, 0.052}, .at.y = -0.38 * length);
    amb_piston(b, 0.018, 0.5 * length, (Triple){0, -0.48 * length, -0.025});
    amble_pop(b);
    amb_move(b, segment.bone);
}

/* Slim, so that it clears the stair behind it. */
static void lower_leg(amble_builder *b, Segment segment, const char *side) {
    amb_hinge(b, segment.joint, side, AMBLE_ROLE_KNEE, segment.low, segment.high);
    amb_bearing(b, 0.044, 0.046);

    amble_push(b);
    double length = amb_hang_along(b, segment.bone);
    PART(b, BOX, FRAME, {0.022, length, 0.022}, .at.y = -0.5 * length);
    PART(b, BOX, CREAM, {0.036, 0.56 * length, 0.036}, .at.y = -0.46 * length);
    amble_pop(b);
    amb_move(b, segment.bone);
}

static void leg(amble_builder *b, const LegPair *pair, const char *side) {
    amb_move(b, pair->socket);
    upper_leg(b, pair->upper, pair->haunch, side);
    middle_leg(b, pair->middle, side);
    lower_leg(b, pair->lower, side);
    paw(b, pair->paw, side);
}

static void hind_leg(amble_builder *b, const char *side) {
    leg(b, &HIND, side);
}

static void front_leg(amble_builder *b, const char *side) {
    leg(b, &FRONT, side);
}

/* ---- Head and tail ---- */

static void cheek(amble_builder *b, const char *side) {
    (void)side;
    PART(b, BOX, GLOW, {0.036, 0.02, 0.036}, .at = {0.046, 0.041, 0.089});
    PART(b, BOX, CREAM, {0.04, 0.012, 0.036}, .at = {0.038, 0.066, 0.094}, .turn.z = -8);
    amb_axle(b, &FRAME, 0.05, 0.016, 0.06);
    amb_axle(b, &STEEL, 0.024, 0.016, 0.065);

    amble_translate(b, 0.038f, 0.112f, 0);
    amble_rotate(b, -12, 0, 0, 1);
    amble_rotate(b, -55, 0, 1, 0);
    PART(b, WEDGE, COAT, {0.015, 0.11, 0.064});
    PART(b, WEDGE, SOOT, {0.008, 0.07, 0.038}, .at = {0.006, -0.008, -0.005});
}

static void head(amble_builder *b) {
    BALL(b, "head", "", HEAD, .x = {-50, 50}, .y = {-60, 60}, .z = {-35, 35});
    PART(b, BOX, COAT, {0.12, 0.108, 0.14}, .at = {0, 0.018, 0.03});
    PART(b, BOX, SOOT, {0.123, 0.036, 0.06}, .at = {0, 0.041, 0.074});
    PART(b, BOX, CREAM, {0.068, 0.048, 0.125}, .at = {0, 0, 0.15}, .turn.x = 4);
    PART(b, WEDGE, CREAM, {0.03, 0.052, 0.07}, .at = {0, 0.046, 0.132});
    PART(b, BOX, SOOT, {0.04, 0.028, 0.028}, .at = {0, 0.009, 0.207});
    PART(b, BOX, FRAME, {0.056, 0.022, 0.16}, .at = {0, -0.037, 0.115}, .turn.x = 6);
    PART(b, BOX, COLLAR, {0.034, 0.008, 0.07}, .at = {0, -0.033, 0.18}, .turn.x = 14);
    amb_both_sides(b, cheek);

    amble_translate(b, 0, -0.03f, 0.21f);
    amble_add_marker(b, "mouth");
}

static void neck(amble_builder *b) {
    static const Triple NECK = {0, 0.15, 0.11};
    amble_translate(b, 0, 0.03f, 0.22f);
    BALL(b, "neck", "", NECK, .x = {-40, 70}, .y = {-60, 60}, .z = {-30, 30});
    amble_push(b);
    amb_swing(b, (Triple){0, 1, 0}, NECK);
    PART(b, CAPSULE, FRAME, {0.085, 0.25, 0.095}, .at.y = 0.08);
    PART(b, BOX, COAT, {0.07, 0.17, 0.04}, .at = {0, 0.1, -0.042}, .turn.x = 6);
    PART(b, CYLINDER, COLLAR, {0.12, 0.03, 0.14}, .at = {0, 0.08, -0.006});
    PART(b, CYLINDER, STEEL, {0.034, 0.008, 0.034}, .at = {0, 0.066, 0.07}, .turn.x = 54);
    amble_pop(b);

    amb_move(b, NECK);
    head(b);
}

/* Each link is thinner than the last, and curls further up. */
static void tail(amble_builder *b) {
    static const struct {
        const char *name;
        Triple bone;
        double width;
        const amble_material *paint;
    } LINKS[] = {{"tail1", {0, 0.022, -0.077}, 0.04, &COAT},
                 {"tail2", {0, 0.046, -0.065}, 0.035, &COAT},
                 {"tail3", {0, 0.066, -0.045}, 0.03, &COAT},
                 {"tail4", {0, 0.078, -0.018}, 0.026, &CREAM}};
    amble_push(b);
    amble_translate(b, 0, 0.05f, -0.085f);
    for (size_t i = 0; i < sizeof LINKS / sizeof *LINKS; i++) {
        double width = LINKS[i].width;
        BALL(b, LINKS[i].name, "", TAIL, .x = {-60, 60}, .y = {-60, 60}, .z = {-45, 45});
        PART(b, SPHERE, FRAME, {width, width, width});
        amble_push(b);
        amb_hang_along(b, LINKS[i].bone);
        PART(b, CAPSULE, *LINKS[i].paint, {width, 0.08, width}, .at.y = -0.042);
        amble_pop(b);
        amb_move(b, LINKS[i].bone);
    }
    amble_pop(b);
}

/* ---- Trunk ---- */

static void pelvis(amble_builder *b) {
    PART(b, BOX, FRAME, {0.15, 0.12, 0.2}, .at = {0, 0.01, 0.02});
    PART(b, BOX, COAT, {0.18, 0.07, 0.21}, .at = {0, 0.06, 0.02}, .turn.x = -7);
    PART(b, BOX, CREAM, {0.05, 0.076, 0.214}, .at = {0, 0.06, 0.02}, .turn.x = -7);
    amb_axle(b, &STEEL, 0.05, 0.22, 0);
    amb_louvres(b, &GLOW, (Triple){0.08, 0.008, 0.008}, (Triple){0, -0.015, -0.079});
}

static void waist(amble_builder *b) {
    amb_tube(b, &SOOT, 0.1, 0.28, (Triple){0, 0, 0.11});
    for (int rib = 0; rib < 4; rib++)
        PART(b, BOX, FRAME, {0.125 + 0.006 * rib, 0.115 + 0.014 * rib, 0.03},
             .at = {0, -0.005 * rib, 0.015 + 0.045 * rib});
    PART(b, BOX, COAT, {0.11, 0.024, 0.17}, .at = {0, 0.06, 0.085});
    PART(b, BOX, CREAM, {0.05, 0.03, 0.174}, .at = {0, 0.06, 0.085});
}

static void chest(amble_builder *b) {
    PART(b, BOX, FRAME, {0.12, 0.17, 0.32}, .at = {0, -0.04, 0.11});
    PART(b, BOX, COAT, {0.19, 0.09, 0.27}, .at = {0, 0.045, 0.085}, .turn.x = -4);
    PART(b, BOX, CREAM, {0.05, 0.096, 0.274}, .at = {0, 0.045, 0.085}, .turn.x = -4);
    PART(b, BOX, CREAM, {0.126, 0.075, 0.3}, .at = {0, -0.115, 0.1}, .turn.x = 14);
    PART(b, BOX, CREAM, {0.116, 0.19, 0.07}, .at = {0, -0.085, 0.255}, .turn.x = 18);
    PART(b, BOX, COAT, {0.04, 0.194, 0.076}, .at = {0, -0.085, 0.255}, .turn.x = 18);
    amb_louvres(b, &GLOW, (Triple){0.124, 0.008, 0.07}, (Triple){0, -0.035, 0.02});

    amble_push(b);
    amble_translate(b, 0, 0.094f, 0.06f);
    amble_add_marker(b, "saddle");
    amble_pop(b);
}

#define SPINE_LIMITS .x = {-30, 30}, .y = {-35, 35}, .z = {-25, 25}

void amb_build_quadruped(amble_builder *b) {
    amble_translate(b, 0, 0.5f, 0);
    BALL(b, "pelvis", "", PELVIS, .x = {-90, 90}, .y = {-180, 180}, .z = {-90, 90});
    pelvis(b);
    amb_both_sides(b, hind_leg);
    tail(b);

    amble_translate(b, 0, 0.04f, 0.14f);
    BALL(b, "waist", "", SPINE, SPINE_LIMITS);
    waist(b);

    amble_translate(b, 0, 0, 0.24f);
    BALL(b, "chest", "", SPINE, SPINE_LIMITS);
    chest(b);
    amb_both_sides(b, front_leg);
    neck(b);
}
