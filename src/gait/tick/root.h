/* Moving the root. */
#ifndef AMBLE_GAIT_TICK_ROOT_H
#define AMBLE_GAIT_TICK_ROOT_H

#include "gait/state.h"

AMB_INLINE Vec forward_of(Turn heading) {
    return (Vec){heading.sin, splat(0), heading.cos};
}

AMB_INLINE Vec left_of(Turn heading) {
    return (Vec){heading.cos, splat(0), -heading.sin};
}

/* Kahan's sum. A steady walk adds the same step on every tick, so a plain sum would keep rounding
 * the same way, and drift. */
AMB_INLINE void accumulate(lane *sum, lane *lost, lane step) {
    lane owed = step + *lost, before = *sum;
    *sum = before + owed;
    *lost = owed - (*sum - before);
}

/* Travels along the heading that it has halfway, which is the chord of its arc. */
AMB_INLINE void root_advance(Root *root, Interval dt) {
    lane ahead = spring_advance(&root->speed, dt);
    lane aside = spring_advance(&root->strafe, dt);
    lane turned = spring_advance(&root->turn, dt);
    Turn halfway = turn_of(root->heading + 0.5f * turned);
    accumulate(&root->x, &root->x_lost, ahead * halfway.sin + aside * halfway.cos);
    accumulate(&root->z, &root->z_lost, ahead * halfway.cos - aside * halfway.sin);
    accumulate(&root->heading, &root->heading_lost, turned);
}

AMB_INLINE lane root_effort(const Root *root) {
    return square_root(square(root->speed.value) + square(root->strafe.value));
}

#endif
