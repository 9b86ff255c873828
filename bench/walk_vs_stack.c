/* Times the whole walk of a crowd against a matrix stack that only poses it. The two take turns,
 * so that whatever slows the machine slows both, and the figure is the median of their ratios. */
#include "crowd.h"
#include "stack.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    CHARACTERS = 10000,
    PAIRS = 21,
    WARM_UP_TICKS = 3 * AMBLE_TICK_RATE,  /* until everyone is up to speed and out of step */
    TICKS_PER_TURN = AMBLE_TICK_RATE / 2, /* about a step, so each turn pays for its planning */
};

/* This thread's own time, which leaves out what other programs take. */
static double cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double cost_since(double start) {
    return (cpu_ns() - start) / TICKS_PER_TURN / CHARACTERS;
}

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Leaves the values sorted. */
static double median(double values[PAIRS]) {
    qsort(values, PAIRS, sizeof *values, compare_doubles);
    return values[PAIRS / 2];
}

static bool walk(Crowd *crowd, int ticks, amble_error *error) {
    for (int tick = 0; tick < ticks; tick++)
        if (!crowd_tick(crowd, error))
            return false;
    return true;
}

static bool race(Crowd *crowd, Stack *stack, amble_error *error) {
    double walk_ns[PAIRS], stack_ns[PAIRS], ratios[PAIRS];
    if (!walk(crowd, WARM_UP_TICKS, error))
        return false;
    stack_pose(stack);
    for (int pair = 0; pair < PAIRS; pair++) {
        double start = cpu_ns();
        if (!walk(crowd, TICKS_PER_TURN, error))
            return false;
        walk_ns[pair] = cost_since(start);

        start = cpu_ns();
        for (int tick = 0; tick < TICKS_PER_TURN; tick++)
            stack_pose(stack);
        stack_ns[pair] = cost_since(start);
        ratios[pair] = walk_ns[pair] / stack_ns[pair];
    }
    double ratio = median(ratios);
    printf("%5d %9.0f %9.0f %7.2f %7.2f to %.2f %8d\n", amble_world_lanes(crowd->world),
           median(walk_ns), median(stack_ns), ratio, ratios[PAIRS / 4], ratios[3 * PAIRS / 4],
           crowd_walking(crowd));
    return true;
}

/* First in the widest vectors that run here, then in each narrower one. */
static bool race_each_width(const amble_rig *human, Stack *stack, amble_error *error) {
    printf("%d humans of %d joints against a stack of %d, in %d pairs of %d ticks\n\n", CHARACTERS,
           amble_rig_joint_count(human), STACK_JOINTS, PAIRS, TICKS_PER_TURN);
    printf("lanes   walk ns  stack ns   ratio     middle half  walking\n");
    int lanes = 0;
    do {
        Crowd *crowd = crowd_create((CrowdDef){human, CHARACTERS, .lanes = lanes}, error);
        bool raced = crowd && race(crowd, stack, error);
        lanes = raced ? amble_world_lanes(crowd->world) / 2 : 0;
        crowd_destroy(crowd);
        if (!raced)
            return false;
    } while (lanes >= 4);
    printf("\nThe stack's matrices sum to %.9g\n", stack_checksum(stack));
    return true;
}

int main(void) {
    amble_error error = {AMBLE_OUT_OF_MEMORY, "out of memory"};
    Stack *stack = stack_create(CHARACTERS);
    amble_rig *human = stack ? amble_rig_builtin("human", NULL, &error) : NULL;
    bool raced = human && race_each_width(human, stack, &error);
    if (!raced)
        fprintf(stderr, "walk-vs-stack: %s\n", error.message);
    amble_rig_destroy(human);
    stack_destroy(stack);
    return raced ? EXIT_SUCCESS : EXIT_FAILURE;
}
