#include "timing.h"

#include <stdio.h>

#define LEAST_WALKING 0.99 /* of a crowd */

Race race(Runner first, Runner second) {
    double first_ns[PAIRS], second_ns[PAIRS], ratios[PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
        first_ns[pair] = first.turn(first.subject);
        second_ns[pair] = second.turn(second.subject);
        ratios[pair] = first_ns[pair] / second_ns[pair];
    }
    return (Race){spread_of(first_ns, PAIRS).median, spread_of(second_ns, PAIRS).median,
                  spread_of(ratios, PAIRS)};
}

void walk(Crowd *crowd, int ticks) {
    amble_error error;
    for (int tick = 0; tick < ticks; tick++)
        need(crowd_tick(crowd, &error), &error);
}

Crowd *warm_crowd(CrowdDef def) {
    amble_error error;
    Crowd *crowd = crowd_create(def, &error);
    need(crowd, &error);
    walk(crowd, WARM_UP_TICKS);
    return crowd;
}

void need_walking(const Crowd *crowd) {
    amble_error error = {AMBLE_INVALID, ""};
    int walking = crowd_walking(crowd);
    snprintf(error.message, sizeof error.message, "only %d of %d are still walking", walking,
             crowd->count);
    need(walking >= LEAST_WALKING * crowd->count, &error);
}

static double time_turn(Crowd *crowd, double (*clock)(void)) {
    double start = clock();
    walk(crowd, TICKS_PER_TURN);
    return (clock() - start) / TICKS_PER_TURN / crowd->count;
}

static double cpu_turn(void *crowd) {
    return time_turn(crowd, cpu_ns);
}

static double wall_turn(void *crowd) {
    return time_turn(crowd, wall_ns);
}

static double stack_turn(void *stack) {
    double start = cpu_ns();
    for (int tick = 0; tick < TICKS_PER_TURN; tick++)
        stack_pose(stack);
    return (cpu_ns() - start) / TICKS_PER_TURN / stack_characters(stack);
}

Runner crowd_on_cpu_clock(Crowd *crowd) {
    return (Runner){cpu_turn, crowd};
}

Runner crowd_on_wall_clock(Crowd *crowd) {
    return (Runner){wall_turn, crowd};
}

Runner stack_on_cpu_clock(Stack *stack) {
    return (Runner){stack_turn, stack};
}
