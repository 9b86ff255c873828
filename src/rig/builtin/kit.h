/* Shorthand that the built-in bodies share. It is made of public calls alone. */
#ifndef AMBLE_RIG_BUILTIN_KIT_H
#define AMBLE_RIG_BUILTIN_KIT_H

#include <amble/amble.h>

void amb_build_hexapod(amble_builder *b);
void amb_build_human(amble_builder *b);
void amb_build_mech(amble_builder *b);
void amb_build_quadruped(amble_builder *b);
void amb_build_robot(amble_builder *b);

typedef struct {
    double x, y, z;
} Triple;

static inline amble_vec3 narrowed(Triple v) {
    return (amble_vec3){(float)v.x, (float)v.y, (float)v.z};
}

void amb_move(amble_builder *b, Triple offset);
/* Turns the stack the short way, so that what is drawn along the unit vector `from` lies along
 * `to`. */
void amb_swing(amble_builder *b, Triple from, Triple to);
/* After this, a limb that is drawn hanging straight down lies along its bone. Gives its length. */
double amb_hang_along(amble_builder *b, Triple bone);

typedef struct {
    amble_shape shape;
    const amble_material *paint;
    amble_vec3 size;
    amble_vec3 at;
    amble_vec3 turn; /* degrees about Y, then X, then Z */
} Piece;

/* Attaches a part and leaves the stack as it was: PART(b, BOX, STEEL, {1, 2, 1}, .at.y = -1). */
#define PART(builder, kind, material, ...)                                                         \
    attach(builder, (Piece){.shape = AMBLE_SHAPE_##kind, .paint = &(material), .size = __VA_ARGS__})
void amb_add_piece(amble_builder *b, amble_shape shape, const amble_material *paint, float width,
                   float height, float depth, float x, float y, float z, float turn_x, float turn_y,
                   float turn_z);

/* A call takes far less code with plain numbers than with a struct, and there are hundreds. */
static inline __attribute__((always_inline)) void attach(amble_builder *b, Piece p) {
    amb_add_piece(b, p.shape, p.paint, p.size.x, p.size.y, p.size.z, p.at.x, p.at.y, p.at.z,
                  p.turn.x, p.turn.y, p.turn.z);
}

/* A cylinder that lies along X, as a hinge's pin does. */
void amb_axle(amble_builder *b, const amble_material *paint, double diameter, double width,
              double x);

typedef struct {
    float x[2], y[2], z[2]; /* the least and the most degrees about each axis */
} Limits;

/* Joints whose names may end in a side: BALL(b, "hip", ".L", HIP, .x = {-90, 30}, ...). */
#define BALL(builder, name, side, role, ...)                                                       \
    amb_ball(builder, name, side, AMBLE_ROLE_##role, (Limits){__VA_ARGS__})
void amb_ball(amble_builder *b, const char *name, const char *side, amble_role role, Limits limits);
/* About X, so a positive angle swings a hanging limb backward. */
void amb_hinge(amble_builder *b, const char *name, const char *side, amble_role role, float low,
               float high);
void amb_hinge_about(amble_builder *b, const char *name, const char *side, amble_role role,
                     Triple axis, float low, float high);
void amb_marker(amble_builder *b, const char *name, const char *side);

/* Builds something on the left (+X), then its mirror image on the right. */
void amb_both_sides(amble_builder *b, void (*build)(amble_builder *b, const char *side));

#endif
