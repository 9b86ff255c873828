/* What the parts of a body's compiler share. */
#ifndef AMBLE_GAIT_BODY_COMPILE_H
#define AMBLE_GAIT_BODY_COMPILE_H

#include "base/geometry.h"
#include "gait/body.h"
#include "rig/rig.h"

#define LIMIT_MARGIN 1e-3f     /* radians or metres, kept from a robot's limits for rounding */
#define NEARLY_ONE (1 - 1e-7f) /* the cosine between two axes that differ by rounding */
#define NEARLY_ZERO 1e-5f      /* and the sines */
#define MOST_STIFFNESS                                                                             \
    0.7f /* share of its twist that a leg may lack, so that it can still turn                      \
          */

/* A point of body space, in gait units. */
static inline Vec in_gait_units(const amble_rig *rig, Vec point) {
    return scaled(point, 1 / amble_rig_leg_length(rig));
}

static inline Vec rest_place(const amble_rig *rig, int joint) {
    return in_gait_units(rig, frame_from(&amble_rig_joint(rig, joint)->rest).origin);
}

/* Radians or gait units, for each degree or metre of a joint's own. */
static inline float gait_measure(const amble_rig *rig, const amble_joint *joint) {
    return joint->kind == AMBLE_JOINT_SLIDE ? 1 / amble_rig_leg_length(rig) : RADIANS_PER_DEGREE;
}

/* A hinge's or a slide's axis, or a ball's X, in body space. */
static inline Vec body_axis(const amble_joint *joint) {
    Vec own = joint->kind == AMBLE_JOINT_BALL ? (Vec){1, 0, 0} : vec_from(joint->axis);
    return rotated(frame_from(&joint->rest).basis, own);
}

static inline bool is_identity(Basis basis) {
    return basis.x.x >= NEARLY_ONE && basis.y.y >= NEARLY_ONE &&
           absolute(basis.x.y) + absolute(basis.x.z) + absolute(basis.y.z) < NEARLY_ZERO;
}

/* Fills in a limb, and the kinds of its joints' links unless `links` is NULL. */
bool amb_compile_limb(const amble_rig *rig, int index, Body *body, Link *links, amble_error *error);

/* The same for a robot's leg, and its linkage too. */
bool amb_compile_linkage(const amble_rig *rig, int index, Body *body, Link *links,
                         amble_error *error);
/* Needs the limb's `bend`. */
void amb_compile_foot(const amble_rig *rig, const amble_leg *leg, Limb *limb);
/* Needs its foot. */
void amb_compile_stops(const amble_rig *rig, const amble_leg *leg, Basis body_to_thigh, Limb *limb);
/* Always false. */
bool amb_refuse_leg(const amble_rig *rig, const amble_leg *leg, const char *fault,
                    amble_error *error);
bool amb_is_mimicked_or_mimics(const amble_rig *rig, int joint);

/* Decides how an upper-body joint follows the signals. */
void amb_compile_swivels(const amble_rig *rig, const Body *body, int index, Link *link);
/* Whether two links always turn by the same angles. */
bool amb_swivel_alike(const Link *one, const Link *other);

/* mass.c: once its limbs have their homes. */
void amb_weigh_body(const amble_rig *rig, Body *body);

#endif
