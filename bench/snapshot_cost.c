/* Times saving and restoring crowds of walking humans, beside a tick of the same, on one thread. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 15,
    WALKERS_IN_ROUND = 1000 /* a smaller crowd is timed over as many repeats as make these */
};

typedef struct {
    amble_world *world;
    int count;
    void *buffer;
    size_t size;
    amble_error error;
} Bench;

static bool save(Bench *bench) {
    return amble_world_save(bench->world, bench->buffer, bench->size, &bench->error);
}

static bool restore(Bench *bench) {
    return amble_world_restore(bench->world, bench->buffer, bench->size, NULL, 0, &bench->error);
}

static bool tick(Bench *bench) {
    return amble_world_step(bench->world, 1.0 / AMBLE_TICK_RATE, &bench->error);
}

static double median_us(Bench *bench, bool (*work)(Bench *bench)) {
    int repeats = 1 + WALKERS_IN_ROUND / bench->count;
    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_ns();
        for (int i = 0; i < repeats; i++)
            need(work(bench), &bench->error);
        times[round] = (cpu_ns() - start) / 1000 / repeats;
    }
    return spread_of(times, ROUNDS).median;
}

static void measure(const amble_rig *rig, int count, bool aims) {
    Bench bench = {.count = count};
    amble_world_def world = amble_world_defaults();
    bench.world = amble_world_create(&world, &bench.error);
    need(bench.world, &bench.error);
    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = amble_rig_pace(rig, 0);
    for (int i = 0; i < count; i++) {
        def.at.x = i;
        def.seed = (uint32_t)i + 1;
        amble_walker walker = amble_walker_add(bench.world, &def, &bench.error);
        need(walker &&
                 (!aims || amble_walker_aim(bench.world, walker, -1, def.at, 0, &bench.error)),
             &bench.error);
    }
    need(amble_world_step(bench.world, 2, &bench.error), &bench.error);
    bench.size = amble_world_snapshot_size(bench.world);
    bench.buffer = malloc(bench.size);
    double saving = median_us(&bench, save), restoring = median_us(&bench, restore);
    printf("%7d %-7s %10zu %9.1f %10.1f %9.1f\n", count, aims ? "aiming" : "", bench.size, saving,
           restoring, median_us(&bench, tick));
    free(bench.buffer);
    amble_world_destroy(bench.world);
}

int main(void) {
    amble_error error;
    amble_rig *rig = amble_rig_builtin("human", NULL, &error);
    need(rig, &error);
    puts("walkers              bytes   save/us restore/us   tick/us");
    measure(rig, 8, false);
    measure(rig, 100, false);
    measure(rig, 100, true);
    measure(rig, 10000, false);
    amble_rig_destroy(rig);
    return 0;
}
