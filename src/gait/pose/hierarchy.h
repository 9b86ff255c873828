/* The pose: turns a Body and Targets into joint matrices, parents first. It keeps no state. */
#ifndef AMBLE_GAIT_POSE_HIERARCHY_H
#define AMBLE_GAIT_POSE_HIERARCHY_H

#include "gait/pose/fetch.h"
#include "gait/pose/joint.h"
#include "gait/pose/row.h"
#include "gait/pose/store.h"

/* Where the matrices go: each lane's joints in turn. */
typedef struct {
    const Gait *gait;
    amble_matrix *joint; /* the first lane's, of the joint that is being posed */
    size_t stride;
    Fetch fetch;
} Output;

/* What is kept from one joint to the next. */
typedef struct {
    Frame frames[MAX_FRAME_SLOTS];
    SolvedLeg legs[AMBLE_MAX_LEGS];      /* each from when its hip is reached */
    Positions positions[AMBLE_MAX_LEGS]; /* of a robot's motors */
    Turn turns[3];                       /* of the last link's swivels */
    Frame made;                          /* a joint's that no leg or target holds ready */
} Posing;

/* Keeps a row for the joint's children, and writes it in the joint's own axes and in metres. */
AMB_INLINE void finish_row(const Link *link, Row row, int index, Frame *slot, Output *output) {
    const Gait *gait = output->gait;
    set_row(slot, index, row);
    if (__builtin_expect(link->has_own_axes, 0))
        row.axes = unrotated(frame_from(&link->joint_to_body).basis, row.axes);
    Vec axes = scaled(row.axes, gait->scale);
    store_row(axes.x, axes.y, axes.z, coordinate(&gait->anchor, index) + row.origin * gait->unit,
              index, output->joint, output->stride);
    fetch_slice(&output->fetch);
}

AMB_INLINE void swivel_rows(const Link *link, int pivots, Posing *posing, Output *output) {
    const Frame *parent = &posing->frames[link->parent_slot];
    Frame *slot = &posing->frames[link->slot];
    Vec offset = vec_from(link->offset);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        Row row = {basis_row(&parent->basis, i), placed_coordinate(parent, offset, i)};
        const Turn *turn = posing->turns;
        if (pivots & PIVOT_Y)
            turn_axes(&row.axes.z, &row.axes.x, turn++);
        if (pivots & PIVOT_X)
            turn_axes(&row.axes.y, &row.axes.z, turn++);
        if (pivots & PIVOT_Z)
            turn_axes(&row.axes.x, &row.axes.y, turn);
        finish_row(link, row, i, slot, output);
    }
}

/* The usual joints above the legs, each with code of its own. False for any other. */
AMB_INLINE bool swivel_link(const Link *link, Posing *posing, Output *output) {
    switch (link->kind == LINK_UPPER ? link->pivots : ASKEW) {
    case 0:
        swivel_rows(link, 0, posing, output);
        return true;
    case PIVOT_X:
        swivel_rows(link, PIVOT_X, posing, output);
        return true;
    case PIVOT_X | PIVOT_Y:
        swivel_rows(link, PIVOT_X | PIVOT_Y, posing, output);
        return true;
    case PIVOT_X | PIVOT_Z:
        swivel_rows(link, PIVOT_X | PIVOT_Z, posing, output);
        return true;
    case PIVOT_X | PIVOT_Y | PIVOT_Z:
        swivel_rows(link, PIVOT_X | PIVOT_Y | PIVOT_Z, posing, output);
        return true;
    default:
        return false;
    }
}

/* A frame that lies in memory in two parts, which saves copying it. */
typedef struct {
    const Basis *basis;
    const Vec *origin;
} FrameView;

AMB_INLINE const Vec *find_origin(const Link *link, Posing *posing) {
    const Frame *parent = &posing->frames[link->parent_slot];
    Vec offset = vec_from(link->offset);
    posing->made.origin =
        (Vec){placed_coordinate(parent, offset, 0), placed_coordinate(parent, offset, 1),
              placed_coordinate(parent, offset, 2)};
    return &posing->made.origin;
}

AMB_INLINE const Basis *lay_bone(const Link *link, const Basis *bone, Posing *posing) {
    if (!link->slanted)
        return bone;
    posing->made.basis = combined(*bone, frame_from(&link->body_to_bone).basis);
    return &posing->made.basis;
}

/* Any other joint. */
AMB_INLINE FrameView find_frame(const Body *body, const Link *link, Targets *targets,
                                Posing *posing) {
    const Basis *parent = &posing->frames[link->parent_slot].basis;
    Frame *made = &posing->made;
    int limb = link->limb > 0 ? link->limb : 0;
    SolvedLeg *leg = &posing->legs[limb];
    switch (link->kind) {
    case LINK_PELVIS:
        return (FrameView){&targets->pelvis.basis, &targets->pelvis.origin};
    case LINK_HIP:
        pose_hip(&body->limbs[limb], parent, *find_origin(link, posing), &targets->feet[limb], leg);
        return (FrameView){lay_bone(link, &leg->thigh, posing), &leg->hip};
    case LINK_THIGH:
        return (FrameView){lay_bone(link, &leg->thigh, posing), find_origin(link, posing)};
    case LINK_SHIN:
        return (FrameView){lay_bone(link, &leg->shin, posing), find_origin(link, posing)};
    case LINK_FOOT:
        return (FrameView){&targets->feet[limb].ankle.basis, &leg->ankle};
    case LINK_TIP:
        return (FrameView){parent, &leg->ankle};
    case LINK_TOE:
        return (FrameView){&targets->feet[limb].toe, find_origin(link, posing)};
    case LINK_AXLE:
        *made = moved_on_axis((Frame){*parent, *find_origin(link, posing)}, link->axle.axis,
                              link->axle.slides, axle_position(link, posing->positions));
        return (FrameView){&made->basis, &made->origin};
    default:
        made->basis = *parent;
        for (int i = 0; i < link->swivel_count; i++)
            made->basis = swivelled(made->basis, &link->swivels[i], posing->turns[i]);
        return (FrameView){&made->basis, find_origin(link, posing)};
    }
}

AMB_INLINE void place_link(const Link *link, FrameView frame, Posing *posing, Output *output) {
    Frame *slot = &posing->frames[link->slot];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        finish_row(link, (Row){basis_row(frame.basis, i), coordinate(frame.origin, i)}, i, slot,
                   output);
}

AMB_INLINE void find_turns(const Link *link, const lane *signals, Turn *turns) {
    for (int i = 0; i < link->swivel_count && !link->repeats; i++)
        turns[i] = loose_turn(swivel_angle(&link->swivels[i], signals));
}

AMB_INLINE void pose_joints(const Body *body, Targets *targets, Output output) {
    Posing posing;
    if (body->is_mechanism)
        solve_linkages(body, targets, posing.positions);
    const Link *end = body->links + body->link_count;
    for (const Link *link = body->links; link < end; link++, output.joint++) {
        find_turns(link, targets->signals, posing.turns);
        if (!swivel_link(link, &posing, &output))
            place_link(link, find_frame(body, link, targets, &posing), &posing, &output);
    }
}

#endif
