#include "rig/builtin/kit.h"

#include <math.h>
#include <stdio.h>

void amb_move(amble_builder *b, Triple offset) {
    amble_translate(b, (float)offset.x, (float)offset.y, (float)offset.z);
}

static double length(Triple v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

static void half_turn(amble_builder *b, Triple axis) {
    amble_rotate(b, 180, (float)axis.x, (float)axis.y, (float)axis.z);
}

/* Two half turns make a turn through twice the angle between their axes. */
void amb_swing(amble_builder *b, Triple from, Triple to) {
    double size = length(to);
    half_turn(b, (Triple){from.x + to.x / size, from.y + to.y / size, from.z + to.z / size});
    half_turn(b, from);
}

double amb_hang_along(amble_builder *b, Triple bone) {
    amb_swing(b, (Triple){0, -1, 0}, bone);
    return length(bone);
}

void amb_add_piece(amble_builder *b, amble_shape shape, const amble_material *paint, float width,
                   float height, float depth, float x, float y, float z, float turn_x, float turn_y,
                   float turn_z) {
    amble_push(b);
    amble_translate(b, x, y, z);
    amble_rotate(b, turn_y, 0, 1, 0);
    amble_rotate(b, turn_x, 1, 0, 0);
    amble_rotate(b, turn_z, 0, 0, 1);
    amble_paint(b, *paint);
    amble_add_part(b, shape, width, height, depth);
    amble_pop(b);
}

void amb_axle(amble_builder *b, const amble_material *paint, double diameter, double width,
              double x) {
    PART(b, CYLINDER, *paint, {diameter, width, diameter}, .at.x = x, .turn.z = 90);
}

typedef struct {
    char text[32];
} Name;

static Name joined(const char *name, const char *side) {
    Name full;
    (void)snprintf(full.text, sizeof full.text, "%s%s", name, side);
    return full;
}

void amb_ball(amble_builder *b, const char *name, const char *side, amble_role role,
              Limits limits) {
    Name full = joined(name, side);
    amble_add_ball(b, full.text, role, (amble_vec3){limits.x[0], limits.y[0], limits.z[0]},
                   (amble_vec3){limits.x[1], limits.y[1], limits.z[1]});
}

void amb_hinge(amble_builder *b, const char *name, const char *side, amble_role role, float low,
               float high) {
    amb_hinge_about(b, name, side, role, (Triple){1, 0, 0}, low, high);
}

void amb_hinge_about(amble_builder *b, const char *name, const char *side, amble_role role,
                     Triple axis, float low, float high) {
    Name full = joined(name, side);
    amble_add_hinge(b, full.text, role, (amble_vec3){(float)axis.x, (float)axis.y, (float)axis.z},
                    low, high);
}

void amb_marker(amble_builder *b, const char *name, const char *side) {
    Name full = joined(name, side);
    amble_add_marker(b, full.text);
}

void amb_both_sides(amble_builder *b, void (*build)(amble_builder *b, const char *side)) {
    amble_push(b);
    build(b, ".L");
    amble_pop(b);

    amble_push(b);
    amble_scale(b, -1, 1, 1);
    build(b, ".R");
    amble_pop(b);
}
