/* A crowd on your own threads. All that amble needs of a job system is one function. */
#include "need.h"

#include <pthread.h>

enum {
    THREADS = 4,
    WALKERS = 1000
};

typedef struct {
    amble_task task;
    void *job;
    int index;
} Errand;

static void *run(void *argument) {
    const Errand *errand = argument;
    errand->task(errand->job, errand->index);
    return NULL;
}

/* Runs each task once, and returns when all are done. A real job system keeps its threads. */
static void parallel_for(void *context, amble_task task, void *job, int count) {
    int *threads_started = context;
    pthread_t threads[THREADS];
    Errand errands[THREADS];
    int started = 0;
    for (int i = 1; i < count; i++) {
        errands[i] = (Errand){task, job, i};
        if (pthread_create(&threads[started], NULL, run, &errands[i]) == 0)
            started++;
        else
            run(&errands[i]); /* tasks never wait for one another */
    }
    task(job, 0);
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    *threads_started += started;
}

static void march(const amble_rig *rig, amble_jobs jobs) {
    amble_world_def world_def = amble_world_defaults();
    world_def.jobs = jobs;
    amble_world *world = amble_world_create(&world_def, &error);
    need(world);

    amble_walker walkers[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        int row = i / 40, column = i % 40;
        amble_walker_def def = amble_walker_defaults(rig);
        def.at = (amble_point){column, 0, -2 * row};
        def.command.speed = 1.3f;
        def.seed = i + 1; /* habits of its own, and its own moment to set off */
        walkers[i] = amble_walker_add(world, &def, &error);
        need(walkers[i]);
    }
    for (int frame = 0; frame < 45; frame++)
        need(amble_world_step(world, 1.0 / 30, &error));

    double sum = 0;
    for (int i = 0; i < WALKERS; i++)
        sum += amble_walker_matrices(world, walkers[i])[0].m[2][3];
    printf("on %d: the crowd's middle is at Z = %.12f\n", jobs.threads, sum / WALKERS);
    amble_world_destroy(world);
}

int main(void) {
    amble_rig *rig = amble_rig_builtin("human", NULL, &error);
    need(rig);
    int threads_started = 0;
    march(rig, (amble_jobs){parallel_for, &threads_started, 1});
    march(rig, (amble_jobs){parallel_for, &threads_started, THREADS}); /* the same bits */
    printf("%d threads were started\n", threads_started);
    amble_rig_destroy(rig);
    return 0;
}
