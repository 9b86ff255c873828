/* Where the plan has the pelvis at a given time. */
#ifndef AMBLE_GAIT_TICK_PELVIS_H
#define AMBLE_GAIT_TICK_PELVIS_H

#include "gait/body.h"
#include "gait/tick/root.h"

#define PELVIS_LIST 0.15f /* radians of roll for a sway right over a foot: the free hip drops */
#define LIST_LEAD 0.14f   /* seconds by which that roll leads the sway */
#define LOWEST_LEG 0.4f   /* of its reach: a leg that is out of range still leaves this height */

typedef struct {
    Frame frame; /* at height 0 */
    lane list;
    Motion stride;
} Pelvis;

AMB_INLINE Pelvis pelvis_at(const Gait *gait, const Body *body, const Root *root, lane time) {
    Motion sway = spline_at(&gait->sway, time), stride = spline_at(&gait->stride, time);
    lane list = (sway.value + LIST_LEAD * sway.rate) * (PELVIS_LIST / body->half_stance);
    Turn heading = turn_of(root->heading);
    Basis facing = {left_of(heading), identity_basis().y, forward_of(heading)};
    Vec origin = {root->x, splat(0), root->z};
    origin = add_scaled(origin, facing.x, body->pelvis.x + sway.value);
    origin = add_scaled(origin, facing.z, splat(body->pelvis.z));
    Basis twisted = turned_y(facing, small_turn(PELVIS_TWIST * stride.value));
    return (Pelvis){{turned_z(twisted, small_turn(list)), origin}, list, stride};
}

/* How far a hip can be raised before its ankle is further than `reach` from it. */
AMB_INLINE lane headroom(Vec hip, Vec ankle, float reach) {
    lane rise_squared = reach * reach - square(ankle.x - hip.x) - square(ankle.z - hip.z);
    return ankle.y - hip.y +
           square_root(at_least(rise_squared, LOWEST_LEG * LOWEST_LEG * reach * reach));
}

#endif
