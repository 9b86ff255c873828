/* Where the plan has the pelvis at a given time. */
#ifndef AMBLE_GAIT_TICK_PELVIS_H
#define AMBLE_GAIT_TICK_PELVIS_H

#include "gait/body.h"
#include "gait/tick/root.h"

#define PELVIS_LIST 0.15f /* radians of roll for a sway right over a foot: the free hip drops */
#define LIST_LEAD 0.14f   /* seconds by which that roll leads the sway */
#define WADDLE (-0.2f)    /* the same for one-piece legs, which roll the other way */
#define MOST_LIST 0.14f   /* radians, however far it sways */
#define GALLOP_ROCK 0.6f  /* radians that a level trunk pitches for each one of bend */
#define LOWEST_LEG 0.4f   /* of its reach: a leg that is out of range still leaves this height */

typedef struct {
    Frame frame; /* the pelvis itself, less the height */
    Frame trunk; /* what the hips are taken to be fixed to, likewise */
    lane list, pitch;
    Motion stride;
} Pelvis;

/* An upright pelvis twists with the stride, and drops on the side of the free leg. */
AMB_INLINE Pelvis upright_pelvis(const Body *body, Vec root, Turn heading, Motion sway,
                                 Motion stride) {
    /* The lead makes the roll's own rate step at each plan, which a robot's motors would feel. */
    float lead = body->is_mechanism ? 0 : LIST_LEAD;
    /* A body on one-piece legs rolls over the bearing foot instead: it waddles. */
    float gain = is_one_piece(&body->limbs[0]) ? WADDLE : PELVIS_LIST;
    lane list =
        clamp((sway.value + lead * sway.rate) * (gain / body->half_stance), -MOST_LIST, MOST_LIST);
    Turn yaw = turn_sum(heading, slight_turn(body->twist * stride.value)), roll = slight_turn(list);
    lane aside = sway.value + body->pelvis.x;
    Frame frame = {{{yaw.cos * roll.cos, roll.sin, -(yaw.sin * roll.cos)},
                    {-(yaw.cos * roll.sin), roll.cos, yaw.sin * roll.sin},
                    forward_of(yaw)},
                   {root.x + heading.cos * aside + heading.sin * body->pelvis.z, root.y,
                    root.z - heading.sin * aside + heading.cos * body->pelvis.z}};
    return (Pelvis){frame, frame, list, splat(0), stride};
}

/* A squat body takes on the ground's tilt. With no ankles to bend, it does so about its feet. */
AMB_INLINE Pelvis tilted(Pelvis pelvis, const Gait *gait, const Body *body, Turn heading,
                         lane time) {
    Basis facing = {left_of(heading), identity_basis().y, forward_of(heading)},
          b = pelvis.frame.basis;
    Basis tilt = turned_z(turned_x(facing, small_turn(spline_at(&gait->pitch, time).value)),
                          small_turn(spline_at(&gait->roll, time).value));
    pelvis.frame.basis = combined(
        tilt, (Basis){unrotated(facing, b.x), unrotated(facing, b.y), unrotated(facing, b.z)});
    if (is_one_piece(&body->limbs[0]))
        pelvis.frame.origin = add_scaled(pelvis.frame.origin, (Vec){tilt.y.x, splat(0), tilt.y.z},
                                         splat(body->hip_height));
    pelvis.trunk = pelvis.frame;
    return pelvis;
}

/* A level trunk tilts about its middle. Its pelvis twists and flexes against the spine. */
AMB_INLINE Pelvis level_pelvis(const Gait *gait, const Body *body, Frame facing, Motion stride,
                               lane time) {
    lane pitch = spline_at(&gait->pitch, time).value, roll = spline_at(&gait->roll, time).value;
    lane bend = spline_at(&gait->bend, time).value;
    Frame trunk = {
        turned_z(turned_x(facing.basis, small_turn(pitch + GALLOP_ROCK * bend)), small_turn(roll)),
        add_scaled(facing.origin, facing.basis.z, spline_at(&gait->surge, time).value)};
    trunk.origin = placed(trunk, (Vec){splat(body->pelvis.x), splat(0), splat(body->pelvis.z)});
    trunk.origin.y += spline_at(&gait->bounce, time).value;
    Frame frame = trunk;
    if (body->twist != 0)
        frame.basis = turned_x(turned_y(trunk.basis, slight_turn(body->twist * stride.value)),
                               slight_turn(-bend));
    return (Pelvis){frame, trunk, splat(0), pitch + GALLOP_ROCK * bend, stride};
}

AMB_INLINE Pelvis pelvis_at(const Gait *gait, const Body *body, Vec root, Turn heading, lane time) {
    Motion sway = spline_at(&gait->sway, time), stride = spline_at(&gait->stride, time);
    if (tilts_with_ground(body))
        return tilted(upright_pelvis(body, root, heading, sway, stride), gait, body, heading, time);
    if (is_biped(body))
        return upright_pelvis(body, root, heading, sway, stride);
    Frame facing = {{left_of(heading), identity_basis().y, forward_of(heading)},
                    add_scaled(root, left_of(heading), sway.value)};
    return level_pelvis(gait, body, facing, stride, time);
}

/* How far a hip can be raised before its ankle is further than `reach` from it. */
AMB_INLINE lane headroom(Vec hip, Vec ankle, float reach) {
    lane rise_squared = reach * reach - square(ankle.x - hip.x) - square(ankle.z - hip.z);
    return ankle.y - hip.y +
           square_root(at_least(rise_squared, LOWEST_LEG * LOWEST_LEG * reach * reach));
}

#endif
