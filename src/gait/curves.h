/* The three kinds of curve that the plan writes and the tick reads. */
#ifndef AMBLE_GAIT_CURVES_H
#define AMBLE_GAIT_CURVES_H

#include "base/lane.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* ---- Spring: critically damped, so it settles without overshoot and has a closed form -------- */

#define SPRING_RATE 6.0f  /* per second: a root coasts to a stop in a third of a second's travel */
#define SPRING_REST 1e-6f /* nearer its goal than this it has arrived, and no denormals form */

typedef struct {
    lane value, rate, goal;
} Spring;

typedef struct {
    lane seconds;
    lane decay; /* e^(-SPRING_RATE x seconds) */
} Interval;

AMB_INLINE Interval interval_of(lane seconds) {
    return (Interval){seconds, decay_of(SPRING_RATE * seconds)};
}

/* Moves a spring on exactly, and returns the integral of its value over that time. */
AMB_INLINE lane spring_advance(Spring *spring, Interval dt) {
    lane gap = spring->value - spring->goal;
    lane drive = spring->rate + SPRING_RATE * gap;
    lane new_gap = dt.decay * (gap + drive * dt.seconds);
    lane new_rate = dt.decay * (spring->rate - SPRING_RATE * drive * dt.seconds);
    /* Integrating gap'' + 2 w gap' + w^2 gap = 0 gives the area under the gap. */
    lane area = ((spring->rate - new_rate) + 2 * SPRING_RATE * (gap - new_gap)) *
                (1 / (SPRING_RATE * SPRING_RATE));
    lane_mask moving = absolute(new_gap) + absolute(new_rate) > SPRING_REST;
    spring->value = spring->goal + pick(moving, new_gap, splat(0));
    spring->rate = pick(moving, new_rate, splat(0));
    return spring->goal * dt.seconds + area;
}

/* ---- Spline: cubic pieces from time 0, holding its last value -------------------------------- */

enum {
    SPLINE_PIECES = 3 /* enough for a step: mid-swing, the landing and the next lift-off */
};

typedef struct {
    lane start;
    struct {
        lane seconds;
        lane linear, quadratic, cubic;
    } pieces[SPLINE_PIECES];
} Spline;

typedef struct {
    lane value, rate;
} Motion;

/* Each piece adds the change that it has made so far, so no lane has to choose a piece. */
AMB_INLINE Motion spline_at(const Spline *spline, lane time) {
    Motion motion = {spline->start, spline->pieces[0].linear};
    for (int i = 0; i < SPLINE_PIECES; i++) {
        lane t = lesser(at_least(time, 0), spline->pieces[i].seconds);
        lane quadratic = spline->pieces[i].quadratic, cubic = spline->pieces[i].cubic * t;
        motion.value += t * (spline->pieces[i].linear + t * (quadratic + cubic));
        motion.rate += t * (2 * quadratic + 3 * cubic);
        time -= spline->pieces[i].seconds;
#if AMB_LANES == 1
        if (time <= 0)
            break;
#endif
    }
    return motion;
}

/* ---- Arrival: c0 + w^2 (c1 + c2 w + ...), as w falls from 1 at lift-off to 0 at landing ------ */

/* It arrives at rest, and from then on is exactly c0: that is why a planted foot cannot slide. */
AMB_INLINE lane arrival_at(const lane *c, int count, lane w) {
    lane tail = c[count - 1];
    for (int i = count - 2; i > 0; i--)
        tail = c[i] + w * tail;
    return c[0] + w * w * tail;
}

#define ARRIVAL_AT(curve, w) arrival_at(curve, COUNT_OF(curve), w)

#endif
