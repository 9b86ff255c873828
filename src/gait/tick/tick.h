/* The tick: moves a walker's clock and root on, and turns its Steps into Targets. */
#ifndef AMBLE_GAIT_TICK_TICK_H
#define AMBLE_GAIT_TICK_TICK_H

#include "gait/tick/foot.h"
#include "gait/tick/pelvis.h"

#define CLOCK_STOP 64.0f        /* seconds after which every curve has long been still */
#define LEAN_PER_SPEED 0.035f   /* radians for each metre a second */
#define LEAN_SHARE 0.5f         /* of the lean that would balance an acceleration */
#define CEILING_ROUNDING 0.003f /* metres; less than a standing leg has to spare */

typedef struct {
    Frame pelvis;
    Vec hips[AMBLE_MAX_LEGS];
    FootTarget feet[AMBLE_MAX_LEGS];
    lane signals[SIGNAL_COUNT];
} Targets;

AMB_INLINE void gait_advance(Gait *gait) {
    gait->clock = at_most(gait->clock + gait->tick.seconds, CLOCK_STOP);
    root_advance(&gait->root, gait->tick);
    spring_advance(&gait->lean, gait->tick);
}

AMB_INLINE void write_signals(lane *signals, const Root *root, const Pelvis *pelvis, lane lean) {
    lane sideways = root->speed.value * root->turn.value + root->strafe.rate;
    signals[SIGNAL_ONE] = splat(1);
    signals[SIGNAL_STRIDE] = pelvis->stride.value;
    signals[SIGNAL_STRIDE_RATE] = pelvis->stride.rate;
    signals[SIGNAL_LIST] = pelvis->list;
    signals[SIGNAL_LEAN] =
        lean + LEAN_PER_SPEED * root->speed.value + root->speed.rate * (LEAN_SHARE / GRAVITY);
    signals[SIGNAL_BANK] = sideways * (-LEAN_SHARE / GRAVITY);
    signals[SIGNAL_TURN] = root->turn.value;
    signals[SIGNAL_EFFORT] = root_effort(root);
}

/* The plan keeps the pelvis within its legs' reach. Should it have missed, the pelvis gives way
 * here, so that a planted foot never has to. A foot in the air lets go of it quickly. */
AMB_INLINE lane within_reach(lane height, const Body *body, const Targets *targets) {
    lane ceiling = height + 1;
    for (int i = 0; i < body->limb_count; i++) {
        const FootTarget *foot = &targets->feet[i];
        lane room = headroom(targets->hips[i], foot->ankle.origin, body->limbs[i].max_reach);
        ceiling = lesser(ceiling, room + foot->loose);
    }
    return smooth_lesser(height, ceiling, splat(CEILING_ROUNDING));
}

/* `fraction` of a tick after the last one. The curves are exact there too, so feet stay planted. */
AMB_INLINE void gait_targets(const Gait *gait, const Body *body, float fraction, Targets *targets) {
    Root root = gait->root;
    Spring lean = gait->lean;
    lane time = gait->clock;
    if (fraction > 0) {
        Interval extra = interval_of(fraction * gait->tick.seconds);
        root_advance(&root, extra);
        spring_advance(&lean, extra);
        time += extra.seconds;
    }

    Pelvis pelvis = pelvis_at(gait, body, &root, time);
    for (int i = 0; i < body->limb_count; i++) {
        targets->hips[i] = placed(pelvis.frame, vec_from(body->limbs[i].hip));
        targets->feet[i] = foot_at(&gait->steps[i], &body->limbs[i].sole, time);
    }
    lane height = within_reach(spline_at(&gait->height, time).value, body, targets);
    targets->pelvis = pelvis.frame;
    targets->pelvis.origin.y = height;
    for (int i = 0; i < body->limb_count; i++)
        targets->hips[i].y += height;
    write_signals(targets->signals, &root, &pelvis, lean.value);
}

#endif
