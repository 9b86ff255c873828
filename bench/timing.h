/* Timing two things against each other on a machine that is never quite steady. */
#ifndef AMBLE_BENCH_TIMING_H
#define AMBLE_BENCH_TIMING_H

#include "crowd.h"
#include "measure.h"
#include "stack.h"

enum {
    WARM_UP_TICKS = 3 * AMBLE_TICK_RATE,  /* until everyone is up to speed */
    TICKS_PER_TURN = AMBLE_TICK_RATE / 2, /* about a step, so each turn pays for its planning */
    PAIRS = 21,
};

/* A turn lasts TICKS_PER_TURN, and gives the nanoseconds that one walker took for one tick. */
typedef struct {
    double (*turn)(void *subject);
    void *subject;
} Runner;

typedef struct {
    double first_ns, second_ns;
    Spread ratio; /* of the first to the second */
} Race;

/* The two take PAIRS turns each, so that whatever slows the machine slows both. */
Race race(Runner first, Runner second);

void walk(Crowd *crowd, int ticks);
/* One that has walked for WARM_UP_TICKS. */
Crowd *warm_crowd(CrowdDef def);
/* Ends the benchmark if so many have stopped that their cost is not a walk's. */
void need_walking(const Crowd *crowd);

Runner crowd_on_cpu_clock(Crowd *crowd);
Runner crowd_on_wall_clock(Crowd *crowd);
Runner stack_on_cpu_clock(Stack *stack);

#endif
