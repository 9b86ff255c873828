/* A world holds walkers on one ground, and steps them. */
#ifndef AMBLE_WORLD_H
#define AMBLE_WORLD_H

#include <amble/ground.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AMBLE_TICK_RATE 60 /* ticks a second */

#define AMBLE_MAX_WALKERS 1000000
#define AMBLE_MAX_THREADS 1024

typedef struct amble_world amble_world;

/* How a world uses your threads; pool.h has some ready. Leave it zeroed for the calling thread
 * alone. `parallel_for` must call task(job, index) once for each index from 0 to count - 1, and
 * return when all are done. The tasks share the work out among themselves and never wait, so they
 * may run on any threads, in any order, or one after another. The results are the same bits. */
typedef void (*amble_task)(void *job, int index);

typedef struct amble_jobs {
    void (*parallel_for)(void *context, amble_task task, void *job, int count);
    void *context; /* borrowed */
    int threads;   /* the greatest `count`: 1 to AMBLE_MAX_THREADS */
} amble_jobs;

typedef struct amble_world_def {
    size_t size;
    const amble_ground *ground; /* borrowed; NULL is an endless plane at Y = 0 */
    amble_point origin;         /* matrices are relative to it, so keep it near what you look at */
    int lanes;                  /* walkers in a vector: 4, 8, or 0 for the widest that runs here */
    int max_events;             /* how many one step can report; 0 turns events off */
    amble_allocator allocator;  /* called only on the thread that calls the world */
    amble_jobs jobs;
} amble_world_def;

static inline amble_world_def amble_world_defaults(void) {
    amble_world_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

AMBLE_API amble_world *amble_world_create(const amble_world_def *def, amble_error *error);
AMBLE_API void amble_world_destroy(amble_world *world);

/* Runs the ticks that fall due and poses every walker for the new time, also between ticks. How
 * the time is cut into steps does not change the walk. It allocates nothing. */
AMBLE_API bool amble_world_step(amble_world *world, double seconds, amble_error *error);
AMBLE_API double amble_world_time(const amble_world *world);
AMBLE_API int amble_world_lanes(const amble_world *world);
AMBLE_API const amble_ground *amble_world_ground(const amble_world *world);
AMBLE_API amble_point amble_world_origin(const amble_world *world);
/* Changes the matrices, never the walk. */
AMBLE_API bool amble_world_set_origin(amble_world *world, amble_point origin, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif
