/* Two processes that each walk a crowd of their own: what two threads can at best hope to match. */
#ifndef AMBLE_BENCH_PROCESSES_H
#define AMBLE_BENCH_PROCESSES_H

#include "timing.h"

#include <sys/types.h>

enum {
    PROCESSES = 2
};

typedef struct {
    int walkers; /* of them all */
    pid_t ids[PROCESSES];
    int lines[PROCESSES]; /* sockets */
} Processes;

/* They share the walkers out. Call it while this process has one thread. */
Processes processes_start(CrowdDef def);
/* A turn lasts until the slower has finished. */
Runner processes_on_wall_clock(Processes *processes);
void processes_stop(const Processes *processes);

#endif
