/* A joint's angles in degrees, to and from its rotation. */
#ifndef AMBLE_RIG_ANGLES_H
#define AMBLE_RIG_ANGLES_H

#include "base/vector.h"

/* Exact at every multiple of 90 degrees. */
Turn amb_turn_of_degrees(float degrees);

/* The same direction, within a half turn of `near`. */
static inline float wound_near(float degrees, float near) {
    return degrees - 360 * nearest_whole((degrees - near) / 360);
}

/* Ry x Rx x Rz. */
Basis amb_ball_rotation(amble_vec3 angles);
Basis amb_joint_rotation(const amble_joint *joint, amble_vec3 angles);
/* Moves a joint's frame in its parent to these angles. Only a slide's changes its origin. */
void amb_joint_place(const amble_joint *joint, amble_vec3 angles, Frame *local);

/* The way back. Of the sets of angles that give this rotation, it is the one nearest the joint's
 * limits, but it is not clamped. A hinge gives the part of the rotation that is about its axis. */
amble_vec3 amb_joint_angles(const amble_joint *joint, Basis rotation);

/* A hinge's Y and Z become 0. */
amble_vec3 amb_joint_clamp(const amble_joint *joint, amble_vec3 angles);
/* Moves a ball's or a hinge's rotation to the nearest that it can make. False for a ball that was
 * within its limits, whose rotation is then unchanged. */
bool amb_joint_hold(const amble_joint *joint, Basis *rotation);

#endif
