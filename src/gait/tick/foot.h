/* Where a Step has a foot at a given time. */
#ifndef AMBLE_GAIT_TICK_FOOT_H
#define AMBLE_GAIT_TICK_FOOT_H

#include "gait/body.h"
#include "gait/state.h"

/* Metres over which, in mid-air, the roll's change from ball to heel is rounded off. */
#define PIVOT_ROUNDING 0.06f

/* Share of its roll to flat that a foot makes before it lands, so that the knee yields smoothly. */
#define EARLY_ROLL 0.3f

typedef struct {
    Basis sole;  /* of the foothold that it rolls on, or carries along with it in the air */
    Frame ankle; /* the foot itself */
    Basis toe;
    lane loose; /* 0 on the ground, easing up to 1 in mid-swing */
    lane haste; /* metres a second that a stiff foot must keep up with; 0 for any other */
} FootTarget;

/* The share of its swing that a foot still has to go. */
AMB_INLINE lane swing_left(const Step *step, lane time) {
    return clamp((step->landing - time) * step->per_swing, 0, 1);
}

/* 0 at either end of a swing, and 1 in its middle. */
AMB_INLINE lane looseness_at(lane w) {
    return square(4 * w * (1 - w));
}

AMB_INLINE lane travel_left(const Step *step, lane time) {
    return clamp((step->arrival - time) * step->per_travel, 0, 1);
}

/* Lies in the plane with these slopes, and points along the yaw as seen from above. */
AMB_INLINE Basis sole_basis(lane yaw, lane slope_x, lane slope_z) {
    Turn turn = turn_of(yaw);
    Vec up = normalized((Vec){-slope_x, splat(1), -slope_z});
    Vec forward = normalized((Vec){turn.sin, slope_x * turn.sin + slope_z * turn.cos, turn.cos});
    return (Basis){cross(up, forward), up, forward};
}

/* Where a sole lies: the point under the ankle, the way it points, and the plane's slopes. */
typedef struct {
    Vec place;
    lane yaw, slope_x, slope_z;
} Foothold;

AMB_INLINE Foothold foothold_at(const Step *step, lane time) {
    lane w = swing_left(step, time), across = travel_left(step, time);
    return (Foothold){
        {ARRIVAL_AT(step->x, across), ARRIVAL_AT(step->y, w), ARRIVAL_AT(step->z, across)},
        ARRIVAL_AT(step->yaw, across),
        ARRIVAL_AT(step->slope_x, w),
        ARRIVAL_AT(step->slope_z, w)};
}

AMB_INLINE Frame frame_of(Foothold foothold) {
    return (Frame){sole_basis(foothold.yaw, foothold.slope_x, foothold.slope_z), foothold.place};
}

/* It lands pitched, rolls flat, and later pushes off. */
AMB_INLINE lane pitch_at(const Step *step, lane time) {
    lane rolled = smoothstep((time - step->landing) * step->per_roll + EARLY_ROLL);
    return ARRIVAL_AT(step->pitch, swing_left(step, time)) - step->pitch[0] * rolled +
           spline_at(&step->push, time).value;
}

/* The ankle in the sole's frame. Heel-up it turns about the ball and toe-up about the heel, so
 * whichever is the pivot stays put, and no part of the foot goes below the sole's plane. */
AMB_INLINE Vec rolled_ankle(const Sole *sole, Turn pitch, lane loose) {
    lane_mask on_ball = pitch.sin > 0;
    lane pivot_y = pick(on_ball, splat(sole->ball_height), splat(0));
    lane pivot_z = pick(on_ball, splat(sole->ball), splat(sole->heel));
    lane above = sole->ankle_height - pivot_y;
    /* As the toe straightens in the air, its tip takes over as the lowest point. */
    lane front = sole->ball + (sole->tip - sole->ball) * loose;
    lane raised = smooth_greater(front * pitch.sin, sole->heel * pitch.sin, PIVOT_ROUNDING * loose);
    return (Vec){splat(0), pivot_y + above * pitch.cos + raised,
                 pivot_z * (1 - pitch.cos) + above * pitch.sin};
}

AMB_INLINE Vec on_sole(Frame sole, Vec point) {
    return add_scaled(add_scaled(sole.origin, sole.basis.y, point.y), sole.basis.z, point.z);
}

/* The toe lies flat while the heel is up, and straightens again in the air. */
AMB_INLINE Turn toe_pitch(Turn pitch, lane loose) {
    lane straight = pick(pitch.sin > 0, loose, splat(1));
    lane sine = straight * pitch.sin;
    return (Turn){sine, square_root(1 - square(sine))};
}

/* The foot at this time of its step, on a sole that is here. */
AMB_INLINE FootTarget foot_on(Frame frame, const Step *step, const Sole *sole, lane time) {
    lane w = swing_left(step, time);
    lane loose = greater(looseness_at(w), ARRIVAL_AT(step->freed, w));

    Turn pitch = small_turn(pitch_at(step, time));
    Turn toe = toe_pitch(pitch, loose);
    Vec ankle = rolled_ankle(sole, pitch, loose);
    return (FootTarget){.sole = frame.basis,
                        .ankle = {turned_x(frame.basis, pitch), on_sole(frame, ankle)},
                        .toe = turned_x(frame.basis, toe),
                        .loose = loose};
}

#endif
