/* Puts a rig together from a skeleton: stand its bones, add joints for them to ride on, finish.
 *
 * A draft remembers its first mistake and reports it at the finish. The stance may be at any
 * height, since the finish sets it down on Y = 0. */
#ifndef AMBLE_RIG_SKELETON_DRAFT_H
#define AMBLE_RIG_SKELETON_DRAFT_H

#include "rig/rig.h"
#include "rig/skeleton/skeleton.h"

typedef struct {
    const Skeleton *skeleton;
    amble_rig *rig;
    Frame *stance; /* each bone to body space, as the rig stands at rest */
    /* The joint that each bone rides on. One that is left at -1 rides with its parent. */
    int *carriers;
    float sole_depth; /* metres above a foot's lowest point that still count as its sole */
    int joint_room, part_room, finding_room;
    amble_error mistake;
} Draft;

/* After a failure, there is nothing to finish. */
bool amb_draft_open(Draft *draft, const Skeleton *skeleton, amble_error *error);

/* Sets body space from two directions of skeleton space, and puts the stance in the given pose. */
void amb_draft_orient(Draft *draft, Vec up, Vec forward);
/* From skeleton space to body space. */
Vec amb_draft_place(const Draft *draft, Vec point);
/* Where one of a bone's points of skeleton space is in the stance, were it rigid on that bone. */
Frame amb_draft_motion(const Draft *draft, int bone);
/* Moves a bone and all below it, by a motion of body space. */
void amb_draft_move(Draft *draft, int bone, Frame motion);

/* A ball joint that turns freely and follows nothing, to fill in. `rest` is rigid, in body space.
 * `bone` may be -1. */
amble_joint amb_plain_joint(int parent, int bone, Frame rest);
/* Copies it and returns its index, or -1 after a mistake. Its attachment and its leg are worked
 * out, and its bone will ride on it. Its name, or else its bone's, is made unique. */
int amb_draft_joint(Draft *draft, amble_joint joint);

/* `box` takes the shape's cube to body space. */
void amb_draft_part(Draft *draft, int joint, amble_shape shape, Frame box, bool is_dark);
/* A capsule between two points, and a ball. */
void amb_draft_link(Draft *draft, int joint, Vec from, Vec to, float thickness);
void amb_draft_ball(Draft *draft, int joint, Vec center, float diameter);
/* For a skeleton with no mesh: a link from each joint to each of its children. Adds no feet. */
void amb_draft_links(Draft *draft, float thickness);

/* A sentence for the user. `leg` may be -1. Legs are numbered in the order of their hip joints. */
AMB_PRINTF(3, 4) void amb_draft_note(Draft *draft, int leg, const char *format, ...);
AMB_PRINTF(3, 4) void amb_draft_warn(Draft *draft, int leg, const char *format, ...);
/* Makes the finish fail. Always false. */
AMB_PRINTF(2, 3) bool amb_draft_refuse(Draft *draft, const char *format, ...);

/* Whether a bone gets the role in its hint, which may be NULL. One that `is_placed`, in a leg or
 * above the legs, has its own. Refuses a role that cannot be. */
bool amb_draft_takes_role(Draft *draft, const amble_bone_hint *hint, bool is_placed);

static inline bool draft_is_sound(const Draft *draft) {
    return draft->mistake.status == AMBLE_OK;
}

/* Skins the surface into the stance, measures the rig, whose legs follow from its joints' roles,
 * and warns of an implausible size. Frees the draft, whether or not it gives a rig. */
amble_rig *amb_draft_finish(Draft *draft, amble_error *error);

static inline Frame inverted(Frame frame) {
    amble_matrix matrix = matrix_from(frame), inverse = amble_matrix_inverse(&matrix);
    return frame_from(&inverse);
}

/* For a part that is square to body space. */
static inline Frame box_at(Vec center, Vec size) {
    return (Frame){{{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}, center};
}

/* The motion that turns space about a point. */
static inline Frame turning_about(Vec pivot, Basis rotation) {
    return (Frame){rotation, subtract(pivot, rotated(rotation, pivot))};
}

#endif
