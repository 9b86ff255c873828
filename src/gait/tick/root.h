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

/* Travels along the heading that it has halfway, which is the chord of its arc. */
AMB_INLINE void root_advance(Root *root, Interval dt) {
    lane ahead = spring_advance(&root->speed, dt);
    lane aside = spring_advance(&root->strafe, dt);
    lane turned = spring_advance(&root->turn, dt);
    Turn halfway = turn_of(root->heading + 0.5f * turned);
    root->x += ahead * halfway.sin + aside * halfway.cos;
    root->z += ahead * halfway.cos - aside * halfway.sin;
    root->heading += turned;
}

AMB_INLINE lane root_effort(const Root *root) {
    return square_root(square(root->speed.value) + square(root->strafe.value));
}

#endif
