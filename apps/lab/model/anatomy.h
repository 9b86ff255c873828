/* Finding one's way about any rig: by role, side and geometry, never by a joint's name. */
#ifndef LAB_ANATOMY_H
#define LAB_ANATOMY_H

#include "model/geometry.h"

/* In the order of the keys 0 to 9, then the ones that have no key. */
typedef enum Landmark {
    TORSO,
    LEFT_SHOULDER,
    RIGHT_SHOULDER,
    LEFT_ELBOW,
    RIGHT_ELBOW,
    LEFT_HIP,
    RIGHT_HIP,
    LEFT_KNEE,
    RIGHT_KNEE,
    HEAD,
    LAUNCHER,
    LEFT_ANKLE,
    RIGHT_ANKLE,
    LEFT_TOE,
    RIGHT_TOE,
    LANDMARK_COUNT,
} Landmark;

const char *landmark_name(Landmark landmark);
/* -1 if the body has no such joint. */
int anatomy_find(const amble_rig *rig, Landmark landmark);
/* Whether one of a joint's three angles has any room between its limits, and is its own to set. */
bool anatomy_is_free(const amble_joint *joint, Axis angle);
/* The angle that turns a joint most nearly about an axis of the body, or -1 if none does. `sign`
 * becomes 1 if they turn the same way, or else -1. */
int anatomy_angle_about(const amble_joint *joint, Axis body_axis, float *sign);
amble_vec3 anatomy_within_limits(const amble_joint *joint, amble_vec3 angles);
bool anatomy_is_muzzle(const amble_marker *marker);
bool anatomy_is_armed(const amble_rig *rig);

#endif
