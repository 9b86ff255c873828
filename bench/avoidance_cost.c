/* Times crowds of one density and many sizes, with avoidance and without, on one thread. Half of
 * each walks north and half east, through one another, so nearly everyone has someone to dodge. */
#include "measure.h"

#include <stdio.h>

enum {
    WARM_SECONDS = 2,
    PAIRS = 9,
    TICKS = 12
};

static const double SPACING = 1.6; /* metres */

static amble_world *crowd_of(const amble_rig *rig, int side, bool avoids) {
    amble_error error;
    amble_world_def def = amble_world_defaults();
    amble_world *world = amble_world_create(&def, &error);
    need(world && amble_world_set_avoidance(world, avoids, &error), &error);
    amble_walker_def walker = amble_walker_defaults(rig);
    walker.command.speed = amble_rig_pace(rig, 0);
    for (int i = 0; i < side * side; i++) {
        int row = i / side, column = i % side;
        walker.at = (amble_point){SPACING * column, 1, SPACING * row};
        walker.heading = (row + column) % 2 ? 90 : 0;
        walker.seed = (uint32_t)i + 1;
        need(amble_walker_add(world, &walker, &error), &error);
    }
    need(amble_world_step(world, WARM_SECONDS, &error), &error);
    return world;
}

static double tick_ns(amble_world *world, int walkers) {
    amble_error error;
    double start = cpu_ns();
    for (int tick = 0; tick < TICKS; tick++)
        need(amble_world_step(world, 1.0 / AMBLE_TICK_RATE, &error), &error);
    return (cpu_ns() - start) / TICKS / walkers;
}

static double median_of(double values[PAIRS]) {
    return spread_of(values, PAIRS).median;
}

int main(void) {
    static const int SIDES[] = {32, 100, 317};
    amble_rig *rig = amble_rig_builtin("human", NULL, NULL);
    puts("walkers  ns/walker-tick: off      on  ratio");
    for (size_t size = 0; size < sizeof SIDES / sizeof *SIDES; size++) {
        int side = SIDES[size];
        amble_world *plain = crowd_of(rig, side, false), *avoiding = crowd_of(rig, side, true);
        double off[PAIRS], on[PAIRS], ratios[PAIRS];
        for (int pair = 0; pair < PAIRS; pair++) {
            off[pair] = tick_ns(plain, side * side);
            on[pair] = tick_ns(avoiding, side * side);
            ratios[pair] = on[pair] / off[pair];
        }
        printf("%7d %20.0f %7.0f %6.2f\n", side * side, median_of(off), median_of(on),
               median_of(ratios));
        amble_world_destroy(plain);
        amble_world_destroy(avoiding);
    }
    amble_rig_destroy(rig);
    return 0;
}
