#include "body.h"

#include <math.h>

static const amble_material YELLOW = {{0.98f, 0.76f, 0.24f}, 0, 0.6f, 0};
static const amble_material NAVY = {{0.27f, 0.42f, 0.64f}, 0, 0.6f, 0};
static const amble_material WHITE = {{0.93f, 0.93f, 0.9f}, 0, 0.6f, 0};

static const amble_vec3 X_AXIS = {1, 0, 0}, LOW = {-120, -60, -45}, HIGH = {75, 60, 45};

/* A box centred at (0, y, z) from the current joint. */
static void box(amble_builder *b, amble_vec3 size, float y, float z) {
    amble_push(b);
    amble_translate(b, 0, y, z);
    amble_add_part(b, AMBLE_SHAPE_BOX, size.x, size.y, size.z);
    amble_pop(b);
}

static void leg(amble_builder *b, bool left) {
    amble_push(b);
    amble_paint(b, NAVY);
    amble_translate(b, 0.11f, -0.06f, 0);
    amble_add_ball(b, left ? "hip.L" : "hip.R", AMBLE_ROLE_HIP, LOW, HIGH);
    box(b, (amble_vec3){0.14f, 0.42f, 0.15f}, -0.2f, 0);

    amble_translate(b, 0, -0.4f, 0);
    amble_add_hinge(b, left ? "knee.L" : "knee.R", AMBLE_ROLE_KNEE, X_AXIS, 0, 150);
    box(b, (amble_vec3){0.11f, 0.4f, 0.11f}, -0.19f, 0);

    amble_paint(b, WHITE);
    amble_translate(b, 0, -0.4f, 0);
    amble_add_ball(b, left ? "ankle.L" : "ankle.R", AMBLE_ROLE_ANKLE, LOW, HIGH);
    box(b, (amble_vec3){0.12f, 0.09f, 0.16f}, -0.045f, 0.01f);

    amble_translate(b, 0, -0.065f, 0.09f);
    amble_add_hinge(b, left ? "toe.L" : "toe.R", AMBLE_ROLE_TOE, X_AXIS, -75, 30);
    box(b, (amble_vec3){0.12f, 0.05f, 0.09f}, 0, 0.045f);
    amble_pop(b);
}

static void arm(amble_builder *b, bool left) {
    amble_push(b);
    amble_translate(b, 0.26f, 0.44f, 0);
    amble_add_ball(b, left ? "shoulder.L" : "shoulder.R", AMBLE_ROLE_SHOULDER, LOW, HIGH);
    box(b, (amble_vec3){0.1f, 0.33f, 0.11f}, -0.125f, 0);

    amble_paint(b, WHITE);
    amble_translate(b, 0, -0.28f, 0);
    amble_add_hinge(b, left ? "elbow.L" : "elbow.R", AMBLE_ROLE_ELBOW, X_AXIS, -140, 0);
    box(b, (amble_vec3){0.08f, 0.32f, 0.08f}, -0.15f, 0);
    amble_pop(b);
}

static void both_sides(amble_builder *b, void (*limb)(amble_builder *b, bool left)) {
    limb(b, true);
    amble_push(b);
    amble_scale(b, -1, 1, 1);
    limb(b, false);
    amble_pop(b);
}

amble_rig *build_body(amble_error *error) {
    amble_builder *b = amble_builder_create("boxer", NULL);
    amble_paint(b, NAVY);
    amble_add_ball(b, "pelvis", AMBLE_ROLE_PELVIS, LOW, HIGH);
    box(b, (amble_vec3){0.37f, 0.16f, 0.2f}, 0, 0);
    both_sides(b, leg);

    amble_paint(b, YELLOW);
    amble_translate(b, 0, 0.07f, 0);
    amble_add_ball(b, "torso", AMBLE_ROLE_SPINE, LOW, HIGH);
    box(b, (amble_vec3){0.4f, 0.5f, 0.23f}, 0.25f, 0);
    both_sides(b, arm);

    amble_paint(b, WHITE);
    amble_translate(b, 0, 0.5f, 0);
    amble_add_ball(b, "head", AMBLE_ROLE_HEAD, LOW, HIGH);
    box(b, (amble_vec3){0.21f, 0.23f, 0.22f}, 0.125f, 0.02f);
    return amble_builder_finish(b, error);
}

amble_ground *build_bumps(float height, amble_error *error) {
    enum {
        ROWS = 1201
    };
    amble_grid_def grid = amble_grid_defaults();
    grid.columns = 2;
    grid.rows = ROWS;
    grid.cell_x = 8;
    grid.cell_z = 0.05;

    float heights[ROWS][2];
    for (int row = 0; row < ROWS; row++) {
        float z = (float)(grid.cell_z * row);
        heights[row][0] = heights[row][1] =
            height * (0.6f * sinf(2.1f * z) + 0.4f * sinf(4.9f * z));
    }
    grid.heights = heights[0];
    return amble_grid_create(&grid, error);
}
