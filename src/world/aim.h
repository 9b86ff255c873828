/* Turning one joint so that a line which it carries passes through a target. */
#ifndef AMBLE_WORLD_AIM_H
#define AMBLE_WORLD_AIM_H

#include "base/geometry.h"

typedef struct {
    Vec origin;
    Vec direction; /* unit */
} Ray;

/* Two of a ball joint's three angles, which are enough to point anywhere. They do so in two ways,
 * and `side` picks one for good, so that the joint never jumps between them. */
typedef struct {
    int outer, inner; /* 0 for X, 1 for Y, 2 for Z */
    float side;       /* 1 or -1 */
} Gimbal;

/* Which other joints aim along with one. */
typedef enum {
    AIMING_ALONE,
    AIMING_WITH_NECK,
    AIMING_WITH_BODY,
} Company;

/* How a joint aims. It follows from the rig and the company alone. */
typedef struct {
    Company company;
    int carrier; /* the joint that what points is fixed to: this one, or one below it */
    Ray ray;     /* in the carrier's frame */
    Gimbal gimbal;
    float yaw_share, pitch_share; /* how much of the turn this joint takes */
    bool trims;                   /* it only corrects a limb that already points nearly right */
    bool lets_go_behind;          /* with the rest of the body, which cannot turn right round */
} Sight;

bool amb_carries_a_leg(const amble_rig *rig, int index);
/* Whether a joint takes part when the whole body aims. */
bool amb_aims_with_body(const amble_rig *rig, int index);
/* Whether a joint is in the neck of this head. */
bool amb_is_neck_of(const amble_rig *rig, int index, int head);
Sight amb_find_sight(const amble_rig *rig, int index, Company company);

/* `ray` is in the joint's frame, and `target` in the frame that it has at rest. The angles are
 * within its limits, and change smoothly wherever the target goes. */
amble_vec3 amb_aim_angles(const amble_joint *joint, const Sight *sight, Ray ray, Vec target);

/* Where a body that cannot turn right round aims, for a target in its own level frame. A target
 * that comes near straight behind is swung round to the front, and out to the other side. */
Vec amb_fold_target(Vec target);

bool amb_turns_right_round(const amble_joint *joint);
/* The gimbal that best points `ray` at the directions around `ahead`. */
Gimbal amb_choose_gimbal(const amble_joint *joint, Ray ray, Vec ahead);
/* Moves each angle that has a full circle of travel by whole turns, to be nearest `near`. */
amble_vec3 amb_unwind_angles(const amble_joint *joint, amble_vec3 angles, amble_vec3 near);

#endif
