/* The tick: moves a walker's clock and root on, and turns its Steps into Targets. */
#ifndef AMBLE_GAIT_TICK_TICK_H
#define AMBLE_GAIT_TICK_TICK_H

#include "gait/tick/foot.h"
#include "gait/tick/pelvis.h"

#define CLOCK_STOP 64.0f        /* seconds after which every curve has long been still */
#define LEAN_PER_SPEED 0.035f   /* radians forward for each metre a second */
#define LEAN_SHARE 0.6f         /* of the lean that would balance an acceleration */
#define MOST_LEAN 0.35f         /* radians forward, back or into a turn */
#define MOST_FELT_TURN 2.5f     /* radians a second; a faster spin turns the head no further */
#define MOST_FELT_EFFORT 6.3f   /* metres a second; a faster run bends the elbows no further */
#define RUNNING_FROM 1.8f       /* metres a second; over the next one, elbows come up for a run */
#define RUNNING_EFFORT 2.6f     /* metres a second that are then felt on top of the true speed */
#define CEILING_ROUNDING 0.003f /* metres; less than a standing leg has to spare */
#define MOST_FELT_HASTE 1.4f    /* metres a second; a faster stiff foot is rounded no further */
#define LET_GO 3.0f             /* metres of extra headroom from a foot in mid-swing */
#define SPARE_CEILING 1.0f      /* metres above the planned height: as good as no ceiling */

typedef struct {
    Frame pelvis;
    FootTarget feet[AMBLE_MAX_LEGS];
    lane signals[SIGNAL_COUNT];
} Targets;

AMB_INLINE void spring_toward(Motion *motion, lane goal, Interval dt) {
    Spring spring = {motion->value, motion->rate, goal};
    spring_advance(&spring, dt);
    *motion = (Motion){spring.value, spring.rate};
}

/* The speed still to be gained comes before the acceleration does, which makes up for the lag. */
AMB_INLINE void feel_advance(Feel *feel, const Root *root, Interval dt) {
    const float tilt = LEAN_SHARE / GRAVITY;
    lane ahead = (root->speed.goal - root->speed.value) * (SPRING_RATE / 2);
    lane aside = (root->strafe.goal - root->strafe.value) * (SPRING_RATE / 2) +
                 root->speed.value * root->turn.goal;
    lane lean = LEAN_PER_SPEED * root->speed.value + tilt * ahead;
    spring_toward(&feel->lean, clamp(lean, -MOST_LEAN, MOST_LEAN), dt);
    spring_toward(&feel->bank, clamp(-tilt * aside, -MOST_LEAN, MOST_LEAN), dt);
    spring_toward(&feel->turn, clamp(root->turn.goal, -MOST_FELT_TURN, MOST_FELT_TURN), dt);
    lane effort = square_root(square(root->speed.goal) + square(root->strafe.goal));
    effort += RUNNING_EFFORT * smoothstep(effort - RUNNING_FROM);
    spring_toward(&feel->effort, at_most(effort, MOST_FELT_EFFORT), dt);
}

AMB_INLINE void gait_advance(Gait *gait) {
    gait->clock = at_most(gait->clock + gait->tick.seconds, CLOCK_STOP);
    feel_advance(&gait->feel, &gait->root, gait->tick);
    root_advance(&gait->root, gait->tick);
}

AMB_INLINE void write_signals(lane *signals, const Body *body, const Feel *feel,
                              const Pelvis *pelvis, lane bend) {
    signals[SIGNAL_ONE] = splat(1);
    signals[SIGNAL_STRIDE] = pelvis->stride.value;
    signals[SIGNAL_STRIDE_RATE] = pelvis->stride.rate;
    signals[SIGNAL_LIST] = pelvis->list;
    signals[SIGNAL_LEAN] = is_biped(body) ? bend + feel->lean.value : bend;
    signals[SIGNAL_PITCH] = pelvis->pitch;
    signals[SIGNAL_BANK] = feel->bank.value;
    signals[SIGNAL_TURN] = feel->turn.value;
    signals[SIGNAL_EFFORT] = feel->effort.value;
}

/* Where a tucked sole is carried, for a trunk at this height. */
AMB_INLINE Vec tuck_place(const Limb *limb, Frame trunk, lane height) {
    Vec place = placed(trunk, vec_from(limb->tuck));
    place.y += height;
    return place;
}

AMB_INLINE FootTarget foot_target(const Step *step, const Sole *sole, Vec tuck, lane heading,
                                  lane time) {
    Foothold foothold = foothold_at(step, time);
    lane tucked = ARRIVAL_AT(step->tucked, swing_left(step, time));
    foothold.place = add_scaled(foothold.place, subtract(tuck, foothold.place), tucked);
    foothold.yaw = mix(foothold.yaw, heading, tucked);
    return foot_on(frame_of(foothold), step, sole, time);
}

/* `fraction` of a tick after the last one. The curves are exact there too, so feet stay planted. */
AMB_INLINE void gait_targets(const Gait *gait, const Body *body, float fraction, Targets *targets) {
    Root root = gait->root;
    Feel feel = gait->feel;
    lane time = gait->clock;
    if (fraction > 0) {
        Interval extra = interval_of(fraction * gait->tick.seconds);
        feel_advance(&feel, &root, extra);
        root_advance(&root, extra);
        time += extra.seconds;
    }

    Pelvis pelvis =
        pelvis_at(gait, body, (Vec){root.x, splat(0), root.z}, turn_of(root.heading), time);
    lane height = spline_at(&gait->height, time).value, ceiling = height + SPARE_CEILING;
    for (int i = 0; i < body->limb_count; i++) {
        const Limb *limb = &body->limbs[i];
        Vec tuck = tuck_place(limb, pelvis.trunk, height);
        FootTarget foot = foot_target(&gait->steps[i], &limb->sole, tuck, root.heading, time);
        Vec hip = placed(pelvis.trunk, vec_from(limb->hip));
        /* A foot lets go of the pelvis as it lifts, and takes hold gradually as it comes down. */
        lane hold = pick(swing_left(&gait->steps[i], time) > 0.5f, splat(1), foot.loose);
        ceiling =
            lesser(ceiling, headroom(hip, foot.ankle.origin, limb->max_reach) + LET_GO * hold);
        if (limb->stiff_foot)
            foot.haste = at_most(feel.effort.value + absolute(feel.turn.value) * body->half_stance,
                                 MOST_FELT_HASTE);
        targets->feet[i] = foot;
    }
    /* The plan keeps the pelvis within its legs' reach. Should it have missed, the pelvis gives way
     * here, so that a planted foot never has to. */
    targets->pelvis = pelvis.frame;
    targets->pelvis.origin.y += smooth_lesser(height, ceiling, splat(CEILING_ROUNDING));
    write_signals(targets->signals, body, &feel, &pelvis, spline_at(&gait->bend, time).value);
    targets->signals[SIGNAL_ARMS] = spline_at(&gait->arms, time).value;
}

#endif
